/* The hyperbolic functions and their inverses. */
#include "array/maths/exp.h"
#include "array/maths/log.h"

/* With size = k * log(2) + r, the addition formulas give 2^(k-3) * (a * cosh(r) + b * sinh(r)), where a and b are
 * 4 -+ 4^(1-k) for sinh, and change places for cosh. The factor of 4 keeps 2^(k-3) finite until the result is not. */
INLINE vec sinh_or_cosh(vec size, bool is_sinh) {
    exp_reduction e = reduce_exp(at_most(size, splat((EXPONENT_BIAS + 3) * log_of_two[BASE_E])), BASE_E, 1);
    vec fading =
        (vec)((uvec)mul_add(at_most(e.k, splat(30)), splat(-2), splat(ROUNDER + EXPONENT_BIAS + 2)) << MANTISSA_BITS);
    vec a = is_sinh ? 4 - fading : 4 + fading, b = is_sinh ? 4 + fading : 4 - fading;
    vec z = e.r * e.r, odd = mul_add(e.r * z, POLYNOMIAL(z, sinh_terms), e.r);
    return mul_add(a * z, POLYNOMIAL(z, cosh_terms), mul_add(b, odd, a)) * whole_power(e, -3);
}

static inline vec hyperbolic_sine(vec x) { return flip_sign(sinh_or_cosh(magnitude(x), true), x); }
static inline vec hyperbolic_cosine(vec x) { return sinh_or_cosh(magnitude(x), false); }

static inline vec hyperbolic_tangent(vec x) {
    /* From here on, the result rounds to 1. */
    vec size = at_most(magnitude(x), splat(BY_TYPE(9.3f, 19.5)));
#if TABLE_SIZE == 32
    uvec piece = (uvec)(size + 0.625f) >> (MANTISSA_BITS - 3);
    vec t = size - ENTRY(tanh_pieces[5], piece), sum = ENTRY(tanh_pieces[4], piece);
    UNROLLED for (int k = 3; k >= 0; k--) sum = mul_add(sum, t, ENTRY(tanh_pieces[k], piece));
    return flip_sign(sum, x);
#else
    exp_reduction e = reduce_exp(size + size, BASE_E, 1);
    vec scale = whole_power(e, 0), rise = mul_add(e.r * e.r, POLYNOMIAL(e.r, expm1_terms), e.r);
    vec minus_one = mul_add(scale, rise, scale - 1);
    return flip_sign(minus_one / (minus_one + 2), x);
#endif
}

void KERNEL(sinh)(elem *dst, const elem *x, size_t n) { grouped1(hyperbolic_sine, dst, x, n); }
void KERNEL(cosh)(elem *dst, const elem *x, size_t n) { grouped1(hyperbolic_cosine, dst, x, n); }
void KERNEL(tanh)(elem *dst, const elem *x, size_t n) { grouped1(hyperbolic_tangent, dst, x, n); }

/* log(1 + excess), or log(2 * size) where that is as good and squaring the size may have overflowed. */
INLINE vec area(guard *g, vec size, vec excess) {
    mask huge = less(splat((elem)0x1p60), size);
    return log_of_one_plus(g, choose(huge, size, excess), only_where(huge, splat(1)), BASE_E);
}

static inline vec area_sine(void *g, vec x) {
    vec size = magnitude(x), square = x * x;
    return flip_sign(area(g, size, size + square / (1 + square_root(square + 1))), x);
}

static inline vec area_cosine(void *g, vec x) {
    vec over = at_least(x, splat(0)) - 1;
    return area(g, x, over + square_root(mul_add(over, over, over + over)));
}

static inline vec area_tangent(void *g, vec x) {
    vec size = magnitude(x);
    return flip_sign(log_of_one_plus(g, (size + size) / (1 - size), NO_DOUBLINGS, BASE_E) / 2, x);
}

void KERNEL(asinh)(elem *dst, const elem *x, size_t n) { guarded1(area_sine, dst, x, n); }
void KERNEL(acosh)(elem *dst, const elem *x, size_t n) { guarded1(area_cosine, dst, x, n); }
void KERNEL(atanh)(elem *dst, const elem *x, size_t n) { guarded1(area_tangent, dst, x, n); }
