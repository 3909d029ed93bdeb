/* Logarithms: log(m * 2^e) = e * log(2) + 2 * atanh(s), where s = (m - 1) / (m + 1). */
#ifndef LANE_ARRAY_MATHS_LOG_H
#define LANE_ARRAY_MATHS_LOG_H

#include "array/maths/common.h"

/* log((1 + f) * 2^e). Since 2s = f - s * f, the division's error reaches only a small term. */
INLINE vec log_from_parts(vec f, vec e, base b) {
    vec s = f / (f + 2), z = s * s, shortfall = mul_add(z, POLYNOMIAL(z, log_terms), -f);
    if (b == BASE_2) {
        /* The exponent joins the head alone, since just below 3/4 they cancel. */
        long_number head = long_product(f, splat(log_of_e[b]));
        return e + head.high + mul_add(s * log_of_e[b], shortfall, mul_add(f, splat(log_of_e_low[b]), head.low));
    }
    vec sum = b == BASE_E ? mul_add(s, shortfall, f)
                          : fused(f, splat(log_of_e[b]), mul_add(s * log_of_e[b], shortfall, f * log_of_e_low[b]));
    return mul_add(e, splat(log_of_two_high[b]), mul_add(e, splat(log_of_two_low[b]), sum));
}

/* log((1 + x) * 2^doublings). What rounding took from 1 + x is put back into its mantissa. */
INLINE vec log_of_one_plus(guard *g, vec x, vec doublings, base b) {
    vec sum = x + 1;
    float_parts parts = parts_of(g, sum);
    /* The limit only replaces the NaN that comes of the very largest numbers. */
    vec lost = smaller(times_normal_power(x - (sum - 1), -parts.exponent), splat(BY_TYPE(0x1p-23f, 0x1p-52)));
    return log_from_parts(parts.mantissa - 1 + lost, parts.exponent + doublings, b);
}

/* Adding this is no instruction at all. */
#define NO_DOUBLINGS splat((elem)-0.0)

#endif
