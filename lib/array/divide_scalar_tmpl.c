#include "array/division_faults.h"
#include "array/map.h"

/* Division by a constant d is a multiplication by about 2^(ELEM_BITS + shift) / d, and a shift. */
typedef struct {
    uelem factor;
    unsigned shift;
} divider;

static inline uvec scale_down(const divider *by, uvec x) {
    return shift_right(multiply_high(x, by->factor), by->shift);
}

static inline unsigned floor_log2(uelem d) { return 63 - __builtin_clzll(d); }

/* The factor rounded down, for 2^shift < d. */
static inline divider divider_below(uelem d, unsigned shift) {
    return (divider){(uelem)(((double_width)1 << shift << ELEM_BITS) / d), shift};
}

static inline lane_status divide_by_zero(elem *dst, size_t n) {
    if (n == 0) return LANE_OK;
    memset((u8 *)dst, 0, n * sizeof *dst);
    return LANE_DIVIDE_BY_ZERO;
}

#if ELEM_SIGNED

static inline vec by_positive(void *by, vec x) {
    return (vec)negate_if_negative(scale_down(by, (uvec)magnitude(x)), x);
}
static inline vec by_negative(void *by, vec x) {
    return (vec)negate_if_negative(scale_down(by, (uvec)magnitude(x)), ~x | 1);
}

static inline vec by_unit(void *status, vec x, vec y) {
    replace_faults(status, &x, &y);
    return (vec)negate_if_negative((uvec)x, y);
}

lane_status KERNEL(divide_scalar)(elem *dst, const elem *x, elem y, size_t n) {
    uelem d = y < 0 ? -(uelem)y : (uelem)y;
    lane_status status = LANE_OK;
    if (UNLIKELY(d == 0)) return divide_by_zero(dst, n);
    if (UNLIKELY(d == 1)) {
        map2_with(by_unit, &status, dst, x, y, n);
        return status;
    }
    /* Rounded up, d times the factor overshoots by less than 2^(shift + 1). That is exact for magnitudes, which are at
     * most 2^(ELEM_BITS - 1). */
    divider by = divider_below(d, floor_log2(d - 1));
    by.factor += (d & (d - 1)) != 0;
    if (y > 0)
        map1_with(by_positive, &by, dst, x, n);
    else
        map1_with(by_negative, &by, dst, x, n);
    return status;
}

#else

static inline vec by_power_of_two(void *shift, vec x) { return shift_right(x, *(const unsigned *)shift); }
static inline vec by_factor_above(void *by, vec x) { return scale_down(by, x); }

/* Saturating is harmless: a d that divides the maximum always takes the factor above. */
static inline vec by_factor_below(void *context, vec x) {
    const divider *by = context;
    return shift_right(multiply_next_high(x, by->factor), by->shift);
}

lane_status KERNEL(divide_scalar)(elem *dst, const elem *x, elem y, size_t n) {
    if (UNLIKELY(y == 0)) return divide_by_zero(dst, n);
    unsigned shift = floor_log2(y);
    if ((y & (y - 1)) == 0) {
        map1_with(by_power_of_two, &shift, dst, x, n);
        return LANE_OK;
    }
    /* A factor is exact for every x if y times it is within 2^shift of the power of two. The two roundings miss by
     * y < 2^(shift + 1) between them, so one of them is. */
    divider by = divider_below(y, shift);
    uelem overshoot = (uelem)(((double_width)by.factor + 1) * y);
    if (overshoot <= (uelem)1 << shift) {
        by.factor++;
        map1_with(by_factor_above, &by, dst, x, n);
    } else {
        map1_with(by_factor_below, &by, dst, x, n);
    }
    return LANE_OK;
}

#endif
