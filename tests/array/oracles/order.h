/* Minimum and maximum. wins_max(a, b) is whether a strictly beats b, and wins_max_never beats nothing. */
#ifndef TESTS_ARRAY_ORACLES_ORDER_H
#define TESTS_ARRAY_ORACLES_ORDER_H

#include "element.h"

#include "convert.h"

ORACLE bool is_lower(elem a, elem b) { return a < b || (ELEM_FLOAT && a == b && is_negative(a) && !is_negative(b)); }

ORACLE bool is_smaller(elem a, elem b) {
    return magnitude(a) < magnitude(b) || (magnitude(a) == magnitude(b) && is_lower(a, b));
}

#define DEFINE_ORDER(name, among_numbers, nan_wins, loser)                                                             \
    static const elem wins_##name##_never __attribute__((unused)) = loser;                                             \
    ORACLE bool wins_##name(elem a, elem b) {                                                                          \
        return is_nan(a) != is_nan(b) ? is_nan(a) == (nan_wins) : among_numbers;                                       \
    }                                                                                                                  \
    ORACLE elem name##_of(elem x, elem y) { return wins_##name(y, x) ? y : x; }

DEFINE_ORDER(min, is_lower(a, b), true, MAXIMUM)
DEFINE_ORDER(max, is_lower(b, a), true, MINIMUM)
DEFINE_ORDER(min_magnitude, is_smaller(a, b), true, ELEM_FLOAT ? MAXIMUM : MINIMUM)
DEFINE_ORDER(max_magnitude, is_smaller(b, a), true, (elem)-0.0)
#if ELEM_FLOAT
DEFINE_ORDER(min_number, is_lower(a, b), false, NAN)
DEFINE_ORDER(max_number, is_lower(b, a), false, NAN)
DEFINE_ORDER(min_magnitude_number, is_smaller(a, b), false, NAN)
DEFINE_ORDER(max_magnitude_number, is_smaller(b, a), false, NAN)
#endif

ORACLE elem clamp(elem x, elem low, elem high) { return min_of(max_of(x, low), high); }

#endif
