/* lanes.h with one lane. */
#ifndef LANE_TEXT_PARSE_LANES_SCALAR_H
#define LANE_TEXT_PARSE_LANES_SCALAR_H

#include "text/wide.h"

#define LANES ((size_t)1)
typedef u64 vec;
typedef int mask;

INLINE vec splat(u64 value) { return value; }
INLINE mask equal(vec a, vec b) { return a == b; }
INLINE mask less(vec a, vec b) { return a < b; }
INLINE mask signed_less(vec a, vec b) { return (i64)a < (i64)b; }
INLINE mask has_any(vec v, u64 bits) { return (v & bits) != 0; }
INLINE bool any(mask m) { return m; }
INLINE mask first_lanes(size_t count) { return count != 0; }
INLINE vec leading_zeros(vec v) { return (vec)__builtin_clzll(v | 1); }

/* In arithmetic, since a compiler may turn ?: into a branch on the data. */
INLINE vec choose(mask m, vec if_set, vec if_clear) { return if_clear ^ ((if_set ^ if_clear) & -(u64)m); }

INLINE vec minus_or_zero(vec a, vec b) { return choose(a > b, a - b, 0); }
INLINE vec shift_up(vec v, vec count) { return choose(count < 64, v << count % 64, 0); }
INLINE vec shift_down(vec v, vec count) { return choose(count < 64, v >> count % 64, 0); }
INLINE vec multiply_small(vec a, u32 b) { return a * b; }
INLINE vec rough_high_product(vec a, vec b) { return multiply_wide(a, b).high; }

INLINE vec bytes_equal(vec text, char c) {
    const u64 differences = text ^ EACH_BYTE(c), low_bits = EACH_BYTE(0x7F);
    return (~(((differences & low_bits) + low_bits) | differences | low_bits) >> 7) * 0xFF;
}

INLINE vec sum_of_bytes(vec v) { return v * EACH_BYTE(1) >> 56; }

/* Each multiplication adds every other field, scaled, to its neighbour. */
INLINE vec eight_digits(vec digits) {
    const u64 twos = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
    const u64 fours = (twos * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
    return fours * ((u64)10000 << 32 | 1) >> 32;
}

INLINE void load_pairs(vec *first, vec *second, const char *const from[LANES]) {
    memcpy(first, from[0], 8);
    memcpy(second, from[0] + 8, 8);
}

INLINE vec as_word(vec loaded) { return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(loaded) : loaded; }
INLINE vec load_lengths(const u16 *edges) { return (vec)(edges[1] - edges[0]); }

#endif
