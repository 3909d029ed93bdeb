/* Numbers to decimal digits in every lane. A digit is a byte from 0 to 9, and the first is the lowest. */
#ifndef LANE_TEXT_FORMAT_DIGIT_LANES_H
#define LANE_TEXT_FORMAT_DIGIT_LANES_H

#include "text/format/lanes.h"

/* Keeps gcc from turning one multiplication into four shifts and adds. */
INLINE digit_halves opaque(u16 value) {
    digit_halves v = (digit_halves){0} + value;
#ifdef __SSE2__
    __asm__("" : "+v"(v));
#endif
    return v;
}

/* Of each 16 bits, which are below 100. */
INLINE word two_digits(word v) {
    return (word)(((digit_halves)v << 8) - multiply_high((digit_halves)v, 6554) * opaque(10 * 256 - 1));
}

/* Of each 32 bits, which are below 10^4. */
INLINE word four_digits(word v) {
    const digit_halves hundreds = multiply_high((digit_halves)v, 5243) >> 3;
    return two_digits((word)hundreds | (word)((digit_halves)v - hundreds * opaque(100)) << 16);
}

/* Of each 64 bits, which are below 10^8. */
INLINE word eight_digits(word v) {
    const word upper = multiply(v, 109951163) >> 40;
    return four_digits(upper | (v - multiply(upper, 10000)) << 32);
}

typedef struct {
    word quotient, remainder;
} division;

/* Makes good a quotient that may be one too small. */
INLINE division settle(word quotient, word remainder, u64 divisor) {
    const truth is_short = less(all(divisor - 1), remainder);
    return (division){choose(is_short, quotient + 1, quotient), choose(is_short, remainder - divisor, remainder)};
}

/* For v below 10^16. Vectors multiply 32 bits, so they estimate from v's top 32. */
INLINE division divide_by_1e8(word v) {
    const word quotient = multiply(v >> 22, 2882303761) >> 36;
    return settle(quotient, v - multiply(quotient, 100000000), 100000000);
}

#endif
