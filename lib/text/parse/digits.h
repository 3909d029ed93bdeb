/* A run of digits, read eight at a time with no branch on each. */
#ifndef LANE_TEXT_PARSE_DIGITS_H
#define LANE_TEXT_PARSE_DIGITS_H

#include "text/parse/lanes.h"

INLINE u64 load_word(const char *from, size_t size) {
    u64 loaded = 0;
    memcpy(&loaded, from, size);
    return as_word(loaded);
}

/* The eight bytes from text[at], with zeros past the end. */
INLINE u64 word_at(const char *text, size_t size, size_t at) {
    const size_t left = size - at;
    if (LIKELY(left >= 8)) return load_word(text + at, 8);
    if (size >= 8) return load_word(text + size - 8, 8) >> 8 >> 8 * (7 - left);
    if (size >= 4) return (load_word(text, 4) | load_word(text + size - 4, 4) << 8 * (size - 4)) >> 8 * at;
    const size_t middle = size / 2, last = size - 1;
    return (load_word(text, 1) | load_word(text + middle, 1) << 8 * middle | load_word(text + last, 1) << 8 * last) >>
           8 * at;
}

typedef struct {
    u64 wrapped; /* the digits as an integer, modulo 2^64 */
    size_t end;
} digit_run;

/* Extends `run` by the digits at its end. `digits` is the word there, less ZEROS. */
INLINE digit_run extend_from(digit_run run, u64 digits, const char *text, size_t size) {
    static const u32 scales[8] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    u64 flags;
    while (!(flags = flag_non_digits(digits) & FLAGS)) {
        run = (digit_run){run.wrapped * 100000000 + eight_digits(digits), run.end + 8};
        digits = word_at(text, size, run.end) ^ ZEROS;
    }
    const unsigned flag = (unsigned)__builtin_ctzll(flags), count = flag / 8;
    return (digit_run){run.wrapped * scales[count] + eight_digits(digits << 8 << (63 - flag)), run.end + count};
}

INLINE digit_run extend(digit_run run, const char *text, size_t size) {
    return extend_from(run, word_at(text, size, run.end) ^ ZEROS, text, size);
}

/* Extends a run of `*count` digits by each separator that has exactly three digits after it. */
INLINE digit_run extend_by_groups(digit_run run, size_t *count, const char *text, size_t size, char separator) {
    if (!separator || *count == 0 || *count > 3) return run;
    while (run.end < size && text[run.end] == separator) {
        const digit_run longer = extend((digit_run){run.wrapped, run.end + 1}, text, size);
        if (longer.end != run.end + 4) break;
        run = longer;
        *count += 3;
    }
    return run;
}

#endif
