/* sin, cos and tan, of radians and of half turns. */
#include "array/maths/common.h"
#include "array/maths/huge_angles.h"

/* Up to here, three parts of pi are enough to reduce an angle. */
#define LARGEST_ANGLE BY_TYPE(0x1p18f, 0x1p40)
#define EXACT(name) BY_TYPE(OF_HUGE_ANGLE(name##f), OF_HUGE_ANGLE(name))

static __attribute__((noinline, cold)) vec lane_mend_huge_angles(vec result, vec x, elem (*exact)(elem)) {
    for (size_t lane = 0; lane < LANES; lane++)
        if (x[lane] > LARGEST_ANGLE || x[lane] < -LARGEST_ANGLE) result[lane] = exact(x[lane]);
    return result;
}

/* `turns` is within 1 of the number of half turns, or above it. */
INLINE vec unless_huge(guard *g, vec result, vec x, vec turns, elem (*exact)(elem)) {
    return is_small_or_nan(g, turns, LARGEST_ANGLE * 5 / 16) ? result : lane_mend_huge_angles(result, x, exact);
}

INLINE vec less_half_turns(vec x, vec turns) {
    vec near = fused(turns, splat(-pi_parts_below[1]), fused(turns, splat(-pi_parts_below[0]), x));
    return mul_add(turns, splat(-pi_parts_below[2]), near);
}

/* Up to pi / 2. The f32 polynomial stays within 1 with no clamp, as a sweep of all floats shows. Adding 0 to
 * the cube leaves the sine of -0 as -0. */
INLINE vec small_sine(vec r) {
    vec z = r * r, sum = mul_add(mul_add(r, z, splat(0)), POLYNOMIAL(z, sin_terms), r);
    return BY_TYPE(sum, at_least(at_most(sum, splat(1)), splat(-1)));
}

INLINE vec negate_if_odd(vec v, vec rounded) { return (vec)((uvec)v ^ (uvec)rounded << (ELEM_BITS - 1)); }

/* Only a true fused product keeps the sign of a zero through the reduction. */
static inline vec sine(void *g, vec x) {
    vec angle = IS_PORTABLE ? magnitude(x) : x, rounded = mul_add(angle, splat(inverse_pi), splat(ROUNDER));
    vec k = rounded - ROUNDER, result = negate_if_odd(small_sine(less_half_turns(angle, k)), rounded);
    return unless_huge(g, IS_PORTABLE ? flip_sign(result, x) : result, x, k, EXACT(sin));
}

INLINE vec cosine(void *g, vec x) {
    vec rounded = mul_add(x, splat(inverse_pi), splat((elem)0.5)) + ROUNDER, k = rounded - ROUNDER - (elem)0.5;
    return unless_huge(g, negate_if_odd(small_sine(less_half_turns(x, k)), rounded), x, k, EXACT(cos));
}

/* tan(r) up to pi / 4, or its reciprocal. */
INLINE vec small_tangent(long_number r, mask inverted) {
    vec z = r.high * r.high, above = r.high + mul_add(r.high * z, POLYNOMIAL(z, tan_above), r.low);
    vec below = mul_add(z, POLYNOMIAL(z, tan_below), splat(1));
    return choose(inverted, below, above) / choose(inverted, above, below);
}

static inline vec tangent(void *g, vec x) {
    vec size = magnitude(x), rounded = mul_add(size, splat(2 * inverse_pi), splat(ROUNDER)), k = rounded - ROUNDER;
    long_number second = long_product(k, splat(-pi_parts[1] / 2));
    long_number r = long_sum(fused(k, splat(-pi_parts[0] / 2), size), second.high);
    r.low += mul_add(k, splat(-pi_parts[2] / 2), second.low);
    vec result = small_tangent(r, less(negate_if_odd(splat(1), rounded), splat(0)));
    return unless_huge(g, flip_sign(negate_if_odd(result, rounded), x), x, k, EXACT(tan));
}

void KERNEL(sin)(elem *dst, const elem *x, size_t n) { guarded1(sine, dst, x, n); }
void KERNEL(cos)(elem *dst, const elem *x, size_t n) { guarded1(cosine, dst, x, n); }
void KERNEL(tan)(elem *dst, const elem *x, size_t n) { guarded1(tangent, dst, x, n); }

/* Adding this turns -0 into 0, and makes NaN of any result for an infinite x. */
INLINE vec zero_if_finite(vec x) { return x - x; } /* NOLINT(misc-redundant-expression) */

INLINE vec to_nearest_integer(vec turns) { return at_most(magnitude(turns), 1 - magnitude(turns)); }

static inline vec sine_of_half_turns(vec x) {
    vec turns = beyond_even(magnitude(x)), r = flip_sign(to_nearest_integer(turns), turns);
    return flip_sign(small_sine(mul_add(r, splat(pi_parts[0]), zero_if_finite(x))), x);
}

static inline vec cosine_of_half_turns(vec x) {
    vec r = (elem)0.5 - magnitude(beyond_even(magnitude(x)));
    return small_sine(mul_add(r, splat(pi_parts[0]), zero_if_finite(x)));
}

/* Zeros and poles take the sign of the sine over the cosine. */
static inline vec tangent_of_half_turns(vec x) {
    vec turns = beyond_even(magnitude(x)), near = to_nearest_integer(turns) + zero_if_finite(x);
    vec r = at_most(near, (elem)0.5 - near);
    long_number angle = long_product(r, splat(pi_parts[0]));
    angle.low = mul_add(r, splat(pi_parts[1]), angle.low);
    vec size = small_tangent(angle, less(r, near)), sine_sign = flip_sign(near, turns) + 0;
    return flip_sign(flip_sign(flip_sign(size, sine_sign), (elem)0.5 - magnitude(turns)), x);
}

void KERNEL(sinpi)(elem *dst, const elem *x, size_t n) { grouped1(sine_of_half_turns, dst, x, n); }
void KERNEL(cospi)(elem *dst, const elem *x, size_t n) { grouped1(cosine_of_half_turns, dst, x, n); }
void KERNEL(tanpi)(elem *dst, const elem *x, size_t n) { grouped1(tangent_of_half_turns, dst, x, n); }

static inline vec sine_and_cosine(void *g, vec x) {
    set_second(g, cosine(g, x));
    return sine(g, x);
}

static inline vec both_of_half_turns(void *g, vec x) {
    set_second(g, cosine_of_half_turns(x));
    return sine_of_half_turns(x);
}

typedef void unary_kernel(elem *dst, const elem *x, size_t n);

static __attribute__((noinline)) void lane_run_both(unary_kernel *f, elem *f_dst, unary_kernel *g, elem *g_dst,
                                                    const elem *x, size_t n) {
    f(f_dst, x, n);
    g(g_dst, x, n);
}

/* One pass cannot stream to arrays that are aligned differently, and two streamed passes are quicker. */
INLINE bool needs_two_passes(elem *sines, const elem *cosines, const elem *x, size_t n) {
    if (!CAN_STREAM) return false;
    const destination dst = {(u8 *)sines, sizeof(elem), 2 * sizeof(elem), sines == x || cosines == x};
    return worth_streaming(dst, n) && !are_in_step(sines, cosines);
}

void KERNEL(sincos)(elem *sines, elem *cosines, const elem *x, size_t n) {
    if (needs_two_passes(sines, cosines, x, n))
        lane_run_both(KERNEL(sin), sines, KERNEL(cos), cosines, x, n);
    else
        guarded_pair(sine_and_cosine, sines, cosines, x, n);
}

void KERNEL(sincospi)(elem *sines, elem *cosines, const elem *x, size_t n) {
    if (needs_two_passes(sines, cosines, x, n))
        lane_run_both(KERNEL(sinpi), sines, KERNEL(cospi), cosines, x, n);
    else
        guarded_pair(both_of_half_turns, sines, cosines, x, n);
}
