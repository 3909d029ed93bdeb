#include "array/maths/log.h"

INLINE vec logarithm(vec x, base b) {
#if TABLE_SIZE == 32
    /* No float is near enough to log10(2) to multiply an exponent by, so base 10 starts from base 2. */
    const base first = b == BASE_10 ? BASE_2 : b;
    float_parts parts = plain_parts_of(x);
    uvec index = (uvec)parts.mantissa >> (MANTISSA_BITS - 5);
    vec r = mul_add(parts.mantissa, table_entry(log_inverses[first], index), splat(-1));
    vec coarse = mul_add(parts.exponent, splat(log_of_two[first]), table_entry(log_table[first], index));
    vec slope = POLYNOMIAL(r, log_table_terms[b]);
    if (b != BASE_10) return mul_add(r, slope, coarse);
    return mul_add(coarse, splat(log_of_two_high[b]), mul_add(r, slope, coarse * log_of_two_low[b]));
#else
    float_parts parts = parts_of(x);
    return log_from_parts(parts.mantissa - 1, parts.exponent, b);
#endif
}

static inline vec log_e(vec x) { return logarithm(x, BASE_E); }
static inline vec log_2(vec x) { return logarithm(x, BASE_2); }
static inline vec log_10(vec x) { return logarithm(x, BASE_10); }

void KERNEL(log)(elem *dst, const elem *x, size_t n) { map1(log_e, dst, x, n); }
void KERNEL(log2)(elem *dst, const elem *x, size_t n) { map1(log_2, dst, x, n); }
void KERNEL(log10)(elem *dst, const elem *x, size_t n) { map1(log_10, dst, x, n); }

static inline vec log_e_plus_one(vec x) { return keep_sign(log_of_one_plus(x, NO_DOUBLINGS, BASE_E), x); }
static inline vec log_2_plus_one(vec x) { return keep_sign(log_of_one_plus(x, NO_DOUBLINGS, BASE_2), x); }
static inline vec log_10_plus_one(vec x) { return keep_sign(log_of_one_plus(x, NO_DOUBLINGS, BASE_10), x); }

void KERNEL(log1p)(elem *dst, const elem *x, size_t n) { map1(log_e_plus_one, dst, x, n); }
void KERNEL(log2p1)(elem *dst, const elem *x, size_t n) { map1(log_2_plus_one, dst, x, n); }
void KERNEL(log10p1)(elem *dst, const elem *x, size_t n) { map1(log_10_plus_one, dst, x, n); }
