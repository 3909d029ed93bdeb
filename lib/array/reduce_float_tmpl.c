/* Sums and products of floats, in the order that sum.h fixes. Nothing is fused, so the portable target agrees too. */
#define ROWS "array/rows/reduce.def"
#include "array/sum.h"
#include "array/total.h"
#include "simd/numeric.h"

static inline vec itself(vec x) { return x; }
static inline vec square(vec x) { return x * x; }
static inline vec add(vec x, vec y) { return x + y; }
static inline vec subtract(vec x, vec y) { return x - y; }
static inline vec squared_difference(vec x, vec y) { return square(x - y); }

elem KERNEL(sum)(const elem *x, size_t n) { return sum1(itself, x, n); }
elem KERNEL(sum_of_magnitudes)(const elem *x, size_t n) { return sum1(magnitude, x, n); }
elem KERNEL(sum_of_squares)(const elem *x, size_t n) { return sum1(square, x, n); }
elem KERNEL(dot)(const elem *x, const elem *y, size_t n) { return sum2(multiply, x, y, n); }
elem KERNEL(squared_distance)(const elem *x, const elem *y, size_t n) { return sum2(squared_difference, x, y, n); }

elem KERNEL(product)(const elem *x, size_t n) { return product1(itself, x, n); }
elem KERNEL(product_of_sums)(const elem *x, const elem *y, size_t n) { return product2(add, x, y, n); }
elem KERNEL(product_of_differences)(const elem *x, const elem *y, size_t n) { return product2(subtract, x, y, n); }

static inline mask differ(void *unused, vec x, vec y) {
    (void)unused;
    return invert(equal(x, y));
}

u64 KERNEL(hamming_distance)(const elem *x, const elem *y, size_t n) { return count2(differ, x, y, n); }
