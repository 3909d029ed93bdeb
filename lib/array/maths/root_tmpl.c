/* Cube roots and hypotenuses. */
#include "array/maths/common.h"

/* With y near w^(-1/3), the root is w * y^2 * (1 - miss)^(-2/3), where miss = 1 - w * y^3. */
static inline vec cube_root(void *context, vec x) {
    guard *g = context;
    float_parts parts = parts_of(g, magnitude(x));
    vec third = mul_add(parts.exponent, splat((elem)1 / 3), splat(ROUNDER)) - ROUNDER;
    vec left = mul_add(third, splat(-3), parts.exponent), w = times_normal_power(parts.mantissa, left);
    vec y = POLYNOMIAL(parts.mantissa, inverse_cbrt_terms) * POLYNOMIAL(left, inverse_cbrt_of_two);
    vec rough = w * y * y, miss = mul_add(-rough, y, splat(1));
    vec root = flip_sign(times_normal_power(mul_add(rough * miss, POLYNOMIAL(miss, cbrt_correction), rough), third), x);
    /* Zeros and infinities have no finite exponent. Where parts_of asks the guard, a hasty one has none of those. */
    return VECTOR_BYTES < 64 && g->hasty ? root : choose(unordered(left, left), x, root);
}

void KERNEL(cbrt)(elem *dst, const elem *x, size_t n) { guarded1(cube_root, dst, x, n); }

static inline vec hypotenuse(void *g, vec x, vec y) {
    const elem least = BY_TYPE(0x1p-90f, 0x1p-900), most = BY_TYPE(0x1p126f, 0x1p1022);
    vec squares = mul_add(x, x, y * y);
    if (is_between(g, squares, least, most)) return normal_root(squares);

    const vec infinity = splat(INFINITY), up = splat(BY_TYPE(0x1p100f, 0x1p600)), down = splat(BY_TYPE(0x1p-70f, 0x1p-600));
    mask tiny = less(squares, splat(least)), usual = less(squares, splat(most)) & invert(tiny);
    vec scale = choose(tiny, up, down), a = x * scale, b = y * scale;
    mask endless = equal(magnitude(x), infinity) | equal(magnitude(y), infinity);
    return choose(usual, normal_root(squares), choose(endless, infinity, square_root(mul_add(a, a, b * b)) / scale));
}

void KERNEL(hypot)(elem *dst, const elem *x, const elem *y, size_t n) { guarded2(hypotenuse, dst, x, y, n); }
