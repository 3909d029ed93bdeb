/* lanes.h with one lane. */
#ifndef LANE_TEXT_PARSE_LANES_SCALAR_H
#define LANE_TEXT_PARSE_LANES_SCALAR_H

#include "text/wide.h"

typedef u64 vec;
typedef bool mask;

INLINE vec splat(u64 value) { return value; }
INLINE mask equal(vec a, vec b) { return a == b; }
INLINE mask less(vec a, vec b) { return a < b; }
INLINE vec leading_zeros(vec v) { return (vec)__builtin_clzll(v); } /* not of 0 */
INLINE vec multiply_small(vec a, u32 b) { return a * b; }
INLINE vec rough_high_product(vec a, vec b) { return multiply_wide(a, b).high; }

/* Each multiplication adds every other field, scaled, to its neighbour. */
INLINE vec eight_digits(vec digits) {
    const u64 twos = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
    const u64 fours = (twos * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
    return fours * ((u64)10000 << 32 | 1) >> 32;
}

INLINE u64 power_of(i64 exponent) { return lane_powers_of_ten[exponent - LEAST_POWER].high; }

#endif
