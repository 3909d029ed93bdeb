/* Rounding and exponents. */
#ifndef TESTS_ARRAY_ORACLES_ROUNDING_H
#define TESTS_ARRAY_ORACLES_ROUNDING_H

#include "element.h"

#if ELEM_FLOAT

/* gcc's inline forms, and MinGW's functions, may give a zero the wrong sign when rounding down. */
ORACLE elem round_down(elem x) { return MATH(copysign)(MATH(floor)(x), x); }
ORACLE elem round_up(elem x) { return MATH(copysign)(MATH(ceil)(x), x); }
ORACLE elem round_toward_zero(elem x) { return MATH(copysign)(MATH(trunc)(x), x); }
ORACLE elem round_away(elem x) { return MATH(copysign)(MATH(round)(x), x); }
ORACLE elem round_to_even(elem x) { return MATH(roundeven)(x); }

ORACLE elem round_digits(elem x, int digits, lane_rounding mode) {
    elem power = (elem)pow(10, fmin(fabs((double)digits), ELEM_BITS == 32 ? FLT_MAX_10_EXP : DBL_MAX_10_EXP));
    elem shifted = digits >= 0 ? x * power : x / power;
    if (!(magnitude(shifted) < 1 / EPSILON)) return x;
    elem whole = mode == LANE_TO_NEAREST_AWAY ? round_away(shifted)
                 : mode == LANE_TOWARD_ZERO   ? round_toward_zero(shifted)
                 : mode == LANE_DOWNWARD      ? round_down(shifted)
                 : mode == LANE_UPWARD        ? round_up(shifted)
                                              : round_to_even(shifted);
    return digits >= 0 ? whole / power : whole * power;
}

ORACLE elem scale_b(elem x, int exponent) { return MATH(scalbn)(x, exponent); }
ORACLE i32 exponent_of(elem x) { return x == 0 ? INT32_MIN : isfinite(x) ? MATH(ilogb)(x) : INT32_MAX; }
ORACLE elem next_up(elem x) { return MATH(nextafter)(x, INFINITY); }
ORACLE elem next_down(elem x) { return MATH(nextafter)(x, -INFINITY); }

#endif

#endif
