/* Integer division by one divisor d: a multiplication by about 2^(ELEM_BITS + shift) / d, and a shift. */
#define ROWS "array/rows/division.def"
#include "array/division_faults.h"
#include "array/map.h"

typedef struct {
    const elem *x;
    uelem factor;
    unsigned shift;
} division;

INLINE unsigned floor_log2(uelem d) { return 63 - __builtin_clzll(d); }

/* Rounded down, for 2^shift < d. */
INLINE uelem factor_below(uelem d, unsigned shift) { return double_width_quotient((uelem)1 << shift, d); }

/* Wherever the array goes on, a second load four bytes along saves the multiplier a shuffle. */
INLINE multiplicand dividends(const division *by, size_t at, size_t count) {
    vec x = fetch_array(by->x, at, count);
    bool goes_on = ELEM_BITS >= 32 && count > LANES;
    return (multiplicand){(uvec)x, goes_on ? (u64v)load((const u8 *)(by->x + at) + 4) : upper_words((u64v)x)};
}

INLINE lane_status divide_by_zero(elem *dst, size_t n) {
    if (n == 0) return LANE_OK;
    memset((u8 *)dst, 0, n * sizeof *dst);
    return LANE_DIVIDE_BY_ZERO;
}

#if ELEM_SIGNED

#ifdef HAS_MULTIPLY_HIGH_SIGNED

/* A factor with its top bit set reads as 2^ELEM_BITS too little, which adding x makes good. The shift gives a floor,
 * which is one too low where x is negative. */
INLINE vec by_signed_factor(const division *by, size_t at, size_t count, bool full_factor, bool negative) {
    multiplicand x = dividends(by, at, count);
    vec high = multiply_high_signed(x, (selem)by->factor), signs = (vec)x.lanes >> (ELEM_BITS - 1);
    vec floor = shift_right_signed(full_factor ? high + (vec)x.lanes : high, by->shift);
    return negative ? signs - floor : floor - signs;
}

static inline vec by_positive(void *by, size_t at, size_t count) {
    return by_signed_factor(by, at, count, true, false);
}
static inline vec by_negative(void *by, size_t at, size_t count) { return by_signed_factor(by, at, count, true, true); }
static inline vec by_easy_positive(void *by, size_t at, size_t count) {
    return by_signed_factor(by, at, count, false, false);
}
static inline vec by_easy_negative(void *by, size_t at, size_t count) {
    return by_signed_factor(by, at, count, false, true);
}

/* Most divisors are exact with a factor one bit shorter, which saves that addition. */
INLINE bool divide_if_easy(elem *dst, division by, uelem d, bool negative, size_t n) {
    by.factor = (by.factor + 1) / 2;
    if ((uelem)(by.factor * d) > (uelem)1 << by.shift) return false;
    by.shift--;
    if (negative)
        map_range(by_easy_negative, &by, dst, by.x, n);
    else
        map_range(by_easy_positive, &by, dst, by.x, n);
    return true;
}

#else

/* The unsigned product of a negative x is one factor too high, and 2^shift more turns its floor into a ceiling. */
static inline vec by_positive(void *context, size_t at, size_t count) {
    const division *by = context;
    multiplicand x = dividends(by, at, count);
    vec high = (vec)multiply_high(x, by->factor);
    return shift_right_signed(choose_by_sign((vec)x.lanes, high + splat(((uelem)1 << by->shift) - by->factor), high),
                              by->shift);
}

/* That again, negated: -floor(t / 2^shift) is floor((2^shift - 1 - t) / 2^shift). */
static inline vec by_negative(void *context, size_t at, size_t count) {
    const division *by = context;
    multiplicand x = dividends(by, at, count);
    vec high = (vec)multiply_high(x, by->factor);
    vec start = choose_by_sign((vec)x.lanes, splat(by->factor - 1), splat(((uelem)1 << by->shift) - 1));
    return shift_right_signed(start - high, by->shift);
}

#endif

static inline vec by_power_of_two(void *context, vec x) {
    unsigned shift = *(const unsigned *)context;
    return shift_right_signed(choose_by_sign(x, x + splat(((uelem)1 << shift) - 1), x), shift);
}

static inline vec by_minus_one(void *status, vec x) {
    vec y = splat(-1);
    replace_faults(status, &x, &y);
    return -x;
}

lane_status KERNEL(divide_scalar)(elem *dst, const elem *x, elem y, size_t n) {
    uelem d = y < 0 ? -(uelem)y : (uelem)y;
    lane_status status = LANE_OK;
    if (UNLIKELY(y == 0)) return divide_by_zero(dst, n);
    if (UNLIKELY(y == -1)) {
        map1_with(by_minus_one, &status, dst, x, n);
    } else if (UNLIKELY(y > 0 && (d & (d - 1)) == 0)) {
        map1_with(by_power_of_two, &(unsigned){floor_log2(d)}, dst, x, n);
    } else {
        /* d times this factor overshoots by at most 2^(shift + 1), which is exact up to 2^(ELEM_BITS - 1). */
        unsigned shift = floor_log2(d - 1);
        division by = {x, factor_below(d, shift) + 1, shift};
#ifdef HAS_MULTIPLY_HIGH_SIGNED
        if (divide_if_easy(dst, by, d, UNLIKELY(y < 0), n)) return status;
#endif
        if (LIKELY(y > 0))
            map_range(by_positive, &by, dst, x, n);
        else
            map_range(by_negative, &by, dst, x, n);
    }
    return status;
}

#else

static inline vec by_power_of_two(void *shift, vec x) { return shift_right(x, *(const unsigned *)shift); }

static inline vec by_factor_above(void *context, size_t at, size_t count) {
    const division *by = context;
    return shift_right(multiply_high(dividends(by, at, count), by->factor), by->shift);
}

/* Saturating is harmless: a d that divides the maximum always takes the factor above. */
static inline vec by_factor_below(void *context, size_t at, size_t count) {
    const division *by = context;
    return shift_right(multiply_next_high(dividends(by, at, count), by->factor), by->shift);
}

lane_status KERNEL(divide_scalar)(elem *dst, const elem *x, elem y, size_t n) {
    if (UNLIKELY(y == 0)) return divide_by_zero(dst, n);
    unsigned shift = floor_log2(y);
    if (UNLIKELY((y & (y - 1)) == 0)) {
        map1_with(by_power_of_two, &shift, dst, x, n);
        return LANE_OK;
    }
    /* A factor is exact for every x if y times it is within 2^shift of the power of two. The two roundings miss by
     * y < 2^(shift + 1) between them, so one of them is. */
    division by = {x, factor_below(y, shift), shift};
    uelem overshoot = (uelem)((by.factor + 1u) * y);
    if (overshoot <= (uelem)1 << shift) {
        by.factor++;
        map_range(by_factor_above, &by, dst, x, n);
    } else {
        map_range(by_factor_below, &by, dst, x, n);
    }
    return LANE_OK;
}

#endif
