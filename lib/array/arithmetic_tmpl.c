#include "array/map.h"

static inline vec negate(vec x) { return -x; }

void KERNEL(negate)(elem *dst, const elem *x, size_t n) { map1(negate, dst, x, n); }

static inline vec add_multiply(vec x, vec y, vec factor) { return multiply(x + y, factor); }

void KERNEL(add_multiply)(elem *dst, const elem *x, const elem *y, const elem *factor, size_t n) {
    map3(add_multiply, dst, x, y, factor, n);
}

void KERNEL(add_multiply_scalar_addend)(elem *dst, const elem *x, elem y, const elem *factor, size_t n) {
    map3(add_multiply, dst, x, y, factor, n);
}

void KERNEL(add_multiply_scalar_factor)(elem *dst, const elem *x, const elem *y, elem factor, size_t n) {
    map3(add_multiply, dst, x, y, factor, n);
}
