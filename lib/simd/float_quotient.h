/* `quotient` for targets with fast floating point and no integer vector division.
 *
 * The bounds below allow each float operation a whole ulp, so they hold in every rounding mode. No operation sees a
 * subnormal, and none raises anything but "inexact". */
#ifndef LANE_SIMD_FLOAT_QUOTIENT_H
#define LANE_SIMD_FLOAT_QUOTIENT_H

#include "simd/types.h"

/* What the target provides. */
INLINE realvec to_real(wordvec v);
INLINE wordvec truncated_product(realvec a, realvec b);
INLINE realvec scaled_reciprocal(realvec y, real scale);    /* scale / y, within 2^-21.5 (f32) or 2^-41 (f64) of it */
INLINE uvec increment_unless_below(uvec v, uvec a, uvec b); /* v + (a >= b) */

#define NATIVE_QUOTIENT

#if ELEM_BITS <= 16

/* A quotient that is not whole lies at least 2^-16 of itself below the next integer. So an estimate that errs upward
 * by less than that truncates to the right answer. */
INLINE uvec quotient(uvec x, uvec y) {
    wordvec result = {0};
    UNROLLED for (int shift = 0; shift < WORD_BITS; shift += ELEM_BITS) {
        realvec dividend = to_real((wordvec)x >> shift & ALL_BITS), divisor = to_real((wordvec)y >> shift & ALL_BITS);
        result |= truncated_product(dividend, scaled_reciprocal(divisor, 1 + 0x1p-19f)) << shift;
    }
    return (uvec)result;
}

#else

/* Each estimate errs downward, by under 2^-19 (32 bits) or 2^-38 (64 bits) of itself, so the remainder never goes
 * negative. Two of them cover the width, and leave the quotient at most one short. */
INLINE uvec quotient(uvec x, uvec y) {
    realvec reciprocal = scaled_reciprocal(to_real(y), ELEM_BITS == 32 ? 1 - 0x1p-20 : 1 - 0x1p-39);
    uvec first = truncated_product(to_real(x), reciprocal);
    x -= first * y;
    uvec second = truncated_product(to_real(x), reciprocal);
    x -= second * y;
    return increment_unless_below(first + second, x, y);
}

#endif

#endif
