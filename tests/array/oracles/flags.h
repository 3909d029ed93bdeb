/* Tests and comparisons. is_negative and is_nan are with the oracles that use them. */
#ifndef TESTS_ARRAY_ORACLES_FLAGS_H
#define TESTS_ARRAY_ORACLES_FLAGS_H

#include "element.h"

ORACLE bool passes(elem x, lane_test test, elem y) {
    switch (test) {
    case LANE_LESS: return x < y;
    case LANE_LESS_EQUAL: return x <= y;
    case LANE_EQUAL: return x == y;
    case LANE_NOT_EQUAL: return x != y;
    case LANE_GREATER_EQUAL: return x >= y;
    case LANE_GREATER: return x > y;
    default: return false;
    }
}

ORACLE bool is_zero(elem x) { return x == 0; }
ORACLE bool is_positive(elem x) { return !is_negative(x); }

#if ELEM_FLOAT
ORACLE bool is_finite(elem x) { return isfinite(x); }
ORACLE bool is_infinity(elem x) { return isinf(x); }
ORACLE bool is_positive_infinity(elem x) { return x == INFINITY; }
ORACLE bool is_negative_infinity(elem x) { return x == -INFINITY; }
ORACLE bool is_normal(elem x) { return isnormal(x); }
ORACLE bool is_subnormal(elem x) { return fpclassify(x) == FP_SUBNORMAL; }
ORACLE bool is_integer(elem x) { return isfinite(x) && MATH(trunc)(x) == x; }
ORACLE bool is_even(elem x) { return is_integer(x) && is_integer(x / 2); }
ORACLE bool is_odd(elem x) { return is_integer(x) && !is_integer(x / 2); }
ORACLE bool is_power_of_two(elem x) { return MATH(frexp)(x, &(int){0}) == (elem)0.5; }
#else
ORACLE bool is_even(elem x) { return x % 2 == 0; }
ORACLE bool is_odd(elem x) { return x % 2 != 0; }
ORACLE bool is_power_of_two(elem x) { return x > 0 && (x & (x - 1)) == 0; }
#endif

#endif
