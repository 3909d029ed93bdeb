/* What waits on the divider: quotients, roots and remainders of floats. */
#define ROWS "array/rows/division.def"
#define MAP_UNROLL 1
#include "array/map.h"
#include "simd/numeric.h"

static inline vec divide(vec x, vec y) { return x / y; }
static inline vec reciprocal_root(vec x) { return 1 / square_root(x); }

void KERNEL(divide)(elem *dst, const elem *x, const elem *y, size_t n) { map2(divide, dst, x, y, n); }
void KERNEL(divide_scalar)(elem *dst, const elem *x, elem y, size_t n) { map2(divide, dst, x, y, n); }
void KERNEL(divide_scalar_dividend)(elem *dst, elem x, const elem *y, size_t n) { map2(divide, dst, x, y, n); }
void KERNEL(reciprocal)(elem *dst, const elem *x, size_t n) { KERNEL(divide_scalar_dividend)(dst, 1, x, n); }
void KERNEL(sqrt)(elem *dst, const elem *x, size_t n) { map1(square_root, dst, x, n); }
void KERNEL(reciprocal_sqrt)(elem *dst, const elem *x, size_t n) { map1(reciprocal_root, dst, x, n); }

/* Exact while a / b < 2^(MANTISSA_BITS + 1): the rounded quotient is right or one too high. */
INLINE vec near_remainder(vec a, vec b) {
    vec rest = fused_multiply_add(-round_toward_zero(a / b), b, a);
    return choose(less(a, b), a, magnitude(choose(less(rest, (vec){0}), rest + b, rest)));
}

/* Takes multiples of b from the lanes that are too far above it, a mantissa's worth at a time. */
static __attribute__((noinline, cold)) vec lane_bring_near(vec a, vec b, mask far) {
    const vec multiple = choose(far, b, splat(1)) * (elem)LEAST_NORMAL_BITS;
    while (any(far &= less_or_equal(multiple, a))) {
        svec gap =
            ((svec)a - (svec)multiple - (selem)((MANTISSA_BITS - 1) * LEAST_NORMAL_BITS)) & -(selem)LEAST_NORMAL_BITS;
        a = choose(far, near_remainder(a, (vec)((svec)multiple + choose_by_sign(gap, (svec){0}, gap))), a);
    }
    return a;
}

INLINE mask has_remainder(vec x, vec y) { return less(magnitude(x), splat(HIGHEST)) & less((vec){0}, magnitude(y)); }

INLINE vec remainder_of_sizes(vec a, vec b, mask valid) {
    mask far = valid & less_or_equal(b, a * (1 / (elem)LEAST_NORMAL_BITS));
    return near_remainder(UNLIKELY(any(far)) ? lane_bring_near(a, b, far) : a, b);
}

INLINE vec signed_like(vec x, vec rest, mask valid) {
    return choose(valid, (vec)((uvec)rest ^ ((uvec)x & TOP_BIT)), splat_bits(ALL_BITS));
}

static inline vec truncated_remainder(vec x, vec y) {
    mask valid = has_remainder(x, y);
    return signed_like(x, remainder_of_sizes(magnitude(x), magnitude(y), valid), valid);
}

/* The remainder by 2y tells whether the quotient is odd. */
static inline vec nearest_remainder(vec x, vec y) {
    mask valid = has_remainder(x, y);
    vec b = magnitude(y), twice = choose(less(b, splat_bits(INFINITY_BITS - LEAST_NORMAL_BITS)), b + b, splat(HIGHEST));
    vec rest = remainder_of_sizes(magnitude(x), twice, valid);
    mask odd = less_or_equal(b, rest);
    rest = choose(odd, magnitude(rest - b), rest);
    return signed_like(x, add_where(less(b - rest, rest) | (odd & equal(b - rest, rest)), rest, -b), valid);
}

void KERNEL(remainder)(elem *dst, const elem *x, const elem *y, size_t n) { map2(truncated_remainder, dst, x, y, n); }
void KERNEL(remainder_scalar)(elem *dst, const elem *x, elem y, size_t n) { map2(truncated_remainder, dst, x, y, n); }
void KERNEL(ieee_remainder)(elem *dst, const elem *x, const elem *y, size_t n) {
    map2(nearest_remainder, dst, x, y, n);
}
void KERNEL(ieee_remainder_scalar)(elem *dst, const elem *x, elem y, size_t n) {
    map2(nearest_remainder, dst, x, y, n);
}
void KERNEL(remainder_scalar_dividend)(elem *dst, elem x, const elem *y, size_t n) {
    map2(truncated_remainder, dst, x, y, n);
}
void KERNEL(ieee_remainder_scalar_dividend)(elem *dst, elem x, const elem *y, size_t n) {
    map2(nearest_remainder, dst, x, y, n);
}
