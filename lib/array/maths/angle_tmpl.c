/* The inverses of sin, cos and tan, in radians and in half turns. */
#include "array/maths/common.h"

typedef enum { RADIANS, HALF_TURNS } unit;

/* `turns` half turns, plus `factor` times a small angle in radians. Products with either are exact. */
INLINE vec angle_from(vec turns, vec factor, long_number small, unit u) {
    if (u == RADIANS)
        return mul_add(factor, small.high, turns * pi_parts[0]) + mul_add(factor, small.low, turns * pi_parts[1]);
    vec low = mul_add(small.high, splat(inverse_pi_shortfall), small.low) * inverse_pi;
    return mul_add(factor, fused(small.high, splat(inverse_pi), low), turns);
}

/* asin(size) up to 1/2, and beyond it half of acos(size), which is asin(sqrt((1 - size) / 2)). */
INLINE long_number small_arc(vec size, mask beyond) {
    vec z = choose(beyond, mul_add(size, splat((elem)-0.5), splat((elem)0.5)), size * size);
    vec s = choose(beyond, square_root(z), size);
    return (long_number){s, s * z * POLYNOMIAL(z, asin_terms)};
}

INLINE vec arc_sine(vec x, unit u) {
    const vec half = splat((elem)0.5);
    mask beyond = less(half, magnitude(x));
    vec factor = choose(beyond, splat(-2), splat(1));
    return flip_sign(angle_from(only_where(beyond, half), factor, small_arc(magnitude(x), beyond), u), x);
}

INLINE vec arc_cosine(vec x, unit u) {
    const vec half = splat((elem)0.5);
    mask beyond = less(half, magnitude(x));
    vec turns = choose(beyond, half - flip_sign(half, x), half), factor = choose(beyond, splat(2), splat(-1));
    return angle_from(turns, flip_sign(factor, x), small_arc(magnitude(x), beyond), u);
}

/* Up to 1, where the result is pi / 4 to the last bit. */
INLINE long_number small_arc_tangent(vec t) {
    /* The first terms join one at a time: near 1, the sums of the even and of the odd terms would cancel. */
    vec z = t * t, sum = polynomial_of(z, atan_terms + 2, sizeof atan_terms / sizeof(elem) - 2);
    sum = mul_add(mul_add(sum, z, splat(atan_terms[1])), z, splat(atan_terms[0]));
    return (long_number){t, BY_TYPE(t * z * sum, choose(equal(t, splat(1)), splat(atan_of_one_tail), t * z * sum))};
}

INLINE vec arc_tangent(vec x, unit u) {
    vec size = magnitude(x);
    mask steep = less(splat(1), size);
    long_number small = small_arc_tangent(at_most(size, 1 / size));
    if (u == RADIANS) {
        vec angle = small.high + small.low;
        return flip_sign(choose(steep, pi_parts[0] / 2 - angle, angle), x);
    }
    return flip_sign(angle_from(only_where(steep, splat((elem)0.5)), choose(steep, splat(-1), splat(1)), small, u), x);
}

INLINE vec direction(vec y, vec x, unit u) {
    const vec half = splat((elem)0.5), rise = magnitude(y), run = magnitude(x);
    mask steep = less(run, rise);
    vec slope = choose(steep, run, rise) / choose(steep, rise, run);
    /* 0 / 0 counts as 0, and infinity / infinity as 1. */
    slope = choose(equal(rise, run), only_where(less(splat(0), run), splat(1)), slope);
    vec turns = choose(steep, half, half - flip_sign(half, x)), factor = choose(steep, splat(-1), splat(1));
    return flip_sign(angle_from(turns, flip_sign(factor, x), small_arc_tangent(slope), u), y);
}

static inline vec asin_radians(vec x) { return arc_sine(x, RADIANS); }
static inline vec acos_radians(vec x) { return arc_cosine(x, RADIANS); }
static inline vec atan_radians(vec x) { return arc_tangent(x, RADIANS); }
static inline vec atan2_radians(vec y, vec x) { return direction(y, x, RADIANS); }

void KERNEL(asin)(elem *dst, const elem *x, size_t n) { map1(asin_radians, dst, x, n); }
void KERNEL(acos)(elem *dst, const elem *x, size_t n) { map1(acos_radians, dst, x, n); }
void KERNEL(atan)(elem *dst, const elem *x, size_t n) { map1(atan_radians, dst, x, n); }
void KERNEL(atan2)(elem *dst, const elem *x, const elem *y, size_t n) { map2(atan2_radians, dst, x, y, n); }

static inline vec asin_half_turns(vec x) { return arc_sine(x, HALF_TURNS); }
static inline vec acos_half_turns(vec x) { return arc_cosine(x, HALF_TURNS); }
static inline vec atan_half_turns(vec x) { return arc_tangent(x, HALF_TURNS); }
static inline vec atan2_half_turns(vec y, vec x) { return direction(y, x, HALF_TURNS); }

void KERNEL(asinpi)(elem *dst, const elem *x, size_t n) { map1(asin_half_turns, dst, x, n); }
void KERNEL(acospi)(elem *dst, const elem *x, size_t n) { map1(acos_half_turns, dst, x, n); }
void KERNEL(atanpi)(elem *dst, const elem *x, size_t n) { map1(atan_half_turns, dst, x, n); }
void KERNEL(atan2pi)(elem *dst, const elem *x, const elem *y, size_t n) { map2(atan2_half_turns, dst, x, y, n); }
