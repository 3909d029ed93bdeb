// Fibres cannot get through 2^32 items. So the input is zeros but for its tail, the scratch is set as the tiles of
// zeros would have left it, and only the last tiles run. Pages that nobody touches take no memory.
#include "huge.h"
#include "oracle.h"

#include <fibres.h>
#include <sys/mman.h>

namespace {

constexpr uint64_t tail_items = 20'000, tail_start = (uint64_t{1} << 32) + 1'000'003, n = tail_start + tail_items;

template <class T>
class Sparse {
  public:
    explicit Sparse(size_t items) : bytes(items * sizeof(T)) {
        void *pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (pages == MAP_FAILED) skip("this needs 13 GiB of address space");
        memory = static_cast<T *>(pages);
    }
    Sparse(const Sparse &) = delete;
    Sparse &operator=(const Sparse &) = delete;
    ~Sparse() { munmap(memory, bytes); }

    operator T *() const { return memory; }

  private:
    size_t bytes;
    T *memory;
};

// What the skipped tiles have counted.
enum class Counted { nothing, every_item, one_run };

// The layout is that of lib/cuda/tile_state.cuh.
void resume_near_end(const char *name, lane_cuda &cuda, Counted counted) {
    doing = std::string(name) + " on more than 2^32 items";
    require(lane_cuda_init(&cuda, nullptr, cuda.scratch, cuda.scratch_size) == LANE_OK, "no handle");
    fibres::skip_blocks = [words = static_cast<uint64_t *>(cuda.scratch), counted](uint32_t tiles) {
        constexpr uint64_t inclusive = uint64_t{2} << 62;
        uint64_t tile_items = (n / tiles + 256) / 512 * 512, skipped = tail_start / tile_items - 1;
        uint64_t *last_slot = words + 16 + 2 * (skipped - 1);
        words[0] = skipped;
        last_slot[0] =
            inclusive | (counted == Counted::every_item ? skipped * tile_items : counted == Counted::one_run);
        last_slot[1] = inclusive;
        return static_cast<uint32_t>(skipped);
    };
}

Output expect(const char *name, const Input &tail) { return operation_named(name).expect(operation_named(name), tail); }

void require_same(const void *found, const Bytes &wanted) {
    require(!wanted.empty() && memcmp(found, wanted.data(), wanted.size()) == 0, "wrong items");
}

} // namespace

void check_huge(Dice &dice) {
    Sparse<uint8_t> x(n), dst(n), second(n), scratch(lane_cuda_scratch_size(n));
    Sparse<uint64_t> numbers(tail_items + 1);
    lane_cuda cuda = {nullptr, scratch, lane_cuda_scratch_size(n)};
    uint64_t count = 0;
    Input tail = {tail_items, {}, {}, LANE_GREATER, {0}};
    for (uint64_t i = 0; i < tail_items; i++) tail.x.push_back(x[tail_start + i] = i == 0 ? 1 : dice.below(3));

    resume_near_end("inclusive_sum", cuda, Counted::nothing);
    require(lane_cuda_inclusive_sum_u8(&cuda, dst, x, n) == LANE_OK, "refused");
    require_same(dst + tail_start, expect("inclusive_sum_u8", tail).dst);

    // Zeros would not show in the destination, so this keeps the items below 2.
    resume_near_end("select_if", cuda, Counted::every_item);
    require(lane_cuda_select_if_u8(&cuda, dst, &count, x, LANE_LESS, 2, n) == LANE_OK, "refused");
    Output small = expect("select_if_u8", {tail_items, tail.x, {}, LANE_LESS, {2}});
    require(count == tail_start + small.count, "wrong count");
    require_same(dst + tail_start, small.dst);

    resume_near_end("partition_if", cuda, Counted::nothing);
    require(lane_cuda_partition_if_u8(&cuda, dst, second, &count, x, LANE_GREATER_EQUAL, 2, n) == LANE_OK, "refused");
    require(count == tail_items - small.count, "wrong count");
    require_same(second + tail_start, small.dst);

    resume_near_end("select_indices", cuda, Counted::nothing);
    require(lane_cuda_select_indices_flagged(&cuda, numbers, &count, x, n) == LANE_OK, "refused");
    Output indices = expect("select_indices_if_u8", tail);
    require(count == indices.count, "wrong count");
    for (uint64_t i = 0; i < count; i++) numbers[i] -= tail_start;
    require_same(numbers, indices.dst);

    resume_near_end("run_length_encode", cuda, Counted::one_run);
    require(lane_cuda_run_length_encode_u8(&cuda, dst, numbers, &count, x, n) == LANE_OK, "refused");
    Output runs = expect("run_length_encode_u8", tail);
    require(count == 1 + runs.count && numbers[0] == tail_start, "wrong count or first length");
    require_same(dst + 1, runs.dst);
    require_same(numbers + 1, runs.second);
    fibres::skip_blocks = nullptr;
}
