/* What every maths template uses. */
#ifndef LANE_ARRAY_MATHS_COMMON_H
#define LANE_ARRAY_MATHS_COMMON_H

/* Unless asked, gcc leaves the vectors of a group one after another, and each waits on its own steps. As flags, these
 * would stop clang-tidy; and before version 12, the pragma would undo the flags that are there. */
#if !defined __clang__ && __GNUC__ >= 12 && defined __OPTIMIZE__
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

#define ROWS "array/maths/rows.def"
#include "array/maths/constants.h"
#include "array/maths/groups.h"

/* The rows of the tables in constants.h. */
typedef enum { BASE_E, BASE_2, BASE_10 } base;

/* A number as an unrounded sum. */
typedef struct {
    vec high, low;
} long_number;

enum { MOST_TERMS = 16 };

/* Horner's rule. A long polynomial runs as two chains, of its even and odd terms, to halve the wait. */
INLINE vec polynomial_of(vec x, const elem *terms, size_t count) {
    const size_t chains = count > 9 ? 2 : 1;
    vec step = chains == 2 ? x * x : x, first = splat(terms[count - 1]), second = splat(terms[count - chains]);
    /* clang would keep part of a loop that ran up to `count`. */
    UNROLLED for (size_t k = 1; k < MOST_TERMS; k++) {
        if (k >= count || k % chains) continue;
        first = mul_add(first, step, splat(terms[count - 1 - k]));
        if (chains == 2 && k + 1 < count) second = mul_add(second, step, splat(terms[count - 2 - k]));
    }
    if (chains == 1) return first;
    return count % 2 ? mul_add(second, x, first) : mul_add(first, x, second);
}
#define POLYNOMIAL(x, terms) polynomial_of(x, terms, COUNT_OF(terms))

/* v, negated where `sign` has its sign bit set. */
INLINE vec flip_sign(vec v, vec sign) { return (vec)((uvec)v ^ ((uvec)sign & TOP_BIT)); }

/* For a v that has the right sign already, unless it is 0. */
INLINE vec keep_sign(vec v, vec sign) { return (vec)((uvec)v | ((uvec)sign & TOP_BIT)); }

INLINE vec only_where(mask m, vec v) { return choose(m, v, splat(0)); }

/* Zeros are too common to send down a slow path. */
INLINE vec one_if_zero(vec size) { return choose(equal(size, splat(0)), splat(1), size); }

INLINE long_number long_product(vec a, vec b) {
    vec product = a * b;
    return (long_number){product, fused(a, b, -product)};
}

/* Exact if `big` is a multiple of the last place of `small`, as it is when larger. */
INLINE long_number long_sum(vec big, vec small) {
    vec sum = big + small;
    return (long_number){sum, big - sum + small};
}

/* A size of 0 or more, less the nearest even number: from -1 to 1, and exact. Infinity counts as even. */
INLINE vec beyond_even(vec size) {
    const elem all_even = BY_TYPE(0x1p24f, 0x1p53);
    size = at_most(size, splat(all_even));
    return size - (size + all_even - all_even);
}

#endif
