/* lanes.h with one lane. */
#ifndef LANE_TEXT_PARSE_LANES_SCALAR_H
#define LANE_TEXT_PARSE_LANES_SCALAR_H

#include "simd/u128.h"

#ifdef __x86_64__
#include <emmintrin.h>
#endif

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
#ifdef __x86_64__
    /* The vector unit has nothing else to do. */
    const __m128i bytes = _mm_cvtsi64_si128((i64)digits);
    const __m128i twos =
        _mm_srli_epi16(_mm_mullo_epi16(bytes, _mm_setr_epi16(0xA01, 0xA01, 0xA01, 0xA01, 0, 0, 0, 0)), 8);
    const __m128i fours = _mm_madd_epi16(twos, _mm_setr_epi16(100, 1, 100, 1, 0, 0, 0, 0));
    return (u32)_mm_cvtsi128_si32(
        _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_setr_epi16(10000, 1, 0, 0, 0, 0, 0, 0)));
#else
    const u64 twos = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
    const u64 fours = (twos * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
    return fours * ((u64)10000 << 32 | 1) >> 32;
#endif
}

INLINE u64 power_of(i64 exponent) { return lane_powers_of_ten[exponent - LEAST_POWER].high; }

#endif
