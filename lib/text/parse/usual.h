/* Reads a number of the usual kind, with no loop and no call. Any other text, bad or only rare, is left for
 * lane_read_number: these return its length as 0, and write nothing. */
#ifndef LANE_TEXT_PARSE_USUAL_H
#define LANE_TEXT_PARSE_USUAL_H

#include "text/parse/digits.h"
#include "text/parse/nearest.h"

typedef struct {
    u64 value;
    size_t end;      /* 0 if the digits are not usual */
    size_t fraction; /* where it starts, or 0 */
} mantissa;

/* Reads a sign or a digit, then digits and perhaps a mark, which must end within `words` words and fit in 64 bits. */
INLINE mantissa read_mantissa(const char *text, size_t size, int words, char mark) {
    static const u8 sign_to_zero[256] = {['+'] = '+' ^ '0', ['-'] = '-' ^ '0'};
    mantissa m = {0, 0, 0};
    u64 digits = first_word(text, size) ^ ZEROS;
    /* The first byte is judged apart, since the caller may be waiting for the length to find its next number. */
    u64 flags = flag_non_digits(digits) & FLAGS << 8;
    digits ^= sign_to_zero[(u8)text[0]];
    if (UNLIKELY((u8)digits > 9)) return m;

    _Pragma("GCC unroll 3") for (int word = 0; word < words; word++) {
        const size_t at = 8 * (size_t)word;
        if (word > 0) digits = later_word(text, size, at) ^ ZEROS, flags = flag_non_digits(digits) & FLAGS;
        size_t marks = 0;
        if (mark && flags && !m.fraction && (u8)(digits >> (__builtin_ctzll(flags) - 7)) == (u8)(mark ^ '0')) {
            /* The digits before the mark move up over it. */
            m.fraction = at + (unsigned)__builtin_ctzll(flags) / 8 + 1;
            digits ^= (digits ^ digits << 8) & (flags ^ (flags - 1));
            flags &= flags - 1;
            marks = 1;
        }
        if (flags) {
            const unsigned flag = (unsigned)__builtin_ctzll(flags);
            const u64 scale = scale_for(flag / 8 - marks), last = digits_before(digits, flag);
            if (word < 2)
                m.value = m.value * scale + last;
            else if (__builtin_mul_overflow(m.value, scale, &m.value) ||
                     __builtin_add_overflow(m.value, last, &m.value))
                break;
            m.end = at + flag / 8;
            break;
        }
        m.value = m.value * scale_for(8 - marks) + eight_digits(digits);
    }
    return m;
}

/* One digit and then nothing that could belong to it. */
INLINE bool is_lone_digit(const char *text, size_t size, char mark) {
    if (size > 1 && (is_digit(text[1]) || (mark && (text[1] == mark || lower_case(text[1]) == 'e')))) return false;
    return is_digit(text[0]);
}

INLINE size_t read_usual_integer(void *dst, const char *text, size_t size, number_type type) {
    if (size <= 1 || !is_digit(text[1])) {
        if (UNLIKELY(!size || !is_digit(text[0]))) return 0;
        store_number(dst, (u64)(text[0] - '0'), type.width);
        return 1;
    }
    const mantissa m = read_mantissa(text, size, type.width / 4 + 1, 0);
    const bool negative = text[0] == '-';
    if (UNLIKELY(!m.end || !fits(m.value, negative, type))) return 0;
    store_number(dst, with_sign(m.value, negative), type.width);
    return m.end;
}

/* For an integer below 2^24, which no rounding mode can change. */
INLINE u64 small_float(u64 value, size_t width) {
    const union {
        f64 value;
        u64 bits;
    } as_double = {(f64)(i32)value};
    const union {
        f32 value;
        u32 bits;
    } as_float = {(f32)(i32)value};
    return width == sizeof(f64) ? as_double.bits : as_float.bits;
}

INLINE size_t read_usual_float(void *dst, const char *text, size_t size, size_t width, char mark) {
    if (UNLIKELY(!size)) return 0;
    if (is_lone_digit(text, size, mark)) {
        store_number(dst, small_float((u64)(text[0] - '0'), width), width);
        return 1;
    }
    const mantissa m = read_mantissa(text, size, 3, mark);
    size_t end = m.end;
    /* A sign with no digits comes this far. */
    if (UNLIKELY(end <= 2) && (!end || !(is_digit(text[0]) || is_digit(text[end - 1])))) return 0;
    i64 exponent = m.fraction ? (i64)(m.fraction - end) : 0;
    const float_format format = float_format_of(width);
    const u64 sign = (u64)(text[0] == '-') << format.sign_bit;

    if (end < size && lower_case(text[end]) == 'e') {
        if (UNLIKELY(size - end < 2)) return 0;
        const char first = text[end + 1];
        const size_t start = end + 1 + is_sign(first);
        /* Three digits are enough, and a fourth shows in the flags. */
        const u64 digits = word_at(text, size, start) ^ ZEROS;
        const u32 flags = (u32)(flag_non_digits(digits) & FLAGS);
        if (UNLIKELY(!flags || flags & 0x80)) return 0;
        const unsigned flag = (unsigned)__builtin_ctz(flags);
        exponent += (i64)with_sign(four_digits((u32)digits << (39 - flag)), first == '-');
        end = start + flag / 8;
        if (UNLIKELY(exponent < LEAST_POWER || exponent > GREATEST_POWER)) return 0;
    } else if (!m.fraction && end < 8) {
        store_number(dst, small_float(m.value, width) | sign, width);
        return end;
    }

    u64 bits = 0;
    if (LIKELY(m.value)) {
        const estimate nearest = estimate_nearest(m.value, exponent, power_of(exponent), format);
        if (UNLIKELY(nearest.unsure || is_abnormal(nearest.bits, format))) return 0;
        bits = nearest.bits;
    }
    store_number(dst, bits | sign, width);
    return end;
}

INLINE size_t read_usual(void *dst, const char *text, size_t size, number_type type, char mark) {
    return type.is_float ? read_usual_float(dst, text, size, type.width, mark)
                         : read_usual_integer(dst, text, size, type);
}

#endif
