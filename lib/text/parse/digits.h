/* Digits, read eight at a time with no branch on each. */
#ifndef LANE_TEXT_PARSE_DIGITS_H
#define LANE_TEXT_PARSE_DIGITS_H

#include "text/parse/lanes.h"

INLINE u64 load_word(const char *from, size_t size) {
    u64 loaded = 0;
    memcpy(&loaded, from, size);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(loaded) : loaded;
}

/* These give eight bytes of a text that is not empty, with zeros past its end. */
INLINE u64 first_word(const char *text, size_t size) {
    if (LIKELY(size >= 8)) return load_word(text, 8);
    if (size >= 4) return load_word(text, 4) | load_word(text + size - 4, 4) << 8 * (size - 4);
    return load_word(text, 1) | load_word(text + size / 2, 1) << 8 * (size / 2) |
           load_word(text + size - 1, 1) << 8 * (size - 1);
}

/* The size is at least 8, and at least `at`. */
INLINE u64 later_word(const char *text, size_t size, size_t at) {
    if (LIKELY(size >= at + 8)) return load_word(text + at, 8);
    return load_word(text + size - 8, 8) >> 8 >> 8 * (at + 7 - size);
}

INLINE u64 word_at(const char *text, size_t size, size_t at) {
    return size >= 8 ? later_word(text, size, at) : first_word(text, size) >> 8 * at;
}

INLINE u64 scale_for(size_t digits) {
    static const u32 scales[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    return scales[digits];
}

/* The number before the byte that bit `flag` is the top of. */
INLINE u64 digits_before(u64 digits, unsigned flag) { return eight_digits(digits << 8 << (63 - flag)); }

INLINE u32 four_digits(u32 digits) { return ((digits * (10 << 8 | 1) >> 8) & 0x00FF00FF) * (100 << 16 | 1) >> 16; }

typedef struct {
    u64 wrapped; /* the digits as an integer, modulo 2^64 */
    size_t end;
} digit_run;

INLINE lane_text finish_integer(void *dst, digit_run run, char first, number_type type) {
    if (!fits(run.wrapped, first, type)) return (lane_text){run.end, LANE_OVERFLOW};
    store_number(dst, with_sign(run.wrapped, first), type.width);
    return (lane_text){run.end, LANE_OK};
}

/* Extends `run` by the digits at its end. */
INLINE digit_run extend(digit_run run, const char *text, size_t size) {
    for (;; run.end += 8) {
        const u64 digits = word_at(text, size, run.end) ^ ZEROS, flags = flag_non_digits(digits) & FLAGS;
        if (flags) {
            const unsigned flag = (unsigned)__builtin_ctzll(flags);
            return (digit_run){run.wrapped * scale_for(flag / 8) + digits_before(digits, flag), run.end + flag / 8};
        }
        run.wrapped = run.wrapped * scale_for(8) + eight_digits(digits);
    }
}

#endif
