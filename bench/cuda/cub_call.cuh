// What the calls to CUB share.
#pragma once

#include "problem.h"

#include <cuda_runtime.h>

namespace bench {

struct IsNegative {
    template <class T>
    __device__ bool operator()(T item) const {
        return item < 0;
    }
};

// Every algorithm takes its scratch first and its stream last.
#define CALL_CUB(problem, algorithm, ...)                                                                              \
    size_t scratch_size = (problem).peer_scratch_size;                                                                 \
    return algorithm((problem).peer_scratch, scratch_size, __VA_ARGS__, (problem).cuda.stream) == cudaSuccess

// CUB is fastest with a 32-bit size, where it takes one.
inline int narrow_size(const Problem &p) { return static_cast<int>(p.n); }

} // namespace bench
