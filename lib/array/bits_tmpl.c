#define ROWS "array/rows/bits.def"
#include "array/map.h"
#include "array/total.h"

static inline vec bitwise_and(vec x, vec y) { return x & y; }
static inline vec bitwise_or(vec x, vec y) { return x | y; }
static inline vec bitwise_xor(vec x, vec y) { return x ^ y; }

void KERNEL(and_scalar)(elem *dst, const elem *x, elem y, size_t n) { map2(bitwise_and, dst, x, y, n); }
void KERNEL(or_scalar)(elem *dst, const elem *x, elem y, size_t n) { map2(bitwise_or, dst, x, y, n); }
void KERNEL(xor_scalar)(elem *dst, const elem *x, elem y, size_t n) { map2(bitwise_xor, dst, x, y, n); }

#if ELEM_BITS == 8
void KERNEL (and)(elem *dst, const elem *x, const elem *y, size_t n) { map2(bitwise_and, dst, x, y, n); }
void KERNEL(or)(elem *dst, const elem *x, const elem *y, size_t n) { map2(bitwise_or, dst, x, y, n); }
void KERNEL (xor)(elem *dst, const elem *x, const elem *y, size_t n) { map2(bitwise_xor, dst, x, y, n); }
void KERNEL(not )(elem *dst, const elem *x, size_t n) { KERNEL(xor_scalar)(dst, x, ALL_BITS, n); }

static inline vec differing_bits(vec x, vec y) { return popcount(x ^ y); }

u64 KERNEL(hamming_bit_distance)(const elem *x, const elem *y, size_t n) { return total2(differing_bits, 8, x, y, n); }
#endif

void KERNEL(leading_zeros)(elem *dst, const elem *x, size_t n) { map1(leading_zeros, dst, x, n); }
void KERNEL(trailing_zeros)(elem *dst, const elem *x, size_t n) { map1(trailing_zeros, dst, x, n); }
void KERNEL(popcount)(elem *dst, const elem *x, size_t n) { map1(popcount, dst, x, n); }

u64 KERNEL(total_leading_zeros)(const elem *x, size_t n) { return total1(leading_zeros, ELEM_BITS, x, n); }
u64 KERNEL(total_trailing_zeros)(const elem *x, size_t n) { return total1(trailing_zeros, ELEM_BITS, x, n); }
u64 KERNEL(total_popcount)(const elem *x, size_t n) { return total1(popcount, ELEM_BITS, x, n); }
