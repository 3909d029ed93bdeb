/* sin, cos and tan, of radians and of half turns. */
#include "array/maths/common.h"

/* Up to here, three parts of pi are enough to reduce an angle. The pieces of sin need a closer reduction. */
#define LARGEST_ANGLE BY_TYPE((TABLE_SIZE == 32 ? 0x1p16f : 0x1p18f), 0x1p40)

static __attribute__((noinline, cold)) vec lane_mend_huge_angles(vec result, vec x, elem (*exact)(elem)) {
    for (size_t lane = 0; lane < LANES; lane++)
        if (x[lane] > LARGEST_ANGLE || x[lane] < -LARGEST_ANGLE) result[lane] = exact(x[lane]);
    return result;
}

INLINE vec unless_huge(guard *g, vec result, vec x, elem (*exact)(elem)) {
    return is_small(g, x, LARGEST_ANGLE) ? result : lane_mend_huge_angles(result, x, exact);
}

INLINE vec less_half_turns(vec x, vec turns) {
    vec near = fused(turns, splat(-pi_parts[1]), fused(turns, splat(-pi_parts[0]), x));
    return mul_add(turns, splat(-pi_parts[2]), near);
}

/* Up to pi / 2. The f32 polynomial stays within 1 with no clamp, as a sweep of all floats shows. */
INLINE vec small_sine(vec r) {
    vec z = r * r, sum = mul_add(r * z, POLYNOMIAL(z, sin_terms), r);
    return BY_TYPE(sum, at_least(at_most(sum, splat(1)), splat(-1)));
}

INLINE vec negate_if_odd(vec v, vec rounded) { return (vec)((uvec)v ^ (uvec)rounded << (ELEM_BITS - 1)); }

#if TABLE_SIZE == 32
/* sin(x + shift * pi / 32), as a cubic round the nearest multiple of pi / 32. */
INLINE vec shifted_sine(guard *g, vec x, int shift, elem (*exact)(elem)) {
    vec rounded = mul_add(x, splat(32 * inverse_pi), splat(ROUNDER)), k = rounded - ROUNDER, r = x;
    uvec piece = (uvec)rounded + shift;
    UNROLLED for (int i = 0; i < 3; i++) r = mul_add(k, splat(-pi_parts_below[i] / 32), r);
    vec sum = table_entry(sin_pieces[3], piece);
    UNROLLED for (int i = 2; i >= 0; i--) sum = mul_add(sum, r, table_entry(sin_pieces[i], piece));
    sum = flip_sign(sum, (vec)(piece << (ELEM_BITS - 6)));
    return is_small_or_nan(g, k, 10 * LARGEST_ANGLE) ? sum : lane_mend_huge_angles(sum, x, exact);
}

static inline vec sine(void *g, vec x) { return shifted_sine(g, x, 0, sinf); }
static inline vec cosine(void *g, vec x) { return shifted_sine(g, x, 16, cosf); }
#else
static inline vec sine(void *g, vec x) {
    vec size = magnitude(x), rounded = mul_add(size, splat(inverse_pi), splat(ROUNDER));
    vec result = negate_if_odd(small_sine(less_half_turns(size, rounded - ROUNDER)), rounded);
    return unless_huge(g, flip_sign(result, x), x, BY_TYPE(sinf, sin));
}

static inline vec cosine(void *g, vec x) {
    vec size = magnitude(x), rounded = mul_add(size, splat(inverse_pi), splat((elem)0.5)) + ROUNDER;
    vec result = negate_if_odd(small_sine(less_half_turns(size, rounded - ROUNDER - (elem)0.5)), rounded);
    return unless_huge(g, result, x, BY_TYPE(cosf, cos));
}
#endif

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
    return unless_huge(g, flip_sign(negate_if_odd(result, rounded), x), x, BY_TYPE(tanf, tan));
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

void KERNEL(sincos)(elem *sines, elem *cosines, const elem *x, size_t n) {
    guarded_pair(sine_and_cosine, sines, cosines, x, n);
}

void KERNEL(sincospi)(elem *sines, elem *cosines, const elem *x, size_t n) {
    guarded_pair(both_of_half_turns, sines, cosines, x, n);
}
