/* From digits and a power of ten to the nearest float, by the method of Eisel and Lemire. It is all in integers, so the
 * caller's rounding mode cannot matter. */
#ifndef LANE_TEXT_PARSE_NEAREST_H
#define LANE_TEXT_PARSE_NEAREST_H

#include "text/parse/lanes.h"

/* floor(log2(10^exponent)), for any exponent in the table of powers. The offset keeps the product positive. */
INLINE vec binary_exponent(vec exponent) {
    enum { LOG2_TEN = 217706, SCALE = 16, OFFSET = 2048 };
    return ((multiply_small(exponent - LEAST_POWER, LOG2_TEN) + (LEAST_POWER * LOG2_TEN + (OFFSET << SCALE))) >>
            SCALE) -
           OFFSET;
}

typedef struct {
    vec bits;           /* right only if they are a normal number's */
    mask unsure;        /* too near the middle of two floats to tell: 1 double in 256, and hardly any float */
    mask unsure_if_cut; /* a middle may lie between this and the value for digits + 1 */
} estimate;

/* digits * 10^exponent, where digits is not 0, and `power` is the first 64 bits of 10^exponent. */
INLINE estimate estimate_nearest(vec digits, vec exponent, vec power, float_format format) {
    const vec spare = leading_zeros(digits), product = rough_high_product(digits << spare, power);
    const vec carry = product >> 63;

    /* The leading bit is now bit 62, and the true value is above this by less than 4. */
    const int dropped = 62 - format.fraction_bits;
    const u64 unit = (u64)1 << dropped;
    const vec rounded = (product >> carry) + unit / 2;

    /* The significand's leading bit adds the last 1 to the exponent field. */
    const vec field = binary_exponent(exponent) + (62 + format.bias) - spare + carry;
    return (estimate){(field << format.fraction_bits) + (rounded >> dropped),
                      equal((rounded + 3) & (unit - 4), splat(0)),
                      less(~rounded & (unit - 1), (splat(1) << spare) + 3)};
}

/* Whether an estimate is subnormal or infinite, or has left the format altogether. */
INLINE mask is_abnormal(vec bits, float_format format) {
    const u64 least_normal = (u64)1 << format.fraction_bits;
    return less(splat(infinity_of(format) - least_normal - 1), bits - least_normal);
}

#endif
