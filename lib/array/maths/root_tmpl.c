/* Cube roots and hypotenuses. */
#include "array/maths/common.h"

/* size^(-1/3) within 4%, since a float's top word is nearly its logarithm. A double's low word gets harmless noise. */
INLINE vec guess_inverse_root(vec size) {
    const f32 start = (EXPONENT_BIAS * 4.0f / 3 - 1.0f / 15) * BY_TYPE(0x1p23f, 0x1p20f);
    return (vec) __builtin_convertvector(start - __builtin_convertvector((i32v)size, f32v) * (1.0f / 3), i32v);
}

/* With y near x^(-1/3) and miss = 1 - x * y^3, a better y is y * (1 - miss)^(-1/3), and the root is
 * x * y^2 * (1 - miss)^(-2/3). */
INLINE vec normal_cube_root(vec x) {
    vec y = keep_sign(guess_inverse_root(magnitude(x)), x), miss = mul_add(-(x * y), y * y, splat(1));
    y *= POLYNOMIAL(miss, inverse_cbrt_terms);
    vec rough = x * y * y;
    miss = mul_add(-rough, y, splat(1));
    return mul_add(rough * miss, POLYNOMIAL(miss, cbrt_correction), rough);
}

static inline vec cube_root(void *g, vec x) {
    const vec size = magnitude(x);
    if (is_positive_normal(g, one_if_zero(size))) return normal_cube_root(x);
    mask tiny = less(size, splat(LEAST_NORMAL));
    vec root = normal_cube_root(keep_sign(normalised(size), x)) * choose(tiny, splat((elem)0x1p-20), splat(1));
    return choose(less(splat(0), size) & less(size, splat(HIGHEST)), root, x);
}

void KERNEL(cbrt)(elem *dst, const elem *x, size_t n) { guarded1(cube_root, dst, x, n); }

static inline vec hypotenuse(void *g, vec x, vec y) {
    const elem least = BY_TYPE(0x1p-90f, 0x1p-900), most = BY_TYPE(0x1p126f, 0x1p1022);
    vec squares = mul_add(x, x, y * y);
    if (is_between(g, squares, least, most)) return normal_root(squares);

    const vec infinity = splat(INFINITY), up = splat(BY_TYPE(0x1p100f, 0x1p600)),
              down = splat(BY_TYPE(0x1p-70f, 0x1p-600));
    mask tiny = less(squares, splat(least)), huge = invert(less(squares, splat(most)));
    vec scale = choose(tiny, up, choose(huge, down, splat(1))), a = x * scale, b = y * scale;
    squares = mul_add(a, a, b * b);
    vec size = normal_root(squares) * choose(tiny, 1 / up, choose(huge, 1 / down, splat(1)));
    mask endless = equal(magnitude(x), infinity) | equal(magnitude(y), infinity);
    return choose(endless, infinity, choose(equal(squares, splat(0)), squares, size));
}

void KERNEL(hypot)(elem *dst, const elem *x, const elem *y, size_t n) { guarded2(hypotenuse, dst, x, y, n); }
