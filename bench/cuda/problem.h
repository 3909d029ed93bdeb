// What one timed call works on, and the calls themselves. All pointers are to device memory.
#pragma once

#include <lane/cuda.h>

namespace bench {

// Chosen items are negative and have their flag set.
struct Problem {
    lane_cuda cuda;
    void *peer_scratch;
    size_t peer_scratch_size;
    void *x, *dst;
    void *second; // rejected items, or run lengths
    uint8_t *flags;
    uint64_t *count;
    size_t n;

    template <class T>
    T *items() const {
        return static_cast<T *>(x);
    }
    template <class T>
    T *results() const {
        return static_cast<T *>(dst);
    }
    template <class T>
    T *second_results() const {
        return static_cast<T *>(second);
    }
};

// Queues the work, and says whether that succeeded.
using Call = bool(const Problem &);

// CUB's way to do each operation. The cub_*.cu files hold the types that operations.cpp asks for.
template <class T>
struct CubSelect {
    static Call by_test, by_flags, in_place, indices;
};

template <class T>
struct CubPartition {
    static Call by_test, by_flags;
};

template <class T>
struct CubRuns {
    static Call unique, encode;
};

template <class T>
struct CubScan {
    static Call inclusive_sum, exclusive_max;
};

// The library's select_if with other tile states and counts.
template <class T, class Count>
struct States {
    static Call packed, wide, split;
};

} // namespace bench
