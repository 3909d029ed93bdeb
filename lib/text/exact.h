/* The exact decimal digits of a binary number: formatting at any precision, and parsing's hard cases, rest on them. */
#ifndef LANE_TEXT_EXACT_H
#define LANE_TEXT_EXACT_H

#include "simd/compiler.h"

#include <stdint.h>

/* Enough for any double, and for the point halfway between two. */
enum { MOST_EXACT_DIGITS = 800 };

/* The value is 0.DIGITS times 10^point. The digits are ASCII, and neither the first nor the last is '0'. */
typedef struct {
    int count, point;
    char digits[MOST_EXACT_DIGITS];
} exact_decimal;

/* significand * 2^exponent, for a significand from 1 to 2^54, an exponent from -1075, and a value to 2^1024. */
HIDDEN void lane_exact_decimal(exact_decimal *out, uint64_t significand, int exponent);

/* The same, but it may stop after `wanted` digits or more. Then a final '1' stands for all that it left out. */
HIDDEN void lane_leading_decimal(exact_decimal *out, uint64_t significand, int exponent, int wanted);

#endif
