/* From a public function to its kernel. A kernel's symbol is its stem and an instruction set: lane_negate_u32_avx2.
 * The build defines LANE_BUILDS_X86 and LANE_BUILDS_NEON as 0 or 1. */
#ifndef LANE_DISPATCH_DISPATCH_H
#define LANE_DISPATCH_DISPATCH_H

#include "simd/compiler.h"

#include <lane/isa.h>
#include <stdatomic.h>

/* The lane_isa in use, or LANE_ISA_COUNT before the first call. */
extern HIDDEN atomic_int lane_chosen_isa;

/* A call that touches this many bytes overflows the cache, so its stores should go round it. Tests lower it. */
extern HIDDEN atomic_size_t lane_streaming_bytes;

/* X(suffix, lane_isa, ...) for each instruction set in this build, best first. */
#if LANE_BUILDS_X86
#define FOR_EACH_VECTOR_ISA(X, ...) X(avx512, LANE_ISA_AVX512, __VA_ARGS__) X(avx2, LANE_ISA_AVX2, __VA_ARGS__)
#elif LANE_BUILDS_NEON
#define FOR_EACH_VECTOR_ISA(X, ...) X(neon, LANE_ISA_NEON, __VA_ARGS__)
#else
#define FOR_EACH_VECTOR_ISA(X, ...)
#endif
#define FOR_EACH_ISA(X, ...) FOR_EACH_VECTOR_ISA(X, __VA_ARGS__) X(portable, LANE_ISA_PORTABLE, __VA_ARGS__)

/* Declares a stem's kernels. `flatten` inlines the arithmetic that a kernel hands to its loop driver. */
#define DECLARE_KERNELS(result, stem, parameters) FOR_EACH_ISA(DECLARE_KERNEL_, result, stem, parameters)
#define DECLARE_KERNEL_(suffix, isa, result, stem, parameters)                                                         \
    HIDDEN __attribute__((flatten)) result stem##_##suffix parameters;

/* For code that calls a kernel many times, or through a pointer. */
static inline lane_isa chosen_isa(void) {
    int chosen = atomic_load_explicit(&lane_chosen_isa, memory_order_relaxed);
    return __builtin_expect(chosen == LANE_ISA_COUNT, 0) ? lane_isa_in_use() : (lane_isa)chosen;
}

#define KERNEL_FOR(isa, stem) (FOR_EACH_VECTOR_ISA(KERNEL_IF_, isa, stem) stem##_portable)
#define KERNEL_IF_(suffix, candidate, isa, stem) (isa) == candidate ? stem##_##suffix:

/* Defines the public function `entry`, which passes `stem_arguments` to the kernel in use.
 *
 * That is a compare and a direct jump: no table to relocate, and no constructor that a caller's could run ahead of.
 * The first call detours through a function of its own, so that the others need no stack frame. */
#define DEFINE_ENTRY(result, entry, parameters, arguments, stem, stem_arguments)                                       \
    static __attribute__((cold, noinline)) result entry##_first_call parameters {                                      \
        lane_isa_in_use();                                                                                             \
        return entry arguments;                                                                                        \
    }                                                                                                                  \
    result entry parameters {                                                                                          \
        int chosen = atomic_load_explicit(&lane_chosen_isa, memory_order_relaxed);                                     \
        FOR_EACH_ISA(JUMP_IF_CHOSEN_, stem, stem_arguments)                                                            \
        return entry##_first_call arguments;                                                                           \
    }
#define JUMP_IF_CHOSEN_(suffix, isa, stem, arguments)                                                                  \
    if (__builtin_expect(chosen == isa, 1)) return stem##_##suffix arguments;

#endif
