/* What each operation does to one element, in scalar C that shares nothing with the kernels. Compiled once for each
 * type, with -fwrapv. These are also the plain loops that bench/array races, so write them as a user would. */
#ifndef TESTS_ARRAY_ORACLE_H
#define TESTS_ARRAY_ORACLE_H

#include "array/signatures.h"

#include <math.h>

typedef ELEM_NAME elem;
#define ORACLE static inline __attribute__((unused))

ORACLE elem negate(elem x) { return -x; }
ORACLE elem add_multiply(elem x, elem y, elem factor) { return (elem)(x + y) * factor; }
ORACLE elem divide(elem x, elem y) { return x / y; }

#if ELEM_FLOAT

ORACLE elem magnitude(elem x) { return _Generic(x, f32 : fabsf, f64 : fabs)(x); }

#else

#define ONES (UINT64_MAX >> (64 - ELEM_BITS))
#define MINIMUM ((elem)(ELEM_SIGNED ? ~(ONES >> 1) : 0))

ORACLE elem checked_divide(lane_status *status, elem x, elem y) {
    if (y == 0) {
        *status = LANE_DIVIDE_BY_ZERO;
        return 0;
    }
    if (ELEM_SIGNED && x == MINIMUM && y == (elem)-1) {
        if (*status == LANE_OK) *status = LANE_OVERFLOW;
        return 0;
    }
    return x / y;
}

ORACLE u64 magnitude(elem x) { return (u64)(elem)(x > 0 || !ELEM_SIGNED ? x : -x) & ONES; }
ORACLE elem bitwise_and(elem x, elem y) { return x & y; }

ORACLE elem ternary_logic(elem a, elem b, elem c, u8 table) {
    elem result = 0;
    for (int row = 0; row < 8; row++)
        if (table >> row & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

#if ELEM_BITS == 64
ORACLE elem leading_zeros(elem x) { return x ? __builtin_clzll(x) : 64; }
ORACLE elem trailing_zeros(elem x) { return x ? __builtin_ctzll(x) : 64; }
ORACLE elem popcount(elem x) { return __builtin_popcountll(x); }
#else
ORACLE elem leading_zeros(elem x) { return x ? __builtin_clz(x & (u32)ONES) - (32 - ELEM_BITS) : ELEM_BITS; }
ORACLE elem trailing_zeros(elem x) { return x ? __builtin_ctz(x) : ELEM_BITS; }
ORACLE elem popcount(elem x) { return __builtin_popcount(x & (u32)ONES); }
#endif

#endif

#endif
