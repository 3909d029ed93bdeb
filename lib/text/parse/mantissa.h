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

/* Each way of reading judges the first byte apart, since a caller may be waiting for the length to find its next
 * number. The mark is 0 if there can be none. */
#ifdef __AVX2__
#include "text/parse/mantissa_x86.h"
#endif

INLINE mantissa read_by_words(const char *text, size_t size, int words, char mark) {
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

/* Allows for at least `words` times 8 bytes, less one. */
INLINE mantissa read_mantissa(const char *text, size_t size, int words, char mark) {
#ifdef __AVX2__
    if (words <= 2) return read_16_bytes(text, size);
#endif
#ifdef __AVX512VBMI2__
    return read_32_bytes(text, size, mark);
#else
    return read_by_words(text, size, words, mark);
#endif
}

#endif
