/* lanes.h, four at a time. */
#include <immintrin.h>

typedef word truth;

INLINE truth less(word a, word b) { return (word)_mm256_cmpgt_epi64((__m256i)b, (__m256i)a); }
INLINE truth equal(word a, word b) { return (word)(a == b); }
INLINE truth but_not(truth a, truth b) { return a & ~b; }
INLINE unsigned lanes_of(truth t) { return (unsigned)_mm256_movemask_pd((__m256d)t); }
INLINE word choose(truth t, word yes, word no) { return (yes & t) | (no & ~t); }

INLINE word multiply_low_halves(word a, word b) { return (word)_mm256_mul_epu32((__m256i)a, (__m256i)b); }
INLINE digit_halves multiply_high(digit_halves a, u16 b) {
    return (digit_halves)_mm256_mulhi_epu16((__m256i)a, _mm256_set1_epi16((i16)b));
}

INLINE word sum_of_bytes(word bytes) { return (word)_mm256_sad_epu8((__m256i)bytes, _mm256_setzero_si256()); }

INLINE word used_bytes(word digits) {
    digits |= digits >> 8;
    digits |= digits >> 16;
    digits |= digits >> 32;
    return sum_of_bytes((word)_mm256_min_epu8((__m256i)(digits | 1), _mm256_set1_epi8(1)));
}

INLINE word widen(const void *from, size_t width, bool is_signed) {
    if (width == 8) return (word)_mm256_loadu_si256(from);
    i32 four;
    if (width == 1) memcpy(&four, from, sizeof four);
    const __m128i v = width == 4 ? _mm_loadu_si128(from) : width == 2 ? _mm_loadl_epi64(from) : _mm_cvtsi32_si128(four);
    if (width == 4) return (word)(is_signed ? _mm256_cvtepi32_epi64(v) : _mm256_cvtepu32_epi64(v));
    if (width == 2) return (word)(is_signed ? _mm256_cvtepi16_epi64(v) : _mm256_cvtepu16_epi64(v));
    return (word)(is_signed ? _mm256_cvtepi8_epi64(v) : _mm256_cvtepu8_epi64(v));
}

INLINE pairs deal(word first, word second) {
    return (pairs){(word)_mm256_unpacklo_epi64((__m256i)first, (__m256i)second),
                   (word)_mm256_unpackhi_epi64((__m256i)first, (__m256i)second)};
}

INLINE word load_two_powers(const word *offsets, int lane) {
    const char *table = (const char *)lane_powers_of_ten;
    return (word)_mm256_loadu2_m128i((const void *)(table + lane_at(offsets, lane + 2)),
                                     (const void *)(table + lane_at(offsets, lane)));
}

INLINE power_words load_powers(const word *offsets) {
    const pairs halves = deal(load_two_powers(offsets, 0), load_two_powers(offsets, 1));
    return (power_words){halves.even, halves.odd};
}
