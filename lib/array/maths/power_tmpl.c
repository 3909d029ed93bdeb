/* Powers and roots. */
#include "array/maths/exp.h"

/* log(x) with about ten bits to spare, which is what the largest power multiplies its error by. It is the series of
 * log.h, with its first two terms kept long. */
INLINE long_number long_log(guard *g, vec x) {
    float_parts parts = parts_of(g, x);
    vec f = parts.mantissa - 1;
    long_number below = long_sum(splat(1), parts.mantissa);
    vec inverse = 1 / below.high, s = f * inverse, s_low = mul_add(-s, below.low, fused(-s, below.high, f)) * inverse;
    long_number z = long_product(s, s), cube = long_product(z.high, s);
    long_number third = long_product(cube.high, splat(two_thirds));

    vec small = mul_add(mul_add(z.low, s, cube.low), splat(two_thirds), third.low);
    small = mul_add(s_low + s_low, mul_add(z.high, z.high, z.high) + 1, small);
    small = mul_add(cube.high, mul_add(z.high, POLYNOMIAL(z.high, long_log_terms), splat(two_thirds_low)), small);
    long_number first = long_sum(parts.exponent * log_of_two_high[BASE_E], s + s);
    long_number second = long_sum(first.high, third.high);
    return long_sum(second.high,
                    mul_add(parts.exponent, splat(log_of_two_low[BASE_E]), first.low + second.low) + small);
}

/* e^(y * logarithm + extra) */
INLINE vec exp_of_product(guard *g, vec y, long_number logarithm, vec extra) {
    long_number product = long_product(y, logarithm.high);
    exp_reduction e = reduce_exp(product.high, BASE_E, TABLE_SIZE);
    e.r += mul_add(y, logarithm.low, product.low + extra);
    return finish_exp(g, e, POLYNOMIAL(e.r, exp_terms[BASE_E]));
}
#define NO_EXTRA splat((elem)-0.0)

/* Mends `power`, which is |x|^y where both are finite and x is not 0. `parity` is 0 for an even y and 1 for an odd one.
 * Any other value makes the power of a negative number NaN. */
static __attribute__((noinline)) vec lane_mend_power(vec power, vec x, vec y, vec parity) {
    const vec zero = splat(0), one = splat(1), infinity = splat(INFINITY), size = magnitude(x);
    vec growth = (size - 1) * y;
    mask extreme = equal(size, zero) | equal(size, infinity) | equal(magnitude(y), infinity);
    power = choose(extreme, choose(less(growth, zero), zero, growth * infinity), power);
    power = choose(equal(y, zero) | equal(x, one) | (equal(size, one) & extreme), one, power);
    vec of_negative = choose(equal(parity, zero) | equal(parity, one) | extreme, power, splat(NAN));
    return choose(equal(parity, one), flip_sign(power, x), choose(less(x, zero), of_negative, power));
}

INLINE vec power_from_log(guard *g, vec x, long_number logarithm, vec y) {
    vec power = exp_of_product(g, y, logarithm, NO_EXTRA);
    if (is_positive_normal(g, x) && is_positive_normal(g, magnitude(y) + 1)) return power;
    return lane_mend_power(power, x, y, magnitude(beyond_even(magnitude(y))));
}

INLINE vec power(void *g, vec x, vec y) { return power_from_log(g, x, long_log(g, magnitude(x)), y); }

void KERNEL(pow)(elem *dst, const elem *x, const elem *y, size_t n) { guarded2(power, dst, x, y, n); }
void KERNEL(pow_scalar)(elem *dst, const elem *x, elem y, size_t n) { guarded2(power, dst, x, y, n); }

static inline vec power_of_scalar(void *g, vec x, vec y) {
    return power_from_log(g, x, *(const long_number *)constants_of(g), y);
}

void KERNEL(pow_scalar_base)(elem *dst, elem x, const elem *y, size_t n) {
    long_number logarithm = long_log(&(guard){0}, magnitude(splat(x)));
    guarded2_with(power_of_scalar, &logarithm, dst, x, y, n);
}

typedef struct {
    long_number inverse;
    vec parity;
} root_degree;

static inline vec nth_root(void *g, vec x) {
    const root_degree *degree = constants_of(g);
    long_number logarithm = long_log(g, magnitude(x));
    vec y = degree->inverse.high, power = exp_of_product(g, y, logarithm, degree->inverse.low * logarithm.high);
    if (is_positive_normal(g, x)) return power;
    /* Unlike powers, an even root of -infinity and the 0th root of 1 are NaN. */
    mask undefined = (less(x, splat(0)) & equal(degree->parity, splat(0))) | unordered(y, y);
    return choose(undefined, splat(NAN), lane_mend_power(power, x, y, degree->parity));
}

void KERNEL(root_n)(elem *dst, const elem *x, int degree, size_t n) {
    f64 inverse = degree ? 1.0 / degree : NAN;
    elem high = (elem)inverse, low = (elem)(FUSED_F64(-(f64)high, degree, 1) * inverse);
    root_degree context = {{splat(high), splat(low)}, splat((elem)(degree & 1))};
    guarded1_with(nth_root, &context, dst, x, n);
}
