/* NEON on 64-bit Arm. Its cores notice long runs of stores and stream them unasked. */
#ifndef LANE_SIMD_NEON_H
#define LANE_SIMD_NEON_H

#include "simd/types.h"

#include <arm_neon.h>

/* UNSIGNED(vminq) is the intrinsic for unsigned lanes of the element's width. */
#define UNSIGNED(name) PASTE(name##_u, ELEM_BITS)
#define SIGNED(name) PASTE(name##_s, ELEM_BITS)

#define NATIVE_ANY
INLINE bool any(mask m) { return vmaxvq_u32((u32v)m) != 0; }

#if ELEM_SIGNED
#define NATIVE_MAGNITUDE
INLINE vec magnitude(vec v) { return SIGNED(vabsq)(v); }
#endif

#define NATIVE_SHIFT_RIGHT_SIGNED
INLINE svec shift_right_signed(svec v, unsigned count) { return SIGNED(vshlq)(v, SIGNED(vdupq_n)(-(selem)count)); }

#define NATIVE_SHIFT_RIGHT
INLINE uvec shift_right(uvec v, unsigned count) { return UNSIGNED(vshlq)(v, SIGNED(vdupq_n)(-(selem)count)); }

#define NATIVE_POPCOUNT
INLINE uvec popcount(uvec v) {
    u8v counts = vcntq_u8((u8v)v);
    if (ELEM_BITS == 8) return (uvec)counts;
    if (ELEM_BITS == 16) return (uvec)vpaddlq_u8(counts);
    u32v per_word = vpaddlq_u16(vpaddlq_u8(counts));
    return ELEM_BITS == 32 ? (uvec)per_word : (uvec)vpaddlq_u32(per_word);
}

#define NATIVE_LEADING_ZEROS
INLINE uvec leading_zeros(uvec v) {
#if ELEM_BITS < 64
    return UNSIGNED(vclzq)(v);
#else
    u64v halves = (u64v)vclzq_u32((u32v)v), upper = halves >> 32;
    return upper + (halves & (u64v)vceqq_u32((u32v)upper, vdupq_n_u32(32)));
#endif
}

#define NATIVE_TRAILING_ZEROS
INLINE uvec trailing_zeros(uvec v) {
    u8v reversed = vrbitq_u8((u8v)v);
    if (ELEM_BITS == 16) reversed = vrev16q_u8(reversed);
    if (ELEM_BITS == 32) reversed = vrev32q_u8(reversed);
    if (ELEM_BITS == 64) reversed = vrev64q_u8(reversed);
    return leading_zeros((uvec)reversed);
}

/* NEON cannot multiply 64-bit lanes, so those keep the portable forms, which use the scalar multiplier and divider. */
#if ELEM_BITS < 64
#define WORDS_ARE_SIGNED (ELEM_SIGNED && ELEM_BITS == 32)
#include "simd/float_quotient.h"

#define NATIVE_UNSIGNED_MIN
INLINE uvec unsigned_min(uvec a, uvec b) { return UNSIGNED(vminq)(a, b); }

#define NATIVE_MULTIPLY_HIGH
INLINE u64v upper_words(u64v v) { return v >> 32; }

INLINE uvec multiply_high(multiplicand v, uelem factor) {
    uvec low = (uvec)UNSIGNED(vmull)(UNSIGNED(vget_low)(v.lanes), UNSIGNED(vdup_n)(factor));
    uvec high = (uvec)UNSIGNED(vmull_high)(v.lanes, UNSIGNED(vdupq_n)(factor));
    return UNSIGNED(vuzp2q)(low, high);
}

INLINE uvec multiply_next_high(multiplicand v, uelem factor) {
    return multiply_high((multiplicand){.lanes = UNSIGNED(vqaddq)(v.lanes, UNSIGNED(vdupq_n)(1))}, factor);
}

INLINE realvec to_real(wordvec v) { return WORDS_ARE_SIGNED ? vcvtq_f32_s32((i32v)v) : vcvtq_f32_u32(v); }
INLINE wordvec truncated_product(realvec a, realvec b) {
    return WORDS_ARE_SIGNED ? (u32v)vcvtq_s32_f32(a * b) : (u32v)vcvtq_u32_f32(a * b);
}
INLINE realvec scaled_reciprocal(realvec y, real scale) { return scale / y; }
INLINE realvec scaled(realvec v, real scale) { return v * scale; }

enum { TRAP_ON_INEXACT = 1 << 12 };
INLINE void set_float_control(u64 control) { __asm__ volatile("msr fpcr, %0" : : "r"(control) : "memory"); }

#define NATIVE_FLOAT_TRAPS
INLINE u64 hold_float_traps(void) {
    u64 control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    if (UNLIKELY(control & TRAP_ON_INEXACT)) set_float_control(control ^ TRAP_ON_INEXACT);
    return control;
}

INLINE void release_float_traps(u64 held) {
    if (UNLIKELY(held & TRAP_ON_INEXACT)) set_float_control(held);
}

#define NATIVE_TALLY
INLINE tally tally_add(tally sum, uvec v) {
#if ELEM_BITS == 8
    sum.all = vpadalq_u16(sum.all, vpaddlq_u8(v));
#else
    sum.all = UNSIGNED(vpadalq)(sum.all, v);
#endif
    return sum;
}
INLINE u64 tally_total(tally sum) { return PASTE(vaddvq_u, TALLY_BITS)(sum.all); }
#endif

#endif
