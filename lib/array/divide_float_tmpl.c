#include "array/map.h"

static inline vec divide(vec x, vec y) { return x / y; }

void KERNEL(divide)(elem *dst, const elem *x, const elem *y, size_t n) { map2(divide, dst, x, y, n); }

void KERNEL(divide_scalar)(elem *dst, const elem *x, elem y, size_t n) { map2(divide, dst, x, y, n); }
