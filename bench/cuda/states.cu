// The library's select_if kernel with other ways to publish a tile's count.
#include "problem.h"

#include <plan.cuh>
#include <select.cuh>

namespace bench {
namespace {

using namespace lane;

// Enough for 2^31 items in full tiles.
constexpr uint32_t most_tiles = 1 << 20;

template <class Count>
__device__ Count split_counts[2][most_tiles];

// The status in one place and the counts in another, so the one must be released and acquired to vouch for the other.
template <class Count>
struct SplitState {
    static constexpr uint32_t words = 1;

    uint64_t word;
    uint32_t slot_index;

    static LANE_DEVICE void publish(const Scratch &scratch, uint32_t tile, uint32_t epoch, Status status, Count count) {
        split_counts<Count>[status == Status::inclusive][tile] = count;
        gpu::fence_release();
        gpu::store_relaxed(scratch.slot(tile), pack(status, epoch, 0));
    }

    static LANE_DEVICE SplitState load(const Scratch &scratch, uint32_t tile) {
        return {gpu::load_relaxed(scratch.slot(tile)), tile};
    }

    LANE_DEVICE Status status(uint32_t epoch) const { return status_of(word, epoch); }

    LANE_DEVICE Count value() const {
        gpu::fence_acquire();
        return split_counts<Count>[status(epoch_of(word)) == Status::inclusive][slot_index];
    }
};

template <class T, class Count, class State>
bool select_with(const Problem &p) {
    using Bits = BitsOf<T>;
    using Output = Values<Bits, Counted<Count, State>>;
    Select<Bits, Test<T>, Output> job = {as_bytes(p.x), Test<T>(LANE_LESS, T{0}), {{p.count}, as_bytes(p.dst)}};
    return run(&p.cuda, job, p.n) == LANE_OK;
}

} // namespace

template <class T, class Count>
bool States<T, Count>::packed(const Problem &p) {
    return select_with<T, Count, PackedState<Count, payload_bits>>(p);
}

template <class T, class Count>
bool States<T, Count>::wide(const Problem &p) {
    return select_with<T, Count, PackedState<Count, 2 * payload_bits>>(p);
}

template <class T, class Count>
bool States<T, Count>::split(const Problem &p) {
    return select_with<T, Count, SplitState<Count>>(p);
}

template struct States<int8_t, uint32_t>;
template struct States<int8_t, uint64_t>;
template struct States<int16_t, uint32_t>;
template struct States<int16_t, uint64_t>;
template struct States<int32_t, uint32_t>;
template struct States<int32_t, uint64_t>;
template struct States<int64_t, uint32_t>;
template struct States<int64_t, uint64_t>;

} // namespace bench
