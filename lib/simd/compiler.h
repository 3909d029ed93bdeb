/* Hints to the compiler, and the names of kernels. */
#ifndef LANE_SIMD_COMPILER_H
#define LANE_SIMD_COMPILER_H

#include <stddef.h>

/* A DLL exports only what it is told to. */
#ifdef _WIN32
#define HIDDEN
#else
#define HIDDEN __attribute__((visibility("hidden")))
#endif

#define INLINE static inline __attribute__((always_inline, unused))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define UNROLLED _Pragma("GCC unroll 16")
#define NOT_UNROLLED _Pragma("GCC unroll 1")

enum { CACHE_LINE = 64 };

/* One line at least. They need not exist. */
INLINE void prefetch_lines(const void *from, size_t size, size_t bytes_ahead) {
    UNROLLED for (size_t line = 0; line <= (size - 1) / CACHE_LINE; line++)
        __builtin_prefetch((const char *)from + bytes_ahead + line * CACHE_LINE);
}

#define PASTE(a, b) PASTE_(a, b)
#define PASTE_(a, b) a##b

/* The symbol of this compilation's kernel: KERNEL(negate) is lane_negate_u32_avx2, say. */
#define KERNEL(name) KERNEL_NAMED(name##_, ELEM_NAME)
#define KERNEL_NAMED(stem, type) PASTE(PASTE(lane_##stem, type), PASTE(_, ISA_NAME))

#endif
