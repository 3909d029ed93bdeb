/* `quotient` for targets with fast floating point and no integer vector division.
 *
 * The bounds below allow each float operation a whole ulp, so they hold in every rounding mode. No operation sees a
 * subnormal, and none raises anything but "inexact". */
#ifndef LANE_SIMD_FLOAT_QUOTIENT_H
#define LANE_SIMD_FLOAT_QUOTIENT_H

#include "simd/types.h"

/* What the target provides. It first defines WORDS_ARE_SIGNED, which may be 1 only for i32 and i64. */
INLINE realvec to_real(wordvec v);
INLINE wordvec truncated_product(realvec a, realvec b);
INLINE realvec scaled(realvec v, real scale);
INLINE realvec scaled_reciprocal(realvec y, real scale);

#if ELEM_BITS <= 16

/* A quotient that is not whole lies at least 2^-16 of itself below the next integer. So an estimate that errs upward
 * by less than that truncates to the right answer. */
INLINE uvec quotient_of_words(uvec x, uvec y) {
    wordvec result = {0};
    UNROLLED for (int shift = 0; shift < WORD_BITS; shift += ELEM_BITS) {
        realvec dividend = to_real((wordvec)x >> shift & ALL_BITS), divisor = to_real((wordvec)y >> shift & ALL_BITS);
        result |= truncated_product(dividend, scaled_reciprocal(divisor, 1 + 0x1p-19f)) << shift;
    }
    return (uvec)result;
}

#else

/* The last step, which matters only where the answer is not 0, and where it is 1 unless `rest` is under 2^20. A target
 * whose conversions are slow can make use of that. */
#ifdef NATIVE_LAST_DIGIT
INLINE wordvec last_digit(wordvec rest, realvec reciprocal);
#else
INLINE wordvec last_digit(wordvec rest, realvec reciprocal) { return truncated_product(to_real(rest), reciprocal); }
#endif

/* In magnitudes, and for 32 bits (64 bits): the first estimate errs downward by under 2^-19 (2^-47) of itself, which
 * leaves a rest below y + 2^13 (2^17). If y is at most 2^15 (2^19), the rest is so small that an estimate which errs
 * upward by under 2^-17 (2^-45) truncates to the right answer. Otherwise rest / y is below 1.25, and that estimate is
 * wrong only if it makes 1 of a rest below y. */
INLINE uvec quotient_of_words(uvec x, uvec y) {
    const real nudge = ELEM_BITS == 32 ? 0x1p-20 : 0x1p-48;
    realvec reciprocal = scaled_reciprocal(to_real(y), 1 - nudge);
    uvec first = truncated_product(to_real(x), reciprocal);
    uvec rest = x - first * y;
    uvec second = last_digit(rest, scaled(reciprocal, 1 + 2 * nudge));
    if (WORDS_ARE_SIGNED) {
        rest = (uvec)magnitude((vec)rest);
        y = (uvec)magnitude((vec)y);
    }
    return (uvec)choose(unsigned_at_least(rest, y), (vec)(first + second), (vec)first);
}

#endif

#define NATIVE_QUOTIENT
INLINE vec quotient(vec x, vec y) {
    if (WORDS_ARE_SIGNED || !ELEM_SIGNED) return (vec)quotient_of_words((uvec)x, (uvec)y);
    uvec size = quotient_of_words((uvec)magnitude(x), (uvec)magnitude(y));
    /* The 1 keeps x == y from reading as a sign of zero. */
    return (vec)negate_if_negative(size, ((svec)x ^ (svec)y) | 1);
}

#endif
