/* What the maths kernels add to the vocabulary of numeric.h, for f32 and f64. As there, a target's header defines what
 * it does better, and says so with a NATIVE_ macro. */
#ifndef LANE_SIMD_MATHS_H
#define LANE_SIMD_MATHS_H

#include "simd/numeric.h"

#include <math.h>

#if ELEM_BITS == 32
#define BY_TYPE(for_f32, for_f64) for_f32
#else
#define BY_TYPE(for_f32, for_f64) for_f64
#endif

/* Adding this to a smaller number rounds it to an integer, which is left in the low bits of the sum. */
#define ROUNDER BY_TYPE(0x1.8p23f, 0x1.8p52)

INLINE vec mul_add(vec a, vec b, vec c); /* a * b + c, rounded once or twice, whichever is quicker */
INLINE vec fused(vec a, vec b, vec c);   /* likewise for finite numbers, but no bit of the product is lost */

/* A NaN in v stays. */
INLINE vec at_most(vec v, vec limit) { return smaller(limit, v); }
INLINE vec at_least(vec v, vec limit) { return larger(limit, v); }

/* Picks from TABLE_SIZE entries, as many as the target holds in registers, by the low bits of `index`. */
INLINE vec table_entry(const elem *table, uvec index);

/* v * 2^floor(k), rounded once, for v of moderate size and k up to twice the range of exponents. */
INLINE vec times_power_of_two(vec v, vec k);

/* The same for any k, which is in the low bits of `k_bits` too: (k + EXPONENT_BIAS) * TABLE_SIZE. Where the result is
 * within reach, v is from 1/2 to 2. Elsewhere it may be anything but 0. */
INLINE vec saturating_power_of_two(vec v, vec k, uvec k_bits);

/* v = mantissa * 2^exponent, with the mantissa from 3/4 to 3/2. The exponent is -infinity for 0 and infinity for
 * infinity. One of the two is NaN for NaN and below 0. */
typedef struct {
    vec mantissa, exponent;
} float_parts;
INLINE float_parts parts_of(vec v);

/* 2^k, for an integer k that leaves it normal. */
INLINE vec power_of_two(vec k) { return (vec)((uvec)(k + (ROUNDER + EXPONENT_BIAS)) << MANTISSA_BITS); }

#ifdef LANE_SIMD_X86_H
#include "simd/maths_x86.h"
#endif

#include "simd/maths_portable.h"

#endif
