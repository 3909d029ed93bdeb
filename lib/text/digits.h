/* The decimal digits of one integer. Text is built in integers, whose low byte is the first character. */
#ifndef LANE_TEXT_DIGITS_H
#define LANE_TEXT_DIGITS_H

#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "liblane text needs a little-endian processor"
#endif

#define EIGHT_ZEROS UINT64_C(0x3030303030303030)

/* 10^0 to 10^19. */
extern __attribute__((visibility("hidden"))) const uint64_t lane_small_powers_of_ten[20];

/* "0000" to "0999", and one more that starts with '0'. */
extern __attribute__((visibility("hidden"))) const char lane_digit_triples[1001][4];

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
    uint64_t later[3];
    int groups = 0;
    for (; count > 6; count -= 6, value /= 1000000) later[groups++] = value % 1000000;
    put_word(out, six_digits(value) >> 8 * (7 - count), 8);
    for (out += count; groups > 0; out += 6) put_word(out, six_digits(later[--groups]) >> 8, 8);
}

#endif
