/* For mantissa.h: all the digits in one vector. */
#ifndef LANE_TEXT_PARSE_MANTISSA_X86_H
#define LANE_TEXT_PARSE_MANTISSA_X86_H

#include "simd/intrinsics_x86.h"

/* A compiler that can see such a constant builds it in a general register, at three times the cost of a load. */
INLINE const void *unseen(const void *constant) {
    __asm__("" : "+r"(constant));
    return constant;
}

#define FOUR_TIMES(word)                                                                                               \
    { word, word, word, word }
typedef struct {
    _Alignas(32) u64 to_least[4], most_allowed[4], zero[4], tens[4], hundreds[4], myriads[4], eight_places[4];
} repeated_words;

/* Adding to_least makes '0' the least signed byte, so one comparison finds the other bytes. It passes the first. */
#define NINES EACH_BYTE(0x80 + 9)
static const repeated_words repeated = {
    .to_least = FOUR_TIMES(EACH_BYTE(0x80 - '0')),
    .most_allowed = {NINES << 8 | INT8_MAX, NINES, NINES, NINES},
    .zero = FOUR_TIMES(ZEROS),
    .tens = FOUR_TIMES(0x010A010A010A010A),
    .hundreds = FOUR_TIMES(0x0001006400010064),
    .myriads = FOUR_TIMES(0x0001271000012710),
    .eight_places = FOUR_TIMES(100000000),
};
#define REPEATED_128(name) _mm_load_si128((const void *)((const repeated_words *)unseen(&repeated))->name)
#define REPEATED_256(name) _mm256_load_si256((const void *)((const repeated_words *)unseen(&repeated))->name)

/* The integer in the bytes before `end`. */
INLINE mantissa short_integer(__m128i bytes, size_t end) {
    static const u8 to_the_right[32] = {128, 128, 128, 128, 128, 128, 128, 128, 128, 128, 128, 128, 128, 128, 128, 128,
                                        0,   1,   2,   3,   4,   5,   6,   7,   8,   9,   10,  11,  12,  13,  14,  15};
    /* The subtraction saturates, so a sign becomes a zero. */
    const __m128i digits = _mm_subs_epu8(bytes, REPEATED_128(zero));
    const __m128i aligned = _mm_shuffle_epi8(digits, _mm_loadu_si128((const void *)(to_the_right + end)));
    const __m128i fours = _mm_madd_epi16(_mm_maddubs_epi16(aligned, REPEATED_128(tens)), REPEATED_128(hundreds));
    const u64 eights = (u64)_mm_cvtsi128_si64(_mm_madd_epi16(_mm_packus_epi32(fours, fours), REPEATED_128(myriads)));
    return (mantissa){true, (u32)eights * scale_for(8) + (eights >> 32), end, 0};
}

INLINE bool starts_well(const char *text) { return kind_of(text[0]) & (KIND_DIGIT | KIND_SIGN); }

INLINE __m128i load_up_to_16(const char *text, size_t size) {
    if (size >= 16) return _mm_loadu_si128((const void *)text);
#ifdef __AVX512VBMI2__
    return _mm_maskz_loadu_epi8((__mmask16)_bzhi_u32(~0u, (unsigned)size), text);
#else
    if (size < 8) return _mm_cvtsi64_si128((i64)first_word(text, size));
    return _mm_set_epi64x((i64)later_word(text, size, 8), (i64)load_word(text, 8));
#endif
}

INLINE mantissa read_16_bytes(const char *text, size_t size) {
    if (UNLIKELY(!starts_well(text))) return UNUSUAL;
    const __m128i bytes = load_up_to_16(text, size);
    const __m128i others = _mm_cmpgt_epi8(_mm_add_epi8(bytes, REPEATED_128(to_least)), REPEATED_128(most_allowed));
    const u64 stops = (u32)_mm_movemask_epi8(others);
    return LIKELY(stops) ? short_integer(bytes, _tzcnt_u64(stops)) : UNUSUAL;
}

#ifdef __AVX512VBMI2__
INLINE mantissa read_32_bytes(const char *text, size_t size, char mark) {
    if (UNLIKELY(!starts_well(text))) return UNUSUAL;
    const __m256i bytes = size >= 32 ? _mm256_loadu_si256((const void *)text)
                                     : _mm256_maskz_loadu_epi8(_bzhi_u32(~0u, (unsigned)size), text);
    const __m256i others =
        _mm256_cmpgt_epi8(_mm256_add_epi8(bytes, REPEATED_256(to_least)), REPEATED_256(most_allowed));
    u32 stops = (u32)_mm256_movemask_epi8(others), point = 0;
    if (mark) point = _blsi_u32(stops) & (u32)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(mark)));
    if (mark && !point && (u8)stops) return short_integer(_mm256_castsi256_si128(bytes), _tzcnt_u32(stops));
    stops ^= point;
    if (UNLIKELY(!stops)) return UNUSUAL;
    mantissa m = {true, 0, _tzcnt_u32(stops), 0};

    const u32 kept = _bzhi_u32(~point, (unsigned)m.end);
    m.places = (size_t)_mm_popcnt_u32(kept & -point);
    __m256i digits = _mm256_subs_epu8(bytes, REPEATED_256(zero));
    if (mark) digits = _mm256_mask_compress_epi8(digits, kept, digits);
    digits = _mm256_maskz_expand_epi8(~(~0u >> (mark ? (size_t)_mm_popcnt_u32(kept) : m.end)), digits);

    const __m256i fours = _mm256_madd_epi16(_mm256_maddubs_epi16(digits, REPEATED_256(tens)), REPEATED_256(hundreds));
    const __m128i eights = _mm_madd_epi16(_mm256_cvtepi32_epi16(fours), REPEATED_128(myriads));
    const __m128i sixteens =
        _mm_add_epi64(_mm_mul_epu32(eights, REPEATED_128(eight_places)), _mm_srli_epi64(eights, 32));
    if (UNLIKELY(__builtin_mul_overflow((u64)_mm_cvtsi128_si64(sixteens), scale_for(8) * scale_for(8), &m.value) ||
                 __builtin_add_overflow(m.value, (u64)_mm_extract_epi64(sixteens, 1), &m.value)))
        return UNUSUAL;
    return m;
}

#endif

#endif
