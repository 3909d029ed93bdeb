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

#define LEAST_NORMAL BY_TYPE(0x1p-126f, 0x1p-1022)

#include "simd/maths_guard.h"

INLINE vec mul_add(vec a, vec b, vec c); /* a * b + c, rounded once or twice, whichever is quicker */
INLINE vec fused(vec a, vec b, vec c);   /* likewise for finite numbers, but no bit of the product is lost */

/* A NaN in v stays. */
INLINE vec at_most(vec v, vec limit) { return smaller(limit, v); }
INLINE vec at_least(vec v, vec limit) { return larger(limit, v); }

/* Picks an entry by the low bits of `index`. A table has TABLE_SIZE entries, as many as the target holds in registers,
 * or if that is above 1 it may have LANES, which is quicker. */
INLINE vec table_entry(const elem *table, size_t size, uvec index);
#define COUNT_OF(table) (sizeof(table) / sizeof(elem))
#define ENTRY(table, index) table_entry(table, COUNT_OF(table), index)

/* v * 2^floor(k), rounded once, for v of moderate size and k up to twice the range of exponents. */
INLINE vec times_power_of_two(vec v, vec k);

/* The same for an integer k that leaves 2^k normal. */
INLINE vec times_normal_power(vec v, vec k);

/* table[i] * factor * 2^floor(k), which must be normal. `factor` is a constant power of two, and the low bits of
 * `k_bits` are (k + EXPONENT_BIAS) * size, the lowest of them i. A table of one entry holds 1. */
INLINE vec scaled_entry(const elem *table, size_t size, elem factor, vec k, uvec k_bits);

/* v * 2^floor(k) for any k. v is from 1/2 to 2, or where the result is out of reach, anything but 0. */
INLINE vec saturating_power_of_two(vec v, vec k);

/* The square root of a positive normal number, within 0.6 ULP. That of a rounded x * x is |x|. */
INLINE vec normal_root(vec v);

/* v = mantissa * 2^exponent, with the mantissa from 3/4 to 3/2. The exponent is -infinity for 0 and infinity for
 * infinity. One of the two is NaN for NaN and below 0. */
typedef struct {
    vec mantissa, exponent;
} float_parts;
INLINE float_parts parts_of(guard *g, vec v);

/* What table_parts_of(g, v) gives, where STEPS_PER_BINADE is defined. The mantissa is from about 1 to 2, and the low
 * bits of `piece` say where. `steps` is the exponent, counted in pieces if there are several steps to a binade. */
typedef struct {
    vec mantissa, steps;
    uvec piece;
} table_parts;

/* 2^k, for an integer k that leaves it normal. */
INLINE vec power_of_two(vec k) { return (vec)((uvec)(k + (ROUNDER + EXPONENT_BIAS)) << MANTISSA_BITS); }

/* For a target with no instructions that take a float apart: v, with subnormals scaled up, and then the exponent of v
 * from that of the result, in units of 1 / `per_binade`. */
INLINE vec normalised(vec v) { return v * choose(less(v, splat(LEAST_NORMAL)), splat((elem)0x1p60), splat(1)); }

INLINE vec true_exponent(vec v, vec exponent, elem per_binade) {
    exponent -= choose(less(v, splat(LEAST_NORMAL)), splat(60 * per_binade), splat(0));
    exponent = choose(equal(v, splat(0)), splat(LOWEST), choose(less(v, splat(HIGHEST)), exponent, v));
    return choose(less(v, splat(0)), splat(NAN), exponent);
}

#ifdef LANE_SIMD_X86_H
#include "simd/maths_x86.h"
#endif

#include "simd/maths_portable.h"

#endif
