/* The exponentials, and sigmoid. */
#include "array/maths/exp.h"

static inline vec exp_e(void *g, vec x) { return exponential(g, x, BASE_E); }
static inline vec exp_2(void *g, vec x) { return exponential(g, x, BASE_2); }
static inline vec exp_10(void *g, vec x) { return exponential(g, x, BASE_10); }

void KERNEL(exp)(elem *dst, const elem *x, size_t n) { guarded1(exp_e, dst, x, n); }
void KERNEL(exp2)(elem *dst, const elem *x, size_t n) { guarded1(exp_2, dst, x, n); }
void KERNEL(exp10)(elem *dst, const elem *x, size_t n) { guarded1(exp_10, dst, x, n); }

/* 2^k * (1 - 2^-k + head + tail), where head + tail = base^r - 1. What cancels does so before the tail is added. */
INLINE vec exponential_minus_one(vec x, base b) {
    vec lowest = splat(-(MANTISSA_BITS + 4) * log_of_two[b]), highest = splat((EXPONENT_BIAS + 2) * log_of_two[b]);
    exp_reduction e = reduce_exp(at_least(at_most(x, highest), lowest), b, 1);
    vec head = e.near, tail = e.k * (-log_of_two_low[b] * ln_of_base[b]), r = e.r;
    if (b != BASE_E) {
        long_number natural = long_product(e.near, splat(ln_of_base[b]));
        head = natural.high;
        tail = mul_add(e.near, splat(ln_of_base_low[b]), b == BASE_2 ? natural.low : natural.low + tail);
        r = head + tail;
    }
    tail = mul_add(r * r, POLYNOMIAL(r, expm1_terms), tail);
    vec offset = 1 - power_of_two(-at_most(e.k, splat(60)));
    vec sum = offset + head + tail;
    /* Without an instruction that scales, 2^k itself could overflow. */
    return keep_sign(VECTOR_BYTES == 64 ? times_power_of_two(sum, e.k) : 4 * sum * whole_power(e, -2), x);
}

static inline vec exp_e_minus_one(vec x) { return exponential_minus_one(x, BASE_E); }
static inline vec exp_2_minus_one(vec x) { return exponential_minus_one(x, BASE_2); }
static inline vec exp_10_minus_one(vec x) { return exponential_minus_one(x, BASE_10); }

void KERNEL(expm1)(elem *dst, const elem *x, size_t n) { grouped1(exp_e_minus_one, dst, x, n); }
void KERNEL(exp2m1)(elem *dst, const elem *x, size_t n) { grouped1(exp_2_minus_one, dst, x, n); }
void KERNEL(exp10m1)(elem *dst, const elem *x, size_t n) { grouped1(exp_10_minus_one, dst, x, n); }

/* Both sides of the fraction are scaled down, so that e^-x stays finite while the result passes through the subnormals.
 */
static inline vec sigmoid(vec x) {
    const elem one = (elem)0x1p-60, saturated = BY_TYPE(20, 40);
    x = at_most(at_least(x, splat(VANISHING_POWER)), splat(saturated));
#if TABLE_SIZE > 1 && ELEM_BITS == 32
    /* The cubic is 6 * e^-r, whose first step needs no multiplier. */
    exp_reduction e = reduce_signed_exp(x, -1, BASE_E, LANES);
    vec cubic = mul_add(-mul_add(e.r - sigmoid_square_term, e.r, splat(6)), e.r, splat(6));
    return 6 * one / mul_add(scaled_entry(sigmoid_table, LANES, one, e.k, e.k_bits), cubic, splat(6 * one));
#else
    exp_reduction e = reduce_exp(-x, BASE_E, TABLE_SIZE);
    vec scale = scaled_entry(exp_table, TABLE_SIZE, one, e.k, e.k_bits),
        rise = e.r * POLYNOMIAL(e.r, exp_terms[BASE_E]);
    return one / (scale + mul_add(scale, rise, splat(one)));
#endif
}

void KERNEL(sigmoid)(elem *dst, const elem *x, size_t n) { grouped1(sigmoid, dst, x, n); }
