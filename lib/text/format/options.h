/* Formatting with options: what integers and floats share. */
#ifndef LANE_TEXT_FORMAT_OPTIONS_H
#define LANE_TEXT_FORMAT_OPTIONS_H

#include "text/format/integer.h"

/* These take options that make sense. */
HIDDEN lane_text lane_styled_integer(char *dst, size_t capacity, integer n, const lane_format_options *options);
HIDDEN lane_text lane_styled_float(char *dst, size_t capacity, u64 bits, int type_bits,
                                   const lane_format_options *options);

INLINE char decimal_mark(const lane_format_options *options) {
    return options->decimal_mark ? options->decimal_mark : '.';
}

INLINE size_t grouped_size(size_t digits, char separator) { return separator ? digits + (digits - 1) / 3 : digits; }

/* Spreads the digits at `out` to their grouped size, and returns their new end. */
INLINE char *group_in_place(char *out, size_t digits, char separator) {
    char *const end = out + grouped_size(digits, separator);
    for (char *from = out + digits, *to = end; to != from; from -= 3, to -= 4) {
        const char group[4] = {separator, from[-3], from[-2], from[-1]};
        memcpy(to - 4, group, sizeof group);
    }
    return end;
}

/* Like put_digits_loosely, but it touches nothing from `limit` on. Returns the end of the digits. */
INLINE char *put_digits(char *out, const char *limit, u64 value, int count) {
    char spare[MOST_PADDED_DIGITS + DIGITS_SLACK];
    char *const to = LIKELY(limit - out >= count + DIGITS_SLACK) ? out : spare;
    put_digits_loosely(to, value, count);
    if (UNLIKELY(to == spare)) memcpy(out, spare, (size_t)count);
    return out + count;
}

/* How far to scribble, for text of `size` bytes that fits. A capacity may be as large as SIZE_MAX. */
INLINE const char *limit_of(const char *dst, size_t capacity, size_t size) {
    return dst + (capacity - size < DIGITS_SLACK ? capacity : size + DIGITS_SLACK);
}

#endif
