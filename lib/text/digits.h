/* The decimal digits of one integer. Text is built in integers, whose low byte is the first character. */
#ifndef LANE_TEXT_DIGITS_H
#define LANE_TEXT_DIGITS_H

#include "simd/compiler.h"

#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "liblane text needs a little-endian processor"
#endif

#define EIGHT_ZEROS UINT64_C(0x3030303030303030)

/* 10^0 to 10^19. */
extern HIDDEN const uint64_t lane_small_powers_of_ten[20];

/* "0000" to "0999", and one more that starts with '0'. */
extern HIDDEN const char lane_digit_triples[1001][4];

static inline void put_word(char *to, uint64_t text, size_t size) { memcpy(to, &text, size); }

/* Zero has one. 1233 / 4096 is log10(2). */
static inline int digit_count(uint64_t value) {
    const int at_least = (64 - __builtin_clzll(value | 1)) * 1233 >> 12;
    return at_least + ((value | 1) >= lane_small_powers_of_ten[at_least]);
}

/* Three digits, and a '0' after them. */
static inline const char *triple_digits(uint64_t value) { return (const char *)lane_digit_triples + 4 * value + 1; }

/* For a value below 10^6. */
static inline uint64_t thousands_of(uint64_t value) { return value * 4294968 >> 32; }

/* '0', the six digits of a value below 10^6, and '0'. */
static inline uint64_t six_digits(uint64_t value) {
    const uint64_t thousands = thousands_of(value);
    uint32_t first, second;
    memcpy(&first, triple_digits(thousands) - 1, 4);
    memcpy(&second, triple_digits(value - 1000 * thousands), 4);
    return first | (uint64_t)second << 32;
}

/* Writes a value below 10^count as `count` digits, from 1 to 24, and scribbles on up to DIGITS_SLACK bytes more. */
enum { MOST_PADDED_DIGITS = 24, DIGITS_SLACK = 7 };
static inline void put_digits_loosely(char *out, uint64_t value, int count) {
    const int lead = count - 6 * ((count > 6) + (count > 12) + (count > 18));
    if (count <= 6) {
        put_word(out, six_digits(value) >> 8 * (7 - count), 8);
        return;
    }
    const uint64_t million = 1000000, millions = value / million;
    if (count <= 12) {
        put_word(out, six_digits(millions) >> 8 * (7 - lead), 8);
    } else {
        const uint64_t trillions = value / (million * million),
                       first = count > 18 ? (uint32_t)trillions / (uint32_t)million : trillions;
        put_word(out, six_digits(first) >> 8 * (7 - lead), 8);
        if (count > 18) put_word(out + lead, six_digits(trillions - first * million) >> 8, 8);
        put_word(out + count - 12, six_digits(millions - trillions * million) >> 8, 8);
    }
    put_word(out + count - 6, six_digits(value - millions * million) >> 8, 8);
}

#endif
