/* Reads a number of the usual kind from a text that is not empty, with no loop and no call. Any other text, bad or only
 * rare, is left for lane_read_number: these return its length as 0, and write nothing. */
#ifndef LANE_TEXT_PARSE_USUAL_H
#define LANE_TEXT_PARSE_USUAL_H

#include "text/parse/mantissa.h"
#include "text/parse/nearest.h"

INLINE size_t read_usual_integer(void *dst, const char *text, size_t size, number_type type) {
    const mantissa m = read_mantissa(text, size, type.width / 4 + 1, 0);
    const u64 value = with_sign(m.value, text[0]);
    /* Two words cannot reach 2^63, so there the signed value tells, and sooner. */
    const bool is_in_range = type.width < 8 ? value + type.most_negative <= type.most_positive + type.most_negative
                                            : fits(m.value, text[0], type);
    /* A sign with no digits comes this far. */
    if (UNLIKELY(!m.is_usual || !is_in_range) || (UNLIKELY(m.end == 1) && !is_digit(text[0]))) return 0;
    store_number(dst, value, type.width);
    return m.end;
}

INLINE size_t read_usual_float(void *dst, const char *text, size_t size, size_t width, char mark) {
    if (!mark) __builtin_unreachable();
    const mantissa m = read_mantissa(text, size, 3, mark);
    size_t end = m.end;
    if (UNLIKELY(!m.is_usual) || (UNLIKELY(end <= 2) && !is_digit(text[0]) && !is_digit(text[end - 1]))) return 0;
    i64 exponent = -(i64)m.places;
    const float_format format = float_format_of(width);
    const u64 sign = sign_bit_for(text[0], format);

    if (end < size && lower_case(text[end]) == 'e') {
        if (UNLIKELY(size - end < 2 || size < 4)) return 0;
        const char first = text[end + 1];
        const size_t start = end + 1 + is_sign(first);
        /* Three digits are enough, and a fourth shows in the flags. */
        const u64 digits =
            (start + 4 <= size ? load_word(text + start, 4) : load_word(text + size - 4, 4) >> 8 * (start + 4 - size)) ^
            ZEROS;
        const u32 flags = (u32)(flag_non_digits(digits) & FLAGS);
        if (UNLIKELY(!flags || flags & 0x80)) return 0;
        const unsigned flag = (unsigned)__builtin_ctz(flags);
        exponent += (i64)with_sign(four_digits((u32)digits << (39 - flag)), first);
        end = start + flag / 8;
        if (UNLIKELY(exponent < LEAST_POWER || exponent > GREATEST_POWER)) return 0;
    } else if (!m.places && end < 8) {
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
