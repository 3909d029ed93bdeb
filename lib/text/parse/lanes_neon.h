/* lanes.h for NEON. */
#ifndef LANE_TEXT_PARSE_LANES_NEON_H
#define LANE_TEXT_PARSE_LANES_NEON_H

#include "simd/simd.h"

INLINE mask signed_less(vec a, vec b) { return (svec)a < (svec)b; }
INLINE mask has_any(vec v, u64 bits) { return (v & bits) != 0; }
INLINE mask is_nonzero(vec v) { return v != 0; }
INLINE vec where_byte_is(vec v, char c, u64 bits) { return (vec)((u8v)v == (u8)c) & bits; }
INLINE vec minus_or_zero(vec a, vec b) { return vqsubq_u64(a, b); }

/* The instruction reads the count's low byte as signed, and shifts the other way if that is negative. */
INLINE vec shift_up(vec v, vec count) { return vshlq_u64(v, (int64x2_t)count) & vcltq_u64(count, splat(64)); }
INLINE vec shift_down(vec v, vec count) { return vshlq_u64(v, -(int64x2_t)count) & vcltq_u64(count, splat(64)); }

INLINE vec multiply_halves(vec a, vec b) { return vmull_u32(vmovn_u64(a), vmovn_u64(b)); }
#include "text/parse/lanes_products.h"

INLINE vec excess_over_nine(vec digits) { return (vec)vqsubq_u8((uint8x16_t)digits, vdupq_n_u8(9)); }
INLINE vec sum_of_bytes(vec v) { return vpaddlq_u32(vpaddlq_u16(vpaddlq_u8((uint8x16_t)v))); }

INLINE vec eight_digits(vec digits) {
    u16v twos = (u16v)digits * (10 << 8 | 1) >> 8;
    u32v fours = (u32v)twos * (100 << 16 | 1) >> 16;
    return vpaddlq_u32(fours * (u32v){10000, 1, 10000, 1});
}

INLINE void load_pairs(vec *first, vec *second, const char *const from[LANES]) {
    const vec even = load(from[0]), odd = load(from[1]);
    *first = vzip1q_u64(even, odd);
    *second = vzip2q_u64(even, odd);
}

INLINE u8v narrow(vec v, size_t width) {
    if (width <= 4) v = (vec)vuzp1q_u32((u32v)v, (u32v)v);
    if (width <= 2) v = (vec)vuzp1q_u16((u16v)v, (u16v)v);
    if (width == 1) v = (vec)vuzp1q_u8((u8v)v, (u8v)v);
    return (u8v)v;
}

INLINE vec load_lengths(const u16 *edges) {
    const vec pairs = vmovl_u32(vreinterpret_u32_u16(vld1_u16(edges)));
    return (pairs >> 16) - (pairs & 0xFFFF);
}

#endif
