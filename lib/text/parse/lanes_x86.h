/* lanes.h for AVX2 and AVX-512. */
#ifndef LANE_TEXT_PARSE_LANES_X86_H
#define LANE_TEXT_PARSE_LANES_X86_H

#include "simd/simd.h"

INLINE __m256i load_two(const char *low, const char *high) {
    return _mm256_loadu2_m128i((const __m128i *)high, (const __m128i *)low);
}

#if VECTOR_BYTES == 64
INLINE mask signed_less(vec a, vec b) { return _mm512_cmplt_epi64_mask((raw)a, (raw)b); }
INLINE mask has_any(vec v, u64 bits) { return _mm512_test_epi64_mask((raw)v, (raw)splat(bits)); }
INLINE mask is_nonzero(vec v) { return _mm512_test_epi64_mask((raw)v, (raw)v); }
INLINE vec where_byte_is(vec v, char c, u64 bits) {
    return (vec)_mm512_maskz_mov_epi8(_mm512_cmpeq_epi8_mask((raw)v, _mm512_set1_epi8(c)), (raw)splat(bits));
}
INLINE raw load_edge_pairs(const u16 *edges) { return _mm512_cvtepu32_epi64(_mm256_loadu_si256((const void *)edges)); }

INLINE raw load_every_other(const char *const *from) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(load_two(from[0], from[2])), load_two(from[4], from[6]), 1);
}

INLINE u8v narrow(vec v, size_t width) {
    if (width == 8) return (u8v)v;
    if (width == 4) return (u8v)_mm512_castsi256_si512(_mm512_cvtepi64_epi32((raw)v));
    return (u8v)_mm512_castsi128_si512(width == 2 ? _mm512_cvtepi64_epi16((raw)v) : _mm512_cvtepi64_epi8((raw)v));
}
#else
INLINE mask signed_less(vec a, vec b) { return (svec)a < (svec)b; }
INLINE mask has_any(vec v, u64 bits) { return (v & bits) != 0; }
INLINE mask is_nonzero(vec v) { return v != 0; }
INLINE vec where_byte_is(vec v, char c, u64 bits) { return (vec)((u8v)v == (u8)c) & bits; }
INLINE raw load_edge_pairs(const u16 *edges) { return _mm256_cvtepu32_epi64(_mm_loadu_si128((const void *)edges)); }
INLINE raw load_every_other(const char *const *from) { return load_two(from[0], from[2]); }

INLINE u8v narrow(vec v, size_t width) {
    if (width == 8) return (u8v)v;
    const raw halves = _mm256_permutevar8x32_epi32((raw)v, (raw)(u32v){0, 2, 4, 6});
    if (width == 4) return (u8v)halves;
    return (u8v)_mm256_shuffle_epi8(halves, (raw)(width == 2 ? (u8v){0, 1, 4, 5, 8, 9, 12, 13} : (u8v){0, 4, 8, 12}));
}
#endif

INLINE vec minus_or_zero(vec a, vec b) { return (vec)MM(subs_epu16)((raw)a, (raw)b); }
INLINE vec shift_up(vec v, vec count) { return (vec)MM(sllv_epi64)((raw)v, (raw)count); }
INLINE vec shift_down(vec v, vec count) { return (vec)MM(srlv_epi64)((raw)v, (raw)count); }
INLINE vec multiply_halves(vec a, vec b) { return (vec)MM(mul_epu32)((raw)a, (raw)b); }
#include "text/parse/lanes_products.h"

INLINE vec excess_over_nine(vec digits) { return (vec)MM(subs_epu8)((raw)digits, MM(set1_epi8)(9)); }
INLINE vec sum_of_bytes(vec v) { return (vec)MM(sad_epu8)((raw)v, (raw){0}); }

INLINE vec eight_digits(vec digits) {
    raw twos = MM(maddubs_epi16)((raw)digits, MM(set1_epi16)(1 << 8 | 10));
    vec fours = (vec)MM(madd_epi16)(twos, MM(set1_epi32)(1 << 16 | 100));
    return multiply_halves(fours, splat(10000)) + (fours >> 32);
}

INLINE void load_pairs(vec *first, vec *second, const char *const from[LANES]) {
    raw even = load_every_other(from), odd = load_every_other(from + 1);
    *first = (vec)MM(unpacklo_epi64)(even, odd);
    *second = (vec)MM(unpackhi_epi64)(even, odd);
}

INLINE vec load_lengths(const u16 *edges) {
    return (vec)MM(madd_epi16)(load_edge_pairs(edges), MM(set1_epi32)(1 << 16 | 0xFFFF));
}

#endif
