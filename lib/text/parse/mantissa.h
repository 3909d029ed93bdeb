/* The start of a usual number: a sign or a digit, then digits and perhaps a decimal mark. */
#ifndef LANE_TEXT_PARSE_MANTISSA_H
#define LANE_TEXT_PARSE_MANTISSA_H

#include "text/parse/digits.h"

typedef struct {
    bool is_usual; /* if not, it starts badly, is longer than was allowed for, or exceeds 64 bits */
    u64 value;
    size_t end;
    size_t places; /* digits after the mark */
} mantissa;

#define UNUSUAL ((mantissa){false, 0, 0, 0})

/* read_mantissa allows for at least `words` times 8 bytes, less one. The mark is 0 if there can be none.
 *
 * Both versions judge the first byte apart, since a caller may be waiting for the length to find its next number. */

#ifdef __AVX512VBMI2__
#include <immintrin.h>

/* A compiler that can see such a constant builds it in a general register, at three times the cost of a load. */
INLINE const void *unseen(const void *constant) {
    __asm__("" : "+r"(constant));
    return constant;
}

#define FOUR_TIMES(word)                                                                                               \
    { word, word, word, word }
typedef struct {
    _Alignas(32) u64 to_least[4], nine[4], zero[4], tens[4], hundreds[4], myriads[4], eight_places[4];
} repeated_words;
static const repeated_words repeated = {FOUR_TIMES(EACH_BYTE(0x80 - '0')),
                                        FOUR_TIMES(EACH_BYTE(0x80 + 9)),
                                        FOUR_TIMES(ZEROS),
                                        FOUR_TIMES(0x010A010A010A010A),
                                        FOUR_TIMES(0x0001006400010064),
                                        FOUR_TIMES(0x0001271000012710),
                                        FOUR_TIMES(100000000)};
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

INLINE mantissa read_short_mantissa(const char *text, size_t size) {
    const __m128i bytes = size >= 16 ? _mm_loadu_si128((const void *)text)
                                     : _mm_maskz_loadu_epi8((__mmask16)_bzhi_u32(~0u, (unsigned)size), text);
    const __m128i others = _mm_cmpgt_epi8(_mm_add_epi8(bytes, REPEATED_128(to_least)), REPEATED_128(nine));
    const u64 stops = (u32)_mm_movemask_epi8(others) & ~1u;
    return LIKELY(stops) ? short_integer(bytes, _tzcnt_u64(stops)) : UNUSUAL;
}

INLINE mantissa read_mantissa(const char *text, size_t size, int words, char mark) {
    if (UNLIKELY(!(kind_of(text[0]) & (KIND_DIGIT | KIND_SIGN)))) return UNUSUAL;
    if (words <= 2) return read_short_mantissa(text, size);
    const __m256i bytes = size >= 32 ? _mm256_loadu_si256((const void *)text)
                                     : _mm256_maskz_loadu_epi8(_bzhi_u32(~0u, (unsigned)size), text);
    const __m256i others = _mm256_cmpgt_epi8(_mm256_add_epi8(bytes, REPEATED_256(to_least)), REPEATED_256(nine));
    u32 stops = (u32)_mm256_movemask_epi8(others) & ~1u, point = 0;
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

#else

INLINE mantissa read_mantissa(const char *text, size_t size, int words, char mark) {
    static const u8 sign_to_zero[256] = {['+'] = '+' ^ '0', ['-'] = '-' ^ '0'};
    u64 digits = first_word(text, size) ^ ZEROS, flags = flag_non_digits(digits) & FLAGS << 8, value = 0;
    digits ^= sign_to_zero[(u8)text[0]];
    if (UNLIKELY((u8)digits > 9)) return UNUSUAL;

    size_t fraction = 0;
    _Pragma("GCC unroll 3") for (int word = 0; word < words; word++) {
        const size_t at = 8 * (size_t)word;
        if (word > 0) digits = later_word(text, size, at) ^ ZEROS, flags = flag_non_digits(digits) & FLAGS;
        size_t marks = 0;
        if (mark && flags && !fraction && (u8)(digits >> (__builtin_ctzll(flags) - 7)) == (u8)(mark ^ '0')) {
            /* The digits before the mark move up over it. */
            fraction = at + (unsigned)__builtin_ctzll(flags) / 8 + 1;
            digits ^= (digits ^ digits << 8) & (flags ^ (flags - 1));
            flags &= flags - 1;
            marks = 1;
        }
        if (flags) {
            const unsigned flag = (unsigned)__builtin_ctzll(flags);
            const u64 scale = scale_for(flag / 8 - marks), last = digits_before(digits, flag);
            if (word < 2)
                value = value * scale + last;
            else if (__builtin_mul_overflow(value, scale, &value) || __builtin_add_overflow(value, last, &value))
                break;
            const size_t end = at + flag / 8;
            return (mantissa){true, value, end, fraction ? end - fraction : 0};
        }
        value = value * scale_for(8 - marks) + eight_digits(digits);
    }
    return UNUSUAL;
}

#endif

#endif
