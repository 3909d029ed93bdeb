/* Bitwise operations. */
#ifndef TESTS_ARRAY_ORACLES_BITS_H
#define TESTS_ARRAY_ORACLES_BITS_H

#include "element.h"

#if !ELEM_FLOAT

ORACLE elem bitwise_not(elem x) { return ~x; }
ORACLE elem bitwise_and(elem x, elem y) { return x & y; }
ORACLE elem bitwise_or(elem x, elem y) { return x | y; }
ORACLE elem bitwise_xor(elem x, elem y) { return x ^ y; }

#if ELEM_BITS == 64
typedef u64 bit_field;
#else
typedef u32 bit_field;
#endif

/* A negative count converts to one that is as far out of range, and has the same low bits. */
ORACLE elem shift_left(elem x, bit_field count) { return count < ELEM_BITS ? (bit_field)x << count : 0; }
ORACLE elem shift_right_logical(elem x, bit_field count) {
    return count < ELEM_BITS ? (x & (bit_field)ONES) >> count : 0;
}

ORACLE elem shift_right_arithmetic(elem x, bit_field count) {
    return x >> (ELEM_BITS - 1) ? ~shift_right_logical(~x, count) : shift_right_logical(x, count);
}

ORACLE elem rotate_left(elem x, bit_field count) {
    return shift_left(x, count % ELEM_BITS) | shift_right_logical(x, -count % ELEM_BITS);
}

ORACLE elem rotate_right(elem x, bit_field count) {
    return shift_right_logical(x, count % ELEM_BITS) | shift_left(x, -count % ELEM_BITS);
}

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

ORACLE elem differing_bits(elem x, elem y) { return popcount(x ^ y); }

#endif

#endif
