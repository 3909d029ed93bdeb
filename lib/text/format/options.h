/* Formatting with options: what integers and floats share. */
#ifndef LANE_TEXT_FORMAT_OPTIONS_H
#define LANE_TEXT_FORMAT_OPTIONS_H

#include "text/format/each.h"
#include "text/format/integer.h"

/* These take options that make sense. */
HIDDEN lane_text lane_styled_integer(char *dst, size_t capacity, integer n, const lane_format_options *options);
HIDDEN lane_text lane_styled_float(char *dst, size_t capacity, u64 bits, int type_bits,
                                   const lane_format_options *options);
HIDDEN lane_batch lane_styled_integers(char *dst, size_t capacity, const void *x, size_t n, block_style style,
                                       const lane_format_options *options);
HIDDEN lane_batch lane_styled_floats(char *dst, size_t capacity, const void *x, size_t n, block_style style,
                                     const lane_format_options *options);

INLINE char decimal_mark(const lane_format_options *options) {
    return options->decimal_mark ? options->decimal_mark : '.';
}

INLINE size_t grouped_size(size_t digits, char separator) { return separator ? digits + (digits - 1) / 3 : digits; }

/* Spreads the digits at `out` to their grouped size, and returns their new end. */
INLINE char *group_in_place(char *out, size_t digits, char separator) {
    if (LIKELY(!separator)) return out + digits;
    char *const end = out + grouped_size(digits, separator);
    for (char *from = out + digits, *to = end; to != from; from -= 3, to -= 4) {
        const char group[4] = {separator, from[-3], from[-2], from[-1]};
        memcpy(to - 4, group, sizeof group);
    }
    return end;
}

HIDDEN void lane_put_digits_exactly(char *out, u64 value, int count);

/* Like put_digits_loosely, which it is if there is room to scribble. Returns the end of the digits. */
INLINE char *put_digits(char *out, bool is_roomy, u64 value, int count) {
    if (LIKELY(is_roomy))
        put_digits_loosely(out, value, count);
    else
        lane_put_digits_exactly(out, value, count);
    return out + count;
}

#endif
