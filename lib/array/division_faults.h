/* The two integer divisions that have no answer. */
#ifndef LANE_ARRAY_DIVISION_FAULTS_H
#define LANE_ARRAY_DIVISION_FAULTS_H

#include "simd/simd.h"

#include <lane/base.h>

/* Turns the lanes that have no quotient into 0 / 1, and reports them. */
INLINE void replace_faults(lane_status *status, vec *x, vec *y) {
    const vec zero = {0};
    mask by_zero = equal(*y, zero), of_minimum = ELEM_SIGNED ? equal(*x, splat((elem)TOP_BIT)) : (mask){0};
    if (LIKELY(!any(by_zero | of_minimum))) return;

    mask faulty = by_zero | (of_minimum & equal(*y, ~zero));
    if (any(by_zero))
        *status = LANE_DIVIDE_BY_ZERO;
    else if (any(faulty) && *status == LANE_OK)
        *status = LANE_OVERFLOW;
    *x = choose(faulty, zero, *x);
    *y = choose(faulty, splat(1), *y);
}

#endif
