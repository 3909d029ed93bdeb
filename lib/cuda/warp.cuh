// What the 32 lanes of a warp compute together. All of them must make each call.
//
// An Op has a Value, an identity() and an associative combine(earlier, later).
#pragma once

#include "vector.cuh"

namespace lane {

constexpr uint32_t warp_lanes = 32;

LANE_DEVICE uint32_t lane_index() { return gpu::thread_index() % warp_lanes; }

// The shuffle shows the compiler that the lanes agree, which spares it the code for their parting ways.
LANE_DEVICE uint32_t warp_index() { return gpu::word_from_lane(gpu::thread_index() / warp_lanes, 0); }

template <class T>
struct Words {
    uint32_t word[sizeof(T) / 4];
};

template <class T>
LANE_DEVICE T from_lane(T value, uint32_t lane) {
    auto words = bit_cast<Words<T>>(value);
    for (uint32_t &word : words.word) word = gpu::word_from_lane(word, lane);
    return bit_cast<T>(words);
}

template <class T>
LANE_DEVICE T from_below(T value, uint32_t distance) {
    auto words = bit_cast<Words<T>>(value);
    for (uint32_t &word : words.word) word = gpu::word_from_below(word, distance);
    return bit_cast<T>(words);
}

template <class Value>
struct Scanned {
    Value before; // of the lanes below this one
    Value total;
};

template <class Op, class Value = typename Op::Value>
LANE_DEVICE Value warp_inclusive_scan(Value value, uint32_t lanes = warp_lanes) {
    for (uint32_t distance = 1; distance < lanes; distance *= 2) {
        Value below = from_below(value, distance);
        if (lane_index() >= distance) value = Op::combine(below, value);
    }
    return value;
}

// Only the first `lanes` count.
template <class Op, class Value = typename Op::Value>
LANE_DEVICE Scanned<Value> warp_scan(Value value, uint32_t lanes = warp_lanes) {
    Value through = warp_inclusive_scan<Op>(value, lanes);
    Value before = from_below(through, 1);
    return {lane_index() == 0 ? Op::identity() : before, from_lane(through, lanes - 1)};
}

template <class T>
struct Add {
    using Value = T;
    static LANE_DEVICE T identity() { return 0; }
    static LANE_DEVICE T combine(T earlier, T later) { return earlier + later; }
};

// Scans counts of at most Most. One ballot for each bit beats five dependent shuffles while the bits are few.
template <uint32_t Most>
LANE_DEVICE Scanned<uint32_t> warp_scan_counts(uint32_t count) {
    if constexpr (Most > 4) {
        uint32_t through = warp_inclusive_scan<Add<uint32_t>>(count);
        return {through - count, from_lane(through, warp_lanes - 1)};
    } else {
        Scanned<uint32_t> sums = {0, 0};
        for (uint32_t bit = 1; bit <= Most; bit *= 2) {
            uint32_t lanes = gpu::ballot(count & bit);
            sums.before += bit * gpu::popcount(lanes & ((1U << lane_index()) - 1));
            sums.total += bit * gpu::popcount(lanes);
        }
        return sums;
    }
}

} // namespace lane
