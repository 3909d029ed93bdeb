/* The inverses of sin, cos and tan, in radians and in half turns. */
#include "array/maths/common.h"

typedef enum { RADIANS, HALF_TURNS } unit;

INLINE vec half_turn(unit u) { return splat(u == RADIANS ? pi_parts[0] : 1); }

/* From t + t * z * series radians. */
INLINE vec in_unit(vec t, vec z, vec series, unit u) {
    if (u == RADIANS) return mul_add(t * z, series, t);
    return fused(t, splat(inverse_pi), t * inverse_pi * mul_add(z, series, splat(inverse_pi_shortfall)));
}

/* A half turn less the angle where x has its sign bit set. */
INLINE vec mirrored(vec angle, vec x, unit u) {
    return (vec)choose_by_sign((svec)x, (svec)(half_turn(u) - angle), (svec)angle);
}

/* asin(size) up to 1/2, and beyond it half of acos(size), which is asin(sqrt((1 - size) / 2)). */
INLINE vec small_arc(vec size, unit u) {
    vec z = smaller(size * size, mul_add(size, splat((elem)-0.5), splat((elem)0.5)));
    vec s = choose(less(splat((elem)0.5), size), square_root(z), size);
    return in_unit(s, z, POLYNOMIAL(z, asin_terms), u);
}

INLINE vec arc_sine(vec x, unit u) {
    vec size = magnitude(x), arc = small_arc(size, u);
    return flip_sign(choose(less(splat((elem)0.5), size), mul_add(arc, splat(-2), half_turn(u) / 2), arc), x);
}

INLINE vec arc_cosine(vec x, unit u) {
    vec size = magnitude(x), arc = small_arc(size, u);
    return choose(less(splat((elem)0.5), size), mirrored(arc + arc, x, u), half_turn(u) / 2 - flip_sign(arc, x));
}

/* atan(rise / run) for sizes whose sum is finite. `high` is the larger.
 * For f64, a slope above tan(pi / 8) is first turned back by pi / 4, which halves the polynomial. */
INLINE vec slope_angle(vec rise, vec run, vec high, unit u) {
    vec low = smaller(rise, run), start = splat((elem)-0.0);
    if (ELEM_BITS == 64) {
        mask turned = less(high * tan_of_eighth_pi, low);
        start += only_where(turned, half_turn(u) / 4);
        vec turned_low = low - only_where(turned, high);
        high += only_where(turned, low);
        low = turned_low;
    }
    vec t = low / high, z = t * t, angle = start + in_unit(t, z, POLYNOMIAL(z, atan_terms), u);
    return choose(less(run, rise), half_turn(u) / 2 - angle, angle);
}

INLINE vec arc_tangent(vec x, unit u) {
    const vec size = magnitude(x);
    return keep_sign(slope_angle(size, splat(1), larger(splat(1), size), u), x);
}

INLINE vec direction(guard *g, vec y, vec x, unit u) {
    const elem least = BY_TYPE(0x1p-100f, 0x1p-900), most = BY_TYPE(0x1p100f, 0x1p900);
    vec rise = magnitude(y), run = magnitude(x), high = one_if_zero(larger(run, rise));
    if (!is_between(g, high, least, most)) {
        /* 0 / 0 counts as 0, and infinity / infinity as 1. */
        vec scale = choose(less(high, splat(most)), splat(1), splat((elem)0.25));
        scale = choose(less(high, splat(least)), splat(most), scale);
        mask same = equal(rise, run);
        rise = choose(same, only_where(less(splat(0), run), splat(1)), rise * scale);
        run = choose(same, splat(1), run * scale);
        high = larger(run, rise);
    }
    return keep_sign(mirrored(slope_angle(rise, run, high, u), x, u), y);
}

static inline vec asin_radians(vec x) { return arc_sine(x, RADIANS); }
static inline vec acos_radians(vec x) { return arc_cosine(x, RADIANS); }
static inline vec atan_radians(vec x) { return arc_tangent(x, RADIANS); }
static inline vec atan2_radians(void *g, vec y, vec x) { return direction(g, y, x, RADIANS); }

void KERNEL(asin)(elem *dst, const elem *x, size_t n) { grouped1(asin_radians, dst, x, n); }
void KERNEL(acos)(elem *dst, const elem *x, size_t n) { grouped1(acos_radians, dst, x, n); }
void KERNEL(atan)(elem *dst, const elem *x, size_t n) { grouped1(atan_radians, dst, x, n); }
void KERNEL(atan2)(elem *dst, const elem *x, const elem *y, size_t n) { guarded2(atan2_radians, dst, x, y, n); }

static inline vec asin_half_turns(vec x) { return arc_sine(x, HALF_TURNS); }
static inline vec acos_half_turns(vec x) { return arc_cosine(x, HALF_TURNS); }
static inline vec atan_half_turns(vec x) { return arc_tangent(x, HALF_TURNS); }
static inline vec atan2_half_turns(void *g, vec y, vec x) { return direction(g, y, x, HALF_TURNS); }

void KERNEL(asinpi)(elem *dst, const elem *x, size_t n) { grouped1(asin_half_turns, dst, x, n); }
void KERNEL(acospi)(elem *dst, const elem *x, size_t n) { grouped1(acos_half_turns, dst, x, n); }
void KERNEL(atanpi)(elem *dst, const elem *x, size_t n) { grouped1(atan_half_turns, dst, x, n); }
void KERNEL(atan2pi)(elem *dst, const elem *x, const elem *y, size_t n) { guarded2(atan2_half_turns, dst, x, y, n); }
