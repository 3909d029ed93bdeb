/* lanes.h, eight at a time. */
#include <immintrin.h>

typedef __mmask8 truth;

INLINE truth less(word a, word b) { return _mm512_cmplt_epi64_mask((__m512i)a, (__m512i)b); }
INLINE truth equal(word a, word b) { return _mm512_cmpeq_epi64_mask((__m512i)a, (__m512i)b); }
INLINE truth but_not(truth a, truth b) { return _kandn_mask8(b, a); }
INLINE unsigned lanes_of(truth t) { return t; }
INLINE word choose(truth t, word yes, word no) { return (word)_mm512_mask_mov_epi64((__m512i)no, t, (__m512i)yes); }

INLINE word multiply_low_halves(word a, word b) { return (word)_mm512_mul_epu32((__m512i)a, (__m512i)b); }
INLINE digit_halves multiply_high(digit_halves a, u16 b) {
    return (digit_halves)_mm512_mulhi_epu16((__m512i)a, _mm512_set1_epi16((i16)b));
}

INLINE word used_bytes(word digits) { return (71 - (word)_mm512_lzcnt_epi64((__m512i)(digits | 1))) >> 3; }

INLINE word widen(const void *from, size_t width, bool is_signed) {
    if (width == 8) return (word)_mm512_loadu_si512(from);
    if (width == 4) {
        const __m256i v = _mm256_loadu_si256(from);
        return (word)(is_signed ? _mm512_cvtepi32_epi64(v) : _mm512_cvtepu32_epi64(v));
    }
    const __m128i v = width == 2 ? _mm_loadu_si128(from) : _mm_loadl_epi64(from);
    if (width == 2) return (word)(is_signed ? _mm512_cvtepi16_epi64(v) : _mm512_cvtepu16_epi64(v));
    return (word)(is_signed ? _mm512_cvtepi8_epi64(v) : _mm512_cvtepu8_epi64(v));
}

INLINE pairs deal(word first, word second) {
    return (pairs){(word)_mm512_unpacklo_epi64((__m512i)first, (__m512i)second),
                   (word)_mm512_unpackhi_epi64((__m512i)first, (__m512i)second)};
}

/* Plain loads beat a gather on Zen 4, and on Intel since the fix for Downfall. */
INLINE power_words load_powers(const word *offsets) {
    __m512i dealt[2] = {0};
    UNROLLED for (int lane = 0; lane < WORD_LANES; lane++) {
        const __m128i power = _mm_load_si128((const void *)((const char *)lane_powers_of_ten + lane_at(offsets, lane)));
        dealt[lane % 2] = lane < 2 ? _mm512_broadcast_i32x4(power)
                                   : _mm512_mask_broadcast_i32x4(dealt[lane % 2], 0xf << lane / 2 * 4, power);
    }
    const pairs halves = deal((word)dealt[0], (word)dealt[1]);
    return (power_words){halves.even, halves.odd};
}

/* sum plus the low or high 52 bits of the product of the low 52 bits of a and b. */
INLINE word add_low_product(word sum, word a, word b) {
    return (word)_mm512_madd52lo_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}
INLINE word add_high_product(word sum, word a, word b) {
    return (word)_mm512_madd52hi_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}
