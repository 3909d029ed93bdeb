/* numeric.h on NEON. */
#ifndef LANE_SIMD_NUMERIC_NEON_H
#define LANE_SIMD_NUMERIC_NEON_H

#include "simd/simd.h"

/* The intrinsic for lanes of exactly elem's type. */
#if ELEM_FLOAT
#define OF_ELEM(name) PASTE(name##_f, ELEM_BITS)
#elif ELEM_SIGNED
#define OF_ELEM(name) SIGNED(name)
#else
#define OF_ELEM(name) UNSIGNED(name)
#endif

#if ELEM_BITS < 64
#define NATIVE_UNSIGNED_LARGER
INLINE uvec unsigned_larger(uvec a, uvec b) { return UNSIGNED(vmaxq)(a, b); }
#endif

#if ELEM_FLOAT

#define NATIVE_FLOAT_ARITHMETIC
INLINE vec fused_multiply_add(vec a, vec b, vec c) { return OF_ELEM(vfmaq)(c, a, b); }
INLINE vec square_root(vec v) { return OF_ELEM(vsqrtq)(v); }
INLINE vec round_to_even(vec v) { return OF_ELEM(vrndnq)(v); }
INLINE vec round_toward_zero(vec v) { return OF_ELEM(vrndq)(v); }
INLINE vec round_down(vec v) { return OF_ELEM(vrndmq)(v); }
INLINE vec round_up(vec v) { return OF_ELEM(vrndpq)(v); }

#else

#if ELEM_BITS < 64
#define NATIVE_ORDER
INLINE vec larger(vec a, vec b) { return OF_ELEM(vmaxq)(a, b); }
INLINE vec smaller(vec a, vec b) { return OF_ELEM(vminq)(a, b); }
#endif

#define NATIVE_SATURATION
INLINE vec saturating_add(vec a, vec b) { return OF_ELEM(vqaddq)(a, b); }
INLINE vec saturating_subtract(vec a, vec b) { return OF_ELEM(vqsubq)(a, b); }

#define NATIVE_PRODUCTS
INLINE u32v pair_products(i16v a, i16v b) {
    return (u32v)vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
}

INLINE u64v low_word_products(u64v a, u64v b, bool is_signed) {
    if (is_signed) return (u64v)vmull_s32(vmovn_s64((i64v)a), vmovn_s64((i64v)b));
    return vmull_u32(vmovn_u64(a), vmovn_u64(b));
}

#endif

#endif
