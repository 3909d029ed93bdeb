/* Minimum and maximum, element by element and over an array. */
#define ROWS "array/rows/order.def"
#include "array/extremes.h"
#include "array/map.h"

static inline vec pick(void *o, vec x, vec y) { return winner(*(const order *)o, x, y); }

/* For a y that is not NaN. All that its being zero changes is worked out before the loop. */
INLINE vec winner_against_number(order o, vec x, vec y) {
    if (!ELEM_FLOAT || o & BY_MAGNITUDE) return winner(o, x, y);
    if (o & NUMBER) x = better_key(o, x, worst_key(o));
    const uvec best = (uvec)better_key(o, y, x);
    return (vec)(o & GREATEST ? best & ((uvec)y | (uelem)~TOP_BIT) : best | ((uvec)y & TOP_BIT));
}

/* Does the work, and returns true, if y is NaN. That either wins everywhere or leaves x as it is. */
INLINE bool settled_by_nan(order o, elem *dst, const elem *x, elem y, size_t n) {
#if ELEM_FLOAT
    if (o & BY_MAGNITUDE || LIKELY(!isnan(y))) return false;
    o &NUMBER ? KERNEL(min)(dst, x, x, n) : KERNEL(max_magnitude_scalar)(dst, x, y, n);
#endif
    return (void)o, (void)dst, (void)x, (void)y, (void)n, ELEM_FLOAT;
}

static inline vec pick_scalar(void *o, vec x, vec y) { return winner_against_number(*(const order *)o, x, y); }

#define DEFINE_ORDER(name, o)                                                                                          \
    void KERNEL(name)(elem * dst, const elem *x, const elem *y, size_t n) {                                            \
        map2_with(pick, &(order){o}, dst, x, y, n);                                                                    \
    }                                                                                                                  \
    void KERNEL(name##_scalar)(elem * dst, const elem *x, elem y, size_t n) {                                          \
        if (!settled_by_nan(o, dst, x, y, n)) map2_with(pick_scalar, &(order){o}, dst, x, y, n);                       \
    }                                                                                                                  \
    elem KERNEL(reduce_##name)(const elem *x, size_t n) { return best_value(o, x, n); }                                \
    static __attribute__((noinline, flatten)) ptrdiff_t lane_##name##_of_many(const elem *x, size_t n) {               \
        return best_index_of_many(o, x, n);                                                                            \
    }                                                                                                                  \
    ptrdiff_t KERNEL(index_of_##name)(const elem *x, size_t n) { return best_index(o, x, n, lane_##name##_of_many); }

DEFINE_ORDER(min, LEAST)
DEFINE_ORDER(max, GREATEST)
#if ELEM_SIGNED || ELEM_FLOAT
DEFINE_ORDER(min_magnitude, LEAST | BY_MAGNITUDE)
DEFINE_ORDER(max_magnitude, GREATEST | BY_MAGNITUDE)
#endif
#if ELEM_FLOAT
DEFINE_ORDER(min_number, LEAST | NUMBER)
DEFINE_ORDER(max_number, GREATEST | NUMBER)
DEFINE_ORDER(min_magnitude_number, LEAST | BY_MAGNITUDE | NUMBER)
DEFINE_ORDER(max_magnitude_number, GREATEST | BY_MAGNITUDE | NUMBER)
#endif

static inline vec clamp(vec x, vec low, vec high) { return winner(LEAST, winner(GREATEST, x, low), high); }

void KERNEL(clamp)(elem *dst, const elem *x, const elem *low, const elem *high, size_t n) {
    map3(clamp, dst, x, low, high, n);
}

static inline vec clamp_scalar(vec x, vec low, vec high) {
    return winner_against_number(LEAST, winner_against_number(GREATEST, x, low), high);
}

void KERNEL(clamp_scalar)(elem *dst, const elem *x, elem low, elem high, size_t n) {
    if (settled_by_nan(GREATEST, dst, x, low, n) || settled_by_nan(LEAST, dst, x, high, n)) return;
    map3(clamp_scalar, dst, x, low, high, n);
}
