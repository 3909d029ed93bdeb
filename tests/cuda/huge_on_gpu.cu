// Inputs and results here are formulas of the index, so that the GPU itself can make and check them.
#include "huge.h"

#include <cuda_runtime.h>

namespace {

constexpr uint64_t n = (uint64_t{1} << 32) + (uint64_t{1} << 26) + 12345;
constexpr unsigned blocks = 4096, threads = 256;

template <class Visit>
__global__ void visit_indices(uint64_t count, Visit visit) {
    for (uint64_t i = blockIdx.x * threads + threadIdx.x; i < count; i += blocks * threads) visit(i);
}

template <class Visit>
void for_each_index(uint64_t count, Visit visit) {
    visit_indices<<<blocks, threads, 0, machine::stream()>>>(count, visit);
    require(cudaGetLastError() == cudaSuccess, "a kernel of the test was refused");
}

uint64_t read_word(const void *word) {
    uint64_t value;
    machine::copy(&value, word, sizeof value);
    return value;
}

template <class T, class Formula>
void fill(T *array, Formula formula) {
    for_each_index(n, [=] __device__(uint64_t i) { array[i] = static_cast<T>(formula(i)); });
}

template <class T, class Formula>
void expect(const T *array, uint64_t count, Formula formula) {
    Array verdict(Bytes(sizeof(uint64_t)));
    uint8_t *wrong = verdict.data();
    for_each_index(count, [=] __device__(uint64_t i) {
        if (array[i] != static_cast<T>(formula(i))) *wrong = 1;
    });
    require(read_word(wrong) == 0, "wrong items");
}

struct Arrays {
    Handle cuda{n};
    Array count_memory{Bytes(sizeof(uint64_t))};
    uint64_t *count = reinterpret_cast<uint64_t *>(count_memory.data());
    uint8_t *x, *dst, *second;

    void ran(const char *name, lane_status status, uint64_t expected_count) const {
        doing = std::string(name) + " on more than 2^32 items";
        require(status == LANE_OK, "the call was refused");
        require(expected_count == 0 || read_word(count) == expected_count, "wrong count");
    }
};

// Items count up modulo 251, and the zeros are dropped. That keeps more than 2^32.
void check_values(const Arrays &a) {
    constexpr uint64_t zeros = (n + 250) / 251;
    static_assert((n - zeros) >> 32 == 1);
    auto cycle = [] __device__(uint64_t i) { return i % 251; };
    auto without_zeros = [] __device__(uint64_t i) { return i % 250 + 1; };
    fill(a.x, cycle);

    a.ran("inclusive_sum", lane_cuda_inclusive_sum_u8(&a.cuda, a.dst, a.x, n), 0);
    expect(a.dst, n, [] __device__(uint64_t i) { return i / 251 * (250 * 251 / 2) + i % 251 * (i % 251 + 1) / 2; });
    a.ran("select_flagged", lane_cuda_select_flagged_u8(&a.cuda, a.dst, a.count, a.x, a.x, n), n - zeros);
    expect(a.dst, n - zeros, without_zeros);
    a.ran("partition_if", lane_cuda_partition_if_u8(&a.cuda, a.dst, a.second, a.count, a.x, LANE_EQUAL, 0, n), zeros);
    expect(a.dst, zeros, [] __device__(uint64_t) { return 0; });
    expect(a.second, n - zeros, without_zeros);

    auto *indices = reinterpret_cast<uint64_t *>(a.second - 3);
    a.ran("select_indices", lane_cuda_select_indices_if_u8(&a.cuda, indices, a.count, a.x, LANE_LESS, 1, n), zeros);
    expect(indices, zeros, [] __device__(uint64_t i) { return 251 * i; });
    a.ran("unique", lane_cuda_unique_u8(&a.cuda, a.x, a.count, a.x, n), n);
    expect(a.x, n, cycle);
    a.ran("select_if in place", lane_cuda_select_if_u8(&a.cuda, a.x, a.count, a.x, LANE_GREATER, 0, n), n - zeros);
    expect(a.x, n - zeros, without_zeros);
}

// A run of 5, one of more than 2^32, and one of 1000.
void check_long_run(const Arrays &a) {
    fill(a.x, [] __device__(uint64_t i) { return (i >= 5) + (i >= n - 1000); });
    auto *lengths = reinterpret_cast<uint64_t *>(a.second - 3);
    a.ran("run_length_encode", lane_cuda_run_length_encode_u8(&a.cuda, a.dst, lengths, a.count, a.x, n), 3);
    expect(a.dst, 3, [] __device__(uint64_t i) { return i; });
    expect(lengths, 3, [] __device__(uint64_t i) { return i == 0 ? 5 : i == 1 ? n - 1005 : 1000; });
}

} // namespace

void check_huge(Dice &dice) {
    constexpr size_t room = (n + 256) / 16 * 16;
    Arrays arrays;
    void *memory;
    if (cudaMalloc(&memory, 3 * room) != cudaSuccess) skip("this needs 13 GiB of GPU memory");
    auto *bytes = static_cast<uint8_t *>(memory);
    arrays.x = bytes + dice.below(16);
    arrays.dst = bytes + room + dice.below(16);
    arrays.second = bytes + 2 * room + 3;
    check_values(arrays);
    check_long_run(arrays);
    machine::release(bytes);
}
