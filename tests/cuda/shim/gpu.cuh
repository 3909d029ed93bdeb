// The names of lib/cuda/nvidia/gpu.cuh, on the CPU. Each GPU thread is a fibre (fibres.h).
#pragma once

#include "fibres.h"

#include <algorithm>
#include <cstring>

struct CUstream_st;

#define LANE_DEVICE inline
#define LANE_HOST_DEVICE inline
#define LANE_KERNEL(threads)
#define LANE_UNROLL(times)

namespace lane::gpu {

// Tests lower this, to get large tiles from small inputs.
inline size_t enough_tiles = 128;

using fibres::block_index;
using fibres::finish_copies;
using fibres::shared_memory;
using fibres::start_copy;
using fibres::sync_block;
using fibres::thread_index;

inline void sync_warp() { fibres::share_with_warp(0); }

inline uint32_t ballot(bool vote) {
    const uint32_t *votes = fibres::share_with_warp(vote);
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < fibres::warp_lanes; lane++) lanes |= votes[lane] << lane;
    return lanes;
}

inline uint32_t word_from_lane(uint32_t word, uint32_t lane) { return fibres::share_with_warp(word)[lane]; }

inline uint32_t word_from_below(uint32_t word, uint32_t distance) {
    uint32_t lane = thread_index() % fibres::warp_lanes;
    return word_from_lane(word, lane >= distance ? lane - distance : lane);
}

inline uint32_t popcount(uint32_t word) { return __builtin_popcount(word); }

inline uint32_t least_in_warp(uint32_t word) {
    const uint32_t *words = fibres::share_with_warp(word);
    return *std::min_element(words, words + fibres::warp_lanes);
}

inline uint32_t funnel_shift(uint32_t low, uint32_t high, uint32_t shift) {
    return static_cast<uint32_t>((uint64_t{high} << 32 | low) >> shift % 32);
}

// Touches both ends, so that a sanitizer sees a range that is out of bounds.
inline void prefetch(const uint8_t *global, uint32_t bytes) {
    if ((reinterpret_cast<uintptr_t>(global) | bytes) % 16 != 0) fibres::fail("a prefetch is misaligned");
    const volatile uint8_t *range = global;
    static_cast<void>(range[0] + range[bytes - 1]);
}

inline uint64_t fetch_increment(uint64_t *word) {
    fibres::offer_turn();
    return (*word)++;
}

inline uint64_t load_relaxed(const uint64_t *word) { return *word; }

inline void store_relaxed(uint64_t *word, uint64_t value) {
    fibres::offer_turn();
    *word = value;
    fibres::note_progress();
}

inline void fence_release() {}
inline void fence_acquire() {}
inline void pause(uint32_t) { fibres::wait_for_progress(); }

template <class Argument>
bool launch(void (*kernel)(Argument), uint32_t blocks, uint32_t threads, size_t shared_bytes, CUstream_st *,
            Argument argument) {
    fibres::run_grid([&] { kernel(argument); }, blocks, threads, shared_bytes);
    return true;
}

inline bool zero(void *global, size_t bytes, CUstream_st *) {
    memset(global, 0, bytes);
    return true;
}

inline const char *last_error() { return "no error"; }

} // namespace lane::gpu
