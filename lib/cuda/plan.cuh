// How a call is cut into tiles, and what that asks of the scratch.
#pragma once

#include "tiles.cuh"

#include <algorithm>

namespace lane {

// Shared memory for each warp, such that about six blocks fit on a multiprocessor of Hopper.
constexpr uint32_t warp_bytes_limit = 4700;

// How far ahead of the blocks the input is brought into L2.
constexpr uint32_t lead_bytes = 6 << 20;

constexpr size_t min_full_tile_items = 1024;

// A call has full tiles, or no more than enough.
inline size_t scratch_size_for(size_t n) { return Scratch::bytes_for(gpu::enough_tiles + n / min_full_tile_items); }

template <class Job>
constexpr uint32_t full_rows() {
    uint32_t rows = 1, step = Job::odd_rows ? 2 : 1;
    while (Job::warp_bytes(rows + step) <= warp_bytes_limit) rows += step;
    return rows;
}

template <class Job>
Shape shape_for(size_t n) {
    constexpr uint32_t most = full_rows<Job>();
    static_assert(tile_warps * most * Job::row_items >= min_full_tile_items);
    size_t spread = (std::max<size_t>(n, 1) - 1) / (gpu::enough_tiles * tile_warps * Job::row_items) + 1;
    uint32_t rows = Job::fixed_tiles || spread >= most ? most : static_cast<uint32_t>(spread) | Job::odd_rows;
    return {rows, lead_bytes / (tile_warps * rows * row_bytes)};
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
