// All that the kernels ask of the machine. tests/cuda/shim/gpu.cuh gives the same names on the CPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cuda_runtime.h>

#define LANE_DEVICE __device__ __forceinline__
#define LANE_HOST_DEVICE __host__ __device__ __forceinline__
#define LANE_UNROLL(times) LANE_PRAGMA(unroll times)
#define LANE_PRAGMA(text) _Pragma(#text)

// Registers are capped so that this many threads fit on a multiprocessor. Turing holds no more than 1024.
#if __CUDA_ARCH__ >= 800
#define LANE_KERNEL(threads) __global__ __launch_bounds__(threads, 1536 / (threads))
#else
#define LANE_KERNEL(threads) __global__ __launch_bounds__(threads, 1024 / (threads))
#endif

namespace lane::gpu {

constexpr uint32_t whole_warp = 0xffffffff;

// To keep a large GPU busy. Smaller inputs get smaller tiles.
constexpr size_t enough_tiles = 128;

LANE_DEVICE uint32_t thread_index() { return threadIdx.x; }
LANE_DEVICE uint32_t block_index() { return blockIdx.x; }

LANE_DEVICE uint8_t *shared_memory() {
    extern __shared__ __align__(128) uint8_t block_memory[];
    return block_memory;
}

LANE_DEVICE void sync_block() { __syncthreads(); }
LANE_DEVICE void sync_warp() { __syncwarp(); }
LANE_DEVICE uint32_t ballot(bool vote) { return __ballot_sync(whole_warp, vote); }
LANE_DEVICE uint32_t word_from_lane(uint32_t word, uint32_t lane) { return __shfl_sync(whole_warp, word, lane); }

// Lanes with nobody that far below get their own word.
LANE_DEVICE uint32_t word_from_below(uint32_t word, uint32_t distance) {
    return __shfl_up_sync(whole_warp, word, distance);
}

LANE_DEVICE uint32_t popcount(uint32_t word) { return __popc(word); }

LANE_DEVICE uint32_t least_in_warp(uint32_t word) {
#if __CUDA_ARCH__ >= 800
    return __reduce_min_sync(whole_warp, word);
#else
    for (int distance = 16; distance > 0; distance /= 2) word = min(word, __shfl_xor_sync(whole_warp, word, distance));
    return word;
#endif
}

// The 32 bits of high:low that start at bit `shift % 32`.
LANE_DEVICE uint32_t funnel_shift(uint32_t low, uint32_t high, uint32_t shift) {
    return __funnelshift_r(low, high, shift);
}

// Copies 16 aligned bytes from global to shared memory, by the time this thread's finish_copies returns.
LANE_DEVICE void start_copy(void *shared, const void *global) {
#if __CUDA_ARCH__ >= 800
    auto address = static_cast<uint32_t>(__cvta_generic_to_shared(shared));
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" : : "r"(address), "l"(global) : "memory");
#else
    *static_cast<uint4 *>(shared) = *static_cast<const uint4 *>(global);
#endif
}

LANE_DEVICE void finish_copies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_all;" : : : "memory");
#endif
}

// A whole warp asks for a range to be brought into L2. Both ends are multiples of 16.
LANE_DEVICE void prefetch(const uint8_t *global, uint32_t bytes) {
    uint32_t lane = threadIdx.x % 32;
#if __CUDA_ARCH__ >= 900
    if (lane == 0) asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" : : "l"(global), "r"(bytes));
#else
    LANE_UNROLL(1)
    for (uint32_t at = 128 * lane; at < bytes; at += 128 * 32)
        asm volatile("prefetch.global.L2 [%0];" : : "l"(global + at));
#endif
}

// Relaxed atomics and fences, all at the scope of the device.
LANE_DEVICE uint64_t fetch_increment(uint64_t *word) {
    return atomicAdd(reinterpret_cast<unsigned long long *>(word), 1);
}

LANE_DEVICE uint64_t load_relaxed(const uint64_t *word) {
    uint64_t value;
    asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(value) : "l"(word) : "memory");
    return value;
}

LANE_DEVICE void store_relaxed(uint64_t *word, uint64_t value) {
    asm volatile("st.relaxed.gpu.global.u64 [%0], %1;" : : "l"(word), "l"(value) : "memory");
}

LANE_DEVICE void fence_release() { asm volatile("fence.acq_rel.gpu;" : : : "memory"); }

LANE_DEVICE void fence_acquire() {
#if __CUDA_ARCH__ >= 900 && __CUDACC_VER_MAJOR__ >= 13
    asm volatile("fence.acquire.gpu;" : : : "memory");
#else
    asm volatile("fence.acq_rel.gpu;" : : : "memory");
#endif
}

LANE_DEVICE void pause(uint32_t nanoseconds) { __nanosleep(nanoseconds); }

// On the host. Those that return bool say whether the work was queued.
template <class Argument>
bool launch(void (*kernel)(Argument), uint32_t blocks, uint32_t threads, size_t shared_bytes, CUstream_st *stream,
            Argument argument) {
    void *arguments[] = {&argument};
    return cudaLaunchKernel(kernel, blocks, threads, arguments, shared_bytes, stream) == cudaSuccess;
}

inline bool zero(void *global, size_t bytes, CUstream_st *stream) {
    return cudaMemsetAsync(global, 0, bytes, stream) == cudaSuccess;
}

inline const char *last_error() { return cudaGetErrorString(cudaPeekAtLastError()); }

} // namespace lane::gpu
