// A warp moves a range of bytes between global memory, at any alignment, and an aligned buffer in shared memory.
// Global memory sees aligned 16-byte accesses, single bytes at the two ends, and nothing outside the range.
#pragma once

#include "warp.cuh"

namespace lane {

// A buffer has this much room after its contents, for the shift between the two alignments.
constexpr uint32_t buffer_slack = vector_bytes;

// A warp's vectors side by side.
constexpr uint32_t row_bytes = warp_lanes * vector_bytes;

// A range of global memory, cut where its whole aligned vectors begin and end.
struct Cut {
    uint32_t skew; // how far past alignment the range starts
    uint32_t body_begin, body_end, bytes;

    LANE_DEVICE Cut(const uint8_t *global, uint32_t size)
        : skew(reinterpret_cast<uintptr_t>(global) % vector_bytes), bytes(size) {
        uint32_t head = -skew % vector_bytes;
        body_begin = head < bytes ? head : bytes;
        body_end = bytes - (bytes - body_begin) % vector_bytes;
    }

    // Half of the lanes take a byte before the body each, and half a byte after it.
    template <class Move>
    LANE_DEVICE void for_edges(Move move) const {
        bool is_head = lane_index() < vector_bytes;
        uint32_t at = is_head ? lane_index() : body_end + lane_index() - vector_bytes;
        if (at < (is_head ? body_begin : bytes)) move(at);
    }

    template <class Move>
    LANE_DEVICE void for_body(Move move) const {
        LANE_UNROLL(1)
        for (uint32_t at = body_begin + lane_index() * vector_bytes; at < body_end; at += row_bytes) move(at);
    }
};

LANE_DEVICE void prefetch_range(const uint8_t *global, uint32_t bytes) {
    Cut cut(global, bytes);
    if (cut.body_end > cut.body_begin) gpu::prefetch(global + cut.body_begin, cut.body_end - cut.body_begin);
}

LANE_DEVICE void start_read(uint8_t *buffer, const uint8_t *global, uint32_t bytes) {
    Cut cut(global, bytes);
    uint8_t *skewed = buffer + cut.skew;
    cut.for_body([&](uint32_t at) { gpu::start_copy(skewed + at, global + at); });
    cut.for_edges([&](uint32_t at) { skewed[at] = global[at]; });
}

// After this, every lane finds the range at the start of the buffer, which is a whole number of vectors long.
LANE_DEVICE void finish_read(uint8_t *buffer, const uint8_t *global, uint32_t bytes) {
    gpu::finish_copies();
    gpu::sync_warp();
    uint32_t skew = Cut(global, bytes).skew;
    if (skew == 0) return;

    LANE_UNROLL(1)
    for (uint32_t row = 0; row < bytes; row += row_bytes) {
        uint32_t at = row + lane_index() * vector_bytes;
        Vector vector = at < bytes ? load_unaligned(buffer, skew + at) : Vector{};
        gpu::sync_warp();
        if (at < bytes) store(buffer + at, vector);
    }
    gpu::sync_warp();
}

// The caller has synchronised since the buffer was filled.
LANE_DEVICE void write_range(uint8_t *global, const uint8_t *buffer, uint32_t bytes) {
    Cut cut(global, bytes);
    cut.for_body([&](uint32_t at) { store(global + at, load_unaligned(buffer, at)); });
    cut.for_edges([&](uint32_t at) { global[at] = buffer[at]; });
}

} // namespace lane
