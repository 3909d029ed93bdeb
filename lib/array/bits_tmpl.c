#include "array/map.h"
#include "array/total.h"

static inline vec bitwise_and(vec x, vec y) { return x & y; }

void KERNEL(and_scalar)(elem *dst, const elem *x, elem y, size_t n) { map2(bitwise_and, dst, x, y, n); }

void KERNEL(leading_zeros)(elem *dst, const elem *x, size_t n) { map1(leading_zeros, dst, x, n); }
void KERNEL(trailing_zeros)(elem *dst, const elem *x, size_t n) { map1(trailing_zeros, dst, x, n); }
void KERNEL(popcount)(elem *dst, const elem *x, size_t n) { map1(popcount, dst, x, n); }

u64 KERNEL(total_leading_zeros)(const elem *x, size_t n) { return total1(leading_zeros, ELEM_BITS, x, n); }
u64 KERNEL(total_trailing_zeros)(const elem *x, size_t n) { return total1(trailing_zeros, ELEM_BITS, x, n); }
u64 KERNEL(total_popcount)(const elem *x, size_t n) { return total1(popcount, ELEM_BITS, x, n); }
