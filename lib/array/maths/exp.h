/* Powers of e, 2 and 10: base^x = 2^k * base^r, with k a multiple of a small step and r what is left. */
#ifndef LANE_ARRAY_MATHS_EXP_H
#define LANE_ARRAY_MATHS_EXP_H

#include "array/maths/common.h"

typedef struct {
    vec k;
    uvec k_bits;
    vec near; /* r, exact but for the low part of log(2) */
    vec r;
} exp_reduction;

/* For base^(sign * x). Then `near` and `r` come times the sign too, which spares a negation. */
INLINE exp_reduction reduce_signed_exp(vec x, elem sign, base b, int steps) {
    const vec rounder = splat(ROUNDER / (elem)steps + EXPONENT_BIAS);
    vec sum = b == BASE_2 ? rounder + sign * x : mul_add(x, splat(sign * log2_of_base[b]), rounder), k = sum - rounder;
    vec near = b == BASE_2 ? x - sign * k : mul_add(k, splat(-sign * log_of_two_high[b]), x);
    return (exp_reduction){k, (uvec)sum, near, b == BASE_2 ? near : mul_add(k, splat(-sign * log_of_two_low[b]), near)};
}

INLINE exp_reduction reduce_exp(vec x, base b, int steps) { return reduce_signed_exp(x, 1, b, steps); }

/* 2^(k + offset), after a reduction by whole steps. */
INLINE vec whole_power(exp_reduction e, int offset) { return (vec)((e.k_bits + (uelem)offset) << MANTISSA_BITS); }

/* The slope is (base^r - 1) / r. */
INLINE vec finish_exp(guard *g, exp_reduction e, vec slope) {
    vec entry = ENTRY(exp_table, e.k_bits);
#ifdef NATIVE_EXPONENTS
    (void)g;
    return saturating_power_of_two(mul_add(e.r * entry, slope, entry), e.k);
#else
    vec unscaled = TABLE_SIZE == 1 ? mul_add(e.r, slope, entry) : mul_add(e.r * slope, entry, entry);
    if (!is_small(g, e.k, EXPONENT_BIAS - 1)) return saturating_power_of_two(unscaled, e.k);
    vec scale = scaled_entry(exp_table, TABLE_SIZE, 1, e.k, e.k_bits);
    return TABLE_SIZE == 1 ? unscaled * scale : mul_add(e.r * slope, scale, scale);
#endif
}

INLINE vec exponential(guard *g, vec x, base b) {
    exp_reduction e = reduce_exp(x, b, TABLE_SIZE);
    return finish_exp(g, e, POLYNOMIAL(e.r, exp_terms[b]));
}

/* e to this power, or any less, rounds to 0. */
#define VANISHING_POWER BY_TYPE(-105.0f, -746.0)

#endif
