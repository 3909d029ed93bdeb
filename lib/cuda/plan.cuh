// How a call is cut into tiles, and what that asks of the scratch.
#pragma once

#include "tiles.cuh"

#include <algorithm>

namespace lane {

constexpr uint32_t warp_bytes_limit = 4608;
constexpr size_t min_full_tile_items = 1024;
constexpr size_t lead_bytes = 8 << 20;

inline size_t scratch_size_for(size_t n) {
    size_t slots = gpu::enough_tiles + n / min_full_tile_items + 1;
    return (Scratch::header_words + slots * Scratch::max_slot_words) * sizeof(uint64_t);
}

template <class Job>
Shape shape_for(size_t n) {
    uint32_t rows = 1;
    while (Job::warp_bytes(rows + 2) <= warp_bytes_limit && n > gpu::enough_tiles * 8 * rows * Job::row_items)
        rows += 2;
    uint32_t warps = 8;
    if (tune.warps) warps = tune.warps, rows = tune.rows;
    return {warps, rows, tune.lead_kb * 1024 / (warps * rows * row_bytes)};
}

// Checks a call's arguments and queues it.
template <class Job>
lane_status run(const lane_cuda *cuda, const Job &job, size_t n) {
    if (!cuda || n > payload_mask || cuda->scratch_size < scratch_size_for(n)) return LANE_BAD_ARGUMENT;
    if (!job.is_valid(n)) return LANE_BAD_ARGUMENT;
    return run_tiles(cuda, job, n, shape_for<Job>(n));
}

inline uint8_t *as_bytes(void *array) { return static_cast<uint8_t *>(array); }
inline const uint8_t *as_bytes(const void *array) { return static_cast<const uint8_t *>(array); }

} // namespace lane
