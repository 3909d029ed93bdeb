#if ELEM_FLOAT

#include "array/sum.h"

elem KERNEL(sum_of_magnitudes)(const elem *x, size_t n) { return sum1(magnitude, x, n); }

#else

#include "array/total.h"

u64 KERNEL(sum_of_magnitudes)(const elem *x, size_t n) { return total1(magnitude, ALL_BITS, x, n); }

#endif
