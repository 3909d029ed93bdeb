/* More vocabulary: order, saturation, rounding and products. numeric_portable.h defines what a target leaves out. */
#ifndef LANE_SIMD_NUMERIC_H
#define LANE_SIMD_NUMERIC_H

#include "simd/simd.h"

#include <lane/base.h>

#if ELEM_FLOAT
#define MANTISSA_BITS (ELEM_BITS == 32 ? 23 : 52)
#define EXPONENT_BIAS (ELEM_BITS == 32 ? 127 : 1023)
#define LEAST_NORMAL_BITS ((uelem)1 << MANTISSA_BITS)
#define INFINITY_BITS (TOP_BIT - LEAST_NORMAL_BITS)
#define HIGHEST ((elem)__builtin_inf())
#define LOWEST (-HIGHEST)
#else
#define HIGHEST ((elem)(ELEM_SIGNED ? TOP_BIT - 1 : ALL_BITS))
#define LOWEST ((elem)(ELEM_SIGNED ? TOP_BIT : 0))
#endif

INLINE vec splat_bits(uelem bits) { return (vec)((uvec){0} + bits); }
INLINE mask invert(mask m) { return (mask)~m; }

/* a | b and a & b, but left in the mask registers, and not folded into a chain of comparisons. */
INLINE mask either(mask a, mask b);
INLINE mask both(mask a, mask b);
INLINE bool every(mask m);

INLINE mask less_or_equal(vec a, vec b);
INLINE mask unordered(vec a, vec b); /* either is NaN */
INLINE mask ordered(vec a, vec b);
INLINE mask same_bits(vec a, vec b);
INLINE mask share_no_bits(vec a, vec b);
INLINE size_t first_set(mask m); /* of a mask that has one */

INLINE vec larger(vec a, vec b);  /* a > b ? a : b */
INLINE vec smaller(vec a, vec b); /* a < b ? a : b */
INLINE uvec unsigned_larger(uvec a, uvec b);

/* least_lane(v), of unsigned lanes, exists where HAS_LEAST_LANE is defined. */

/* Neighbouring groups of `bytes` bytes, a constant power of two, change places. */
INLINE vec exchange(vec v, size_t bytes);

/* Combining v with exchange(v, bytes) for each of these leaves the result of all the lanes in every one. */
#define FOR_EACH_HALVING(bytes, lane) UNROLLED for (size_t bytes = VECTOR_BYTES / 2; bytes >= sizeof(lane); bytes /= 2)

#if ELEM_FLOAT
INLINE vec fused_multiply_add(vec a, vec b, vec c);
INLINE vec square_root(vec v);
INLINE vec round_to_even(vec v);
INLINE vec round_toward_zero(vec v);
INLINE vec round_down(vec v);
INLINE vec round_up(vec v);
INLINE vec reciprocal_estimate(vec v); /* both within 2^-11 */
INLINE vec reciprocal_root_estimate(vec v);

INLINE elem two_to_the(int exponent) { return splat_bits((uelem)(exponent + EXPONENT_BIAS) << MANTISSA_BITS)[0]; }

/* v + step where m is set. Hidden, or clang would add a zero to the other lanes, and rounding down flip their zeros. */
INLINE vec add_where(mask m, vec v, vec step) { return choose(m, in_register(v + step), v); }

/* The least float above v. NaN and infinity stay. */
INLINE vec next_up(vec v) {
    uvec stepped = (uvec)v + (uvec)choose_by_sign((svec)v, (svec){0} - 1, (svec){0} + 1);
    return choose(less(v, splat(HIGHEST)), choose(equal(v, (vec){0}), splat_bits(1), (vec)stepped), v);
}
INLINE vec next_down(vec v) { return -next_up(-v); }
#else
INLINE vec saturating_add(vec a, vec b);
INLINE vec saturating_subtract(vec a, vec b);
INLINE u32v pair_products(i16v a, i16v b);                     /* each two neighbouring products, added */
INLINE u64v low_word_products(u64v a, u64v b, bool is_signed); /* of the low 32 bits */
#endif

#if defined LANE_SIMD_X86_H
#include "simd/numeric_x86.h"
#elif defined LANE_SIMD_NEON_H
#include "simd/numeric_neon.h"
#endif

#include "simd/numeric_portable.h"

#endif
