/* Minimum and maximum, element by element and over an array. */
#define ROWS "array/rows/order.def"
#define MAP_UNROLL (IS_PORTABLE ? 1 : 2)
#include "array/extremes.h"
#include "array/map.h"

static inline vec pick(void *o, vec x, vec y) { return winner(*(const order *)o, x, y); }

#define DEFINE_ORDER(name, o)                                                                                          \
    void KERNEL(name)(elem * dst, const elem *x, const elem *y, size_t n) {                                            \
        map2_with(pick, &(order){o}, dst, x, y, n);                                                                    \
    }                                                                                                                  \
    void KERNEL(name##_scalar)(elem * dst, const elem *x, elem y, size_t n) {                                          \
        map2_with(pick, &(order){o}, dst, x, y, n);                                                                    \
    }                                                                                                                  \
    elem KERNEL(reduce_##name)(const elem *x, size_t n) { return best_value(o, x, n); }                                \
    ptrdiff_t KERNEL(index_of_##name)(const elem *x, size_t n) { return best_index(o, x, n); }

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

void KERNEL(clamp_scalar)(elem *dst, const elem *x, elem low, elem high, size_t n) {
    map3(clamp, dst, x, low, high, n);
}
