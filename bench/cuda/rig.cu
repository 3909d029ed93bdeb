#include "rig.h"

#include <algorithm>
#include <cuda_runtime.h>
#include <stdexcept>

namespace bench {
namespace {

constexpr unsigned blocks = 2048, threads = 256;

void check(cudaError_t error) {
    if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
}

// The library has a CUDA runtime of its own, with its own last error.
void require_queued(bool queued) {
    if (queued) return;
    cudaError_t error = cudaGetLastError();
    const char *reason = error == cudaSuccess ? lane_cuda_last_error() : cudaGetErrorString(error);
    throw std::runtime_error(std::string("a call was refused: ") + reason);
}

// Grows, and is kept until the program ends: allocating takes longer than most measurements.
class Buffer {
  public:
    void *at_least(size_t bytes) {
        if (bytes <= size) return memory;
        check(cudaFree(memory));
        memory = nullptr;
        size = 0;
        check(cudaMalloc(&memory, bytes));
        size = bytes;
        return memory;
    }

  private:
    void *memory = nullptr;
    size_t size = 0;
};

struct Rig {
    cudaStream_t stream;
    cudaEvent_t start, stop;
    int l2_bytes;
    volatile int *is_queued; // host memory that the GPU can read
    Buffer x, dst, second, flags, count, scratch, peer_scratch, evictor, hash;

    Rig() {
        check(cudaStreamCreate(&stream));
        check(cudaEventCreate(&start));
        check(cudaEventCreate(&stop));
        check(cudaDeviceGetAttribute(&l2_bytes, cudaDevAttrL2CacheSize, 0));
        int *flag;
        check(cudaMallocHost(&flag, sizeof *flag));
        is_queued = flag;
    }
};

Rig &rig() {
    static Rig only;
    return only;
}

__device__ uint64_t scramble(uint64_t bits) {
    for (int round = 0; round < 3; round++) bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15 + 1;
    return bits ^ bits >> 29;
}

__device__ size_t first_index() { return size_t{blockIdx.x} * threads + threadIdx.x; }

// The top bit is the sign of integers and floats alike. The next two make floats normal and below 2 in size.
__global__ void draw_items(uint8_t *x, uint8_t *flags, Input input) {
    for (size_t i = first_index(); i < input.n; i += blocks * threads) {
        bool chosen = static_cast<double>(scramble(i) >> 11) < input.share * 0x1p53;
        flags[i] = chosen;
        uint64_t bits = scramble(~i);
        for (size_t byte = 0; byte < input.item_size; byte++) {
            uint8_t value = bits >> byte % 8 * 8;
            if (byte == input.item_size - 1) value = chosen << 7 | 0x20 | (value & 0x1f);
            x[i * input.item_size + byte] = input.runs ? chosen && byte == 0 : value;
        }
    }
}

// Turns the ones that mark the runs' heads into run numbers.
lane_status number_runs(const Problem &p, size_t item_size) {
    switch (item_size) {
    case 1: return lane_cuda_inclusive_sum_i8(&p.cuda, p.items<int8_t>(), p.items<int8_t>(), p.n);
    case 2: return lane_cuda_inclusive_sum_i16(&p.cuda, p.items<int16_t>(), p.items<int16_t>(), p.n);
    case 4: return lane_cuda_inclusive_sum_i32(&p.cuda, p.items<int32_t>(), p.items<int32_t>(), p.n);
    default: return lane_cuda_inclusive_sum_i64(&p.cuda, p.items<int64_t>(), p.items<int64_t>(), p.n);
    }
}

__global__ void hash_bytes(unsigned long long *hash, const uint8_t *array, size_t bytes) {
    uint64_t sum = 0;
    for (size_t at = 8 * first_index(); at < bytes; at += 8 * blocks * threads) {
        uint64_t word = *reinterpret_cast<const uint64_t *>(array + at);
        if (bytes - at < 8) word &= (uint64_t{1} << 8 * (bytes - at)) - 1;
        sum += scramble(word + scramble(at));
    }
    atomicAdd(hash, sum);
}

// Holds the stream while the host queues the timed work, so that the host's own time is not counted.
// It gives up after a few milliseconds, because a kernel's first launch may wait for the GPU to fall idle.
__global__ void hold_stream(const volatile int *is_queued) {
    constexpr long long most_cycles = 5'000'000;
    for (long long start = clock64(); !*is_queued && clock64() - start < most_cycles;) continue;
}

uint64_t read_word(const void *word) {
    uint64_t value;
    check(cudaMemcpy(&value, word, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

bool copy_all(const Problem &p) {
    return cudaMemcpyAsync(p.dst, p.x, p.n, cudaMemcpyDeviceToDevice, rig().stream) == cudaSuccess;
}

} // namespace

const char *missing_gpu() {
    int count;
    cudaError_t error = cudaGetDeviceCount(&count);
    return error == cudaSuccess ? nullptr : cudaGetErrorString(error);
}

Problem prepare(const Input &input) {
    Rig &r = rig();
    size_t n = input.n;
    Problem p = {};
    p.n = n;
    p.x = r.x.at_least(n * input.item_size);
    p.dst = r.dst.at_least(n * std::max(input.item_size, sizeof(uint64_t)));
    p.second = r.second.at_least(n * sizeof(uint64_t));
    p.flags = static_cast<uint8_t *>(r.flags.at_least(n));
    p.count = static_cast<uint64_t *>(r.count.at_least(sizeof(uint64_t)));
    p.peer_scratch_size = n / 4 + (1 << 20);
    p.peer_scratch = r.peer_scratch.at_least(p.peer_scratch_size);
    size_t scratch_size = lane_cuda_scratch_size(n);
    require_queued(lane_cuda_init(&p.cuda, r.stream, r.scratch.at_least(scratch_size), scratch_size) == LANE_OK);

    draw_items<<<blocks, threads, 0, r.stream>>>(p.items<uint8_t>(), p.flags, input);
    check(cudaGetLastError());
    if (input.runs) require_queued(number_runs(p, input.item_size) == LANE_OK);
    return p;
}

void copy_items(const Problem &problem, size_t bytes) {
    check(cudaMemcpyAsync(problem.dst, problem.x, bytes, cudaMemcpyDeviceToDevice, rig().stream));
}

// L2 is emptied as nvbench does it, by filling a buffer of its size.
double time_call(Call *call, const Problem &problem) {
    Rig &r = rig();
    check(cudaMemsetAsync(r.evictor.at_least(r.l2_bytes), 0, r.l2_bytes, r.stream));
    *r.is_queued = 0;
    hold_stream<<<1, 1, 0, r.stream>>>(r.is_queued);
    check(cudaEventRecord(r.start, r.stream));
    require_queued(call(problem));
    check(cudaEventRecord(r.stop, r.stream));
    *r.is_queued = 1;
    check(cudaEventSynchronize(r.stop));
    float milliseconds;
    check(cudaEventElapsedTime(&milliseconds, r.start, r.stop));
    return milliseconds * 1e6;
}

void poison_results(const Problem &problem, size_t bytes, size_t second_bytes) {
    check(cudaMemsetAsync(problem.dst, 0xff, bytes, rig().stream));
    check(cudaMemsetAsync(problem.second, 0xff, second_bytes, rig().stream));
    check(cudaMemsetAsync(problem.count, 0xff, sizeof *problem.count, rig().stream));
}

uint64_t read_count(const Problem &problem) { return read_word(problem.count); }

uint64_t digest(const void *array, size_t bytes) {
    auto *hash = static_cast<unsigned long long *>(rig().hash.at_least(sizeof(uint64_t)));
    check(cudaMemsetAsync(hash, 0, sizeof *hash, rig().stream));
    hash_bytes<<<blocks, threads, 0, rig().stream>>>(hash, static_cast<const uint8_t *>(array), bytes);
    return read_word(hash);
}

double copy_bandwidth() {
    static const double bandwidth = [] {
        constexpr size_t words = 1 << 27;
        Problem problem = prepare({words, sizeof(uint64_t), 0.5, false});
        problem.n *= sizeof(uint64_t);
        double least = time_call(copy_all, problem);
        for (int i = 0; i < 10; i++) least = std::min(least, time_call(copy_all, problem));
        return 2e9 * static_cast<double>(problem.n) / least;
    }();
    return bandwidth;
}

} // namespace bench
