/* Rounding, and a float's exponent and neighbours. */
#define ROWS "array/operations.def"
#include "array/narrow.h"
#include "simd/numeric.h"

#include <math.h>

static inline vec round_away(vec x) {
    vec whole = round_toward_zero(x), step = (vec)((uvec)splat(1) | ((uvec)x & TOP_BIT));
    return add_where(less_or_equal(splat(0.5), magnitude(x - whole)), whole, step);
}

/* When rounding to nearest, adding just under a half reaches the next integer from a half, and not from below one. */
static inline vec nudged_and_truncated(vec x) {
    const uvec under_half = (uvec)splat(0.5) - 1;
    return round_toward_zero(x + (vec)(under_half | ((uvec)x & TOP_BIT)));
}

/* Quicker than reading the control register. */
INLINE bool rounds_to_nearest(void) {
    const elem one = in_register(splat(1))[0], quarter = (elem)0.25 / LEAST_NORMAL_BITS;
    return one + quarter < one + 3 * quarter;
}

void KERNEL(floor)(elem *dst, const elem *x, size_t n) { map1(round_down, dst, x, n); }
void KERNEL(ceiling)(elem *dst, const elem *x, size_t n) { map1(round_up, dst, x, n); }
void KERNEL(truncate)(elem *dst, const elem *x, size_t n) { map1(round_toward_zero, dst, x, n); }
void KERNEL(round)(elem *dst, const elem *x, size_t n) { map1(round_to_even, dst, x, n); }
void KERNEL(round_away)(elem *dst, const elem *x, size_t n) {
    if (UNLIKELY(!rounds_to_nearest())) return KERNEL(round_digits)(dst, x, 0, LANE_TO_NEAREST_AWAY, n);
    map1(nudged_and_truncated, dst, x, n);
}

typedef struct {
    lane_rounding mode;
    bool after_point;
    elem power;
} decimal_place;

INLINE vec rounded(vec x, lane_rounding mode) {
    switch (mode) {
    case LANE_TO_NEAREST_AWAY: return round_away(x);
    case LANE_TOWARD_ZERO: return round_toward_zero(x);
    case LANE_DOWNWARD: return round_down(x);
    case LANE_UPWARD: return round_up(x);
    default: return round_to_even(x);
    }
}

static inline vec round_at_place(void *context, vec x) {
    const decimal_place *place = context;
    vec shifted = place->after_point ? x * place->power : x / place->power, whole = rounded(shifted, place->mode);
    vec back = place->after_point ? whole / place->power : whole * place->power;
    return choose(less(magnitude(shifted), splat((elem)LEAST_NORMAL_BITS)), back, x);
}

/* Not inlined, or round_away would take on its stack frame. */
__attribute__((noinline)) void KERNEL(round_digits)(elem *dst, const elem *x, int digits, lane_rounding mode,
                                                    size_t n) {
    const size_t most = ELEM_BITS == 32 ? 38 : 308, places = digits < 0 ? -(size_t)digits : (size_t)digits;
    /* Hidden, or the largest power would be worked out when compiling, in another rounding mode. */
    decimal_place place = {mode, digits >= 0, (elem)pow(10, (double)(i64)opaque(places < most ? places : most))};
    map1_with(round_at_place, &place, dst, x, n);
}

void KERNEL(next_up)(elem *dst, const elem *x, size_t n) { map1(next_up, dst, x, n); }
void KERNEL(next_down)(elem *dst, const elem *x, size_t n) { map1(next_down, dst, x, n); }

static inline vec times_three_factors(void *context, vec x) {
    const elem *factors = context;
    return x * factors[0] * factors[1] * factors[2];
}

/* A step down stops a mantissa short of the least exponent, so that a result is never rounded twice. */
void KERNEL(scale_b)(elem *dst, const elem *x, int exponent, size_t n) {
    const int most = EXPONENT_BIAS, least = 1 - EXPONENT_BIAS;
    if (LIKELY(exponent >= least && exponent <= most)) return KERNEL(multiply_scalar)(dst, x, two_to_the(exponent), n);
    elem factors[3];
    for (int k = 0; k < 2; k++) {
        int step = exponent > most ? most : exponent < least ? least + MANTISSA_BITS + 1 : 0;
        factors[k] = two_to_the(step);
        exponent -= step;
    }
    factors[2] = two_to_the(exponent > most ? most : exponent < least ? least : exponent);
    map1_with(times_three_factors, factors, dst, x, n);
}

static inline vec exponent_of(vec x) {
    const uvec size = (uvec)magnitude(x), zero = {0};
    vec exponent = (vec)((size >> MANTISSA_BITS) - EXPONENT_BIAS);
    mask unusual = unsigned_at_least(size - LEAST_NORMAL_BITS, zero + (INFINITY_BITS - LEAST_NORMAL_BITS));
    if (LIKELY(!any(unusual))) return exponent;
    exponent =
        choose(unusual, (vec)((uelem)(ELEM_BITS - MANTISSA_BITS - EXPONENT_BIAS) - leading_zeros(size)), exponent);
    exponent = choose(unsigned_at_least(size, zero + INFINITY_BITS), splat_bits(INT32_MAX), exponent);
    return choose(unsigned_at_least(zero, size), splat_bits((uelem)INT32_MIN), exponent);
}

void KERNEL(ilogb)(i32 *dst, const elem *x, size_t n) {
    formula f = {.of1 = exponent_of, INPUTS1(x)};
    map_narrowing(&f, converted_into(dst, sizeof *dst, x), LOW_BITS, n);
}
