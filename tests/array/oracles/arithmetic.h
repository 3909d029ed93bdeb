/* Arithmetic and division. */
#ifndef TESTS_ARRAY_ORACLES_ARITHMETIC_H
#define TESTS_ARRAY_ORACLES_ARITHMETIC_H

#include "element.h"

ORACLE elem negate(elem x) { return -x; }
ORACLE elem absolute(elem x) { return (elem)magnitude(x); }
ORACLE elem increment(elem x) { return x + 1; }
ORACLE elem decrement(elem x) { return x - 1; }
ORACLE elem add(elem x, elem y) { return x + y; }
ORACLE elem subtract(elem x, elem y) { return x - y; }
ORACLE elem multiply(elem x, elem y) { return x * y; }
ORACLE elem add_multiply(elem x, elem y, elem factor) { return (elem)(x + y) * factor; }
ORACLE elem multiply_add(elem x, elem y, elem addend) { return x * y + addend; }
ORACLE elem divide(elem x, elem y) { return x / y; }

#if ELEM_FLOAT

ORACLE elem sign(elem x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
ORACLE elem copy_sign(elem x, elem y) { return MATH(copysign)(x, y); }
ORACLE elem fused_multiply_add(elem x, elem y, elem addend) { return MATH(fma)(x, y, addend); }
ORACLE elem lerp(elem x, elem y, elem amount) { return x * (1 - amount) + y * amount; }
ORACLE elem reciprocal(elem x) { return 1 / x; }
ORACLE elem square_root(elem x) { return MATH(sqrt)(x); }
ORACLE elem reciprocal_sqrt(elem x) { return 1 / MATH(sqrt)(x); }
ORACLE elem truncated_remainder(elem x, elem y) { return MATH(fmod)(x, y); }

/* glibc 2.36's `remainder` breaks some ties between subnormals wrongly, and a zero may get the wrong sign when rounding
 * down. */
ORACLE elem nearest_remainder(elem x, elem y) {
    int quotient;
    elem rest = MATH(remquo)(x, y, &quotient);
    return rest == 0 ? copy_sign(0, x) : rest;
}

ORACLE elem reciprocal_estimate(elem x) {
    ALLOW_ERROR(0x1p-11, 0);
    return reciprocal(x);
}

ORACLE elem reciprocal_sqrt_estimate(elem x) {
    ALLOW_ERROR(0x1p-11, 0);
    return reciprocal_sqrt(x);
}

#else

ORACLE elem sign(elem x) { return (x > 0) - is_negative(x); }
ORACLE elem copy_sign(elem x, elem y) { return is_negative(x) == is_negative(y) ? x : -x; }

#if ELEM_BITS < 32
ORACLE elem saturated(int exact) { return exact < MINIMUM ? MINIMUM : exact > MAXIMUM ? MAXIMUM : exact; }
ORACLE elem saturating_add(elem x, elem y) { return saturated(x + y); }
ORACLE elem saturating_subtract(elem x, elem y) { return saturated(x - y); }
#else
ORACLE elem saturating_add(elem x, elem y) {
    elem sum = (elem)((u64)x + (u64)y);
    return is_negative(y) ? (sum > x ? MINIMUM : sum) : sum < x ? MAXIMUM : sum;
}

ORACLE elem saturating_subtract(elem x, elem y) {
    elem difference = (elem)((u64)x - (u64)y);
    return is_negative(y) ? (difference < x ? MAXIMUM : difference) : difference > x ? MINIMUM : difference;
}
#endif

ORACLE bool has_quotient(lane_status *status, elem x, elem y) {
    bool overflows = ELEM_SIGNED && x == MINIMUM && y == (elem)-1;
    if (y == 0) *status = LANE_DIVIDE_BY_ZERO;
    if (overflows && *status == LANE_OK) *status = LANE_OVERFLOW;
    return y != 0 && !overflows;
}

ORACLE elem checked_divide(lane_status *status, elem x, elem y) { return has_quotient(status, x, y) ? x / y : 0; }
ORACLE elem checked_remainder(lane_status *status, elem x, elem y) { return has_quotient(status, x, y) ? x % y : 0; }

ORACLE elem checked_div_rem(lane_status *status, elem *rest, elem x, elem y) {
    *rest = checked_remainder(status, x, y);
    return checked_divide(status, x, y);
}

#endif

#endif
