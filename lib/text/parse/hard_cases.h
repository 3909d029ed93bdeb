/* The nearest float to any decimal: one of any length, in a tie, subnormal or out of range. */
#ifndef LANE_TEXT_PARSE_HARD_CASES_H
#define LANE_TEXT_PARSE_HARD_CASES_H

#include "text/parse/syntax.h"

/* Any number with this many digits fits in a u64. */
enum { SAFE_DIGITS = 19 };

/* A float's text, without its sign: all its digits as one integer, times 10^exponent. */
typedef struct {
    const char *first; /* the digits start here, with a mark or separators among them */
    size_t count;
    u64 wrapped; /* that integer, modulo 2^64 */
    i64 exponent;
} decimal;

typedef struct {
    u64 bits;
    lane_status status;
} rounded_float;

HIDDEN rounded_float lane_round_decimal(const decimal *number, size_t width);

#endif
