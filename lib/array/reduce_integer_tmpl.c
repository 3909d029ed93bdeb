/* Sums and products of integers, modulo 2^64. */
#define ROWS "array/rows/reduce.def"
#include "array/total.h"
#include "simd/numeric.h"
#include "simd/widths.h"

typedef PASTE(WIDE_, ELEM_NAME) wide;

u64 KERNEL(sum_of_magnitudes)(const elem *x, size_t n) { return total1(magnitude, ALL_BITS, x, n); }

static inline vec above_lowest(vec x) { return x ^ LOWEST; }

wide KERNEL(sum)(const elem *x, size_t n) {
    if (!ELEM_SIGNED) return (wide)KERNEL(sum_of_magnitudes)(x, n);
    if (ELEM_BITS == 64) return (wide)KERNEL_NAMED(sum_of_magnitudes_, u64)((const u64 *)x, n);
    return (wide)(total1(above_lowest, ALL_BITS, x, n) + n * (u64)LOWEST);
}

#if ELEM_BITS == 64
static inline vec upper_half(vec x) { return (vec)((uvec)above_lowest(x) >> 32); }
#endif

/* Of a number in two's complement, of a magnitude under 2^125. */
INLINE f64 rounded_to_double(u128 v) {
    if (v.high == (u64)((i64)v.low >> 63)) return (f64)(i64)v.low;
    const int dropped = 64 - __builtin_clrsbll((i64)v.high);
    return (f64)(i64)shift_right_to_odd(v, (unsigned)dropped).low * (f64)((i64)1 << (dropped & 63));
}

/* In pieces whose sums are exact. For 64 bits, the sum of the upper halves tells what the plain sum lost. */
f64 KERNEL(average)(const elem *x, size_t n) {
    const size_t piece = ELEM_BITS == 64 ? 2048 : (size_t)1 << 30;
    if (ELEM_BITS < 64 && LIKELY(n <= piece)) return (f64)(i64)KERNEL(sum)(x, n) / (f64)(i64)n;
    u128 sum = {0, 0};
    for (size_t at = 0; at < n; at += piece) {
        const size_t count = n - at < piece ? n - at : piece;
        const u64 wrapped = (u64)KERNEL(sum)(x + at, count);
#if ELEM_BITS == 64
        const i64 upper = (i64)total1(upper_half, ALL_BITS, x + at, count) + (i64)count * (LOWEST >> 32);
        const i64 high = (upper >> 32) + (wrapped < (u64)upper << 32);
#else
        const i64 high = (i64)wrapped >> 63;
#endif
        sum = add_wide(sum, (u128){(u64)high, wrapped});
    }
    return rounded_to_double(sum) / (f64)n;
}

/* Narrow products are summed as pairs of 32-bit words, as a tally is. A bias keeps signed words from going negative. */
#define WORD_BIAS (ELEM_SIGNED && ELEM_BITS <= 16 ? (u32)INT32_MAX : 0)

typedef struct {
    u64v all, high;
} product_sum;

INLINE void add_words(product_sum *sum, u32v words) {
    sum->all += (u64v)(words + WORD_BIAS);
    sum->high += (u64v)(words + WORD_BIAS) >> 32;
}

INLINE i16v even_bytes(vec v) { return ELEM_SIGNED ? (i16v)((u16v)v << 8) >> 8 : (i16v)v & 0xFF; }
INLINE i16v odd_bytes(vec v) { return ELEM_SIGNED ? (i16v)v >> 8 : (i16v)((u16v)v >> 8); }

INLINE void add_products(product_sum *sum, vec x, vec y) {
    if (ELEM_BITS == 8) {
        add_words(sum, pair_products(even_bytes(x), even_bytes(y)) + pair_products(odd_bytes(x), odd_bytes(y)));
    } else if (ELEM_BITS == 16 && ELEM_SIGNED) {
        add_words(sum, pair_products((i16v)x, (i16v)y));
    } else if (ELEM_BITS == 16) {
        add_words(sum, ((u32v)x & 0xFFFF) * ((u32v)y & 0xFFFF));
        add_words(sum, ((u32v)x >> 16) * ((u32v)y >> 16));
    } else {
        sum->all += low_word_products((u64v)x, (u64v)y, ELEM_SIGNED) +
                    low_word_products(upper_words((u64v)x), upper_words((u64v)y), ELEM_SIGNED);
    }
}

INLINE u64v fold_words(u64v v, bool multiplies) {
    FOR_EACH_HALVING(bytes, u64) v = multiplies ? v * (u64v)exchange((vec)v, bytes) : v + (u64v)exchange((vec)v, bytes);
    return v;
}

INLINE wide dot(const elem *x, const elem *y, bool same, size_t n) {
    product_sum sum = {0};
    size_t at = 0;
    NOT_UNROLLED for (; n - at >= 2 * LANES; at += 2 * LANES) {
        UNROLLED for (size_t k = 0; k < 2 * LANES; k += LANES) add_products(&sum, load(x + at + k), load(y + at + k));
    }
    if (n - at >= LANES) add_products(&sum, load(x + at), load(y + at)), at += LANES;
    if (at < n) {
        vec a = load_first(x + at, n - at, (vec){0});
        add_products(&sum, a, same ? a : load_first(y + at, n - at, (vec){0}));
        at += LANES;
    }
    return (wide)(fold_words(sum.all - (sum.high << 32) + sum.high, false)[0] - (u64)at * sizeof(elem) / 4 * WORD_BIAS);
}

static inline vec square(vec x) { return x * x; }

wide KERNEL(dot)(const elem *x, const elem *y, size_t n) {
    return ELEM_BITS == 64 ? (wide)total2(multiply, ALL_BITS, x, y, n) : dot(x, y, false, n);
}

wide KERNEL(sum_of_squares)(const elem *x, size_t n) {
    return ELEM_BITS == 64 ? (wide)total1(square, ALL_BITS, x, n) : dot(x, x, true, n);
}

enum { WIDE_LANES = VECTOR_BYTES / sizeof(u64), PRODUCT_CHAINS = IS_PORTABLE ? 1 : 4 };

/* x + y_sign * y, in lanes of `width` bytes, so without wrapping to elem. */
INLINE u8v factors(const elem *x, const elem *y, int y_sign, size_t at, size_t width) {
    const size_t count = VECTOR_BYTES / width;
    const u8v a = widen((vec)load_at_most(x + at, count, count, sizeof(elem)), width);
    if (y_sign == 0) return a;
    const u8v b = widen((vec)load_at_most(y + at, count, count, sizeof(elem)), width);
    if (width == 4) return (u8v)(y_sign > 0 ? (u32v)a + (u32v)b : (u32v)a - (u32v)b);
    return (u8v)(y_sign > 0 ? (u64v)a + (u64v)b : (u64v)a - (u64v)b);
}

/* How many factors can be multiplied exactly by narrower instructions, which are the quicker, into each 64-bit lane. */
INLINE size_t factors_a_lane(int y_sign) {
    return ELEM_BITS == 8 ? 4 : ELEM_BITS == 16 || (ELEM_BITS == 32 && !y_sign) ? 2 : 1;
}

INLINE u64v part_products(const elem *x, const elem *y, int y_sign, size_t at) {
    if (factors_a_lane(y_sign) == 1) return (u64v)factors(x, y, y_sign, at, sizeof(u64));
    u32v words = (u32v)factors(x, y, y_sign, at, sizeof(u32));
    if (ELEM_BITS == 8) words *= (u32v)factors(x, y, y_sign, at + 2 * WIDE_LANES, sizeof(u32));
    return low_word_products((u64v)words, upper_words((u64v)words), ELEM_SIGNED || ELEM_BITS < 32);
}

INLINE wide product(const elem *x, const elem *y, int y_sign, size_t n) {
    const size_t step = factors_a_lane(y_sign) * WIDE_LANES;
    size_t at = 0;
    u64 result = 1;
    if (UNLIKELY(n >= step && n >= 16)) {
        u64v chains[PRODUCT_CHAINS];
        UNROLLED for (size_t k = 0; k < PRODUCT_CHAINS; k++) chains[k] = (u64v){0} + 1;
        NOT_UNROLLED for (; n - at >= PRODUCT_CHAINS * step; at += PRODUCT_CHAINS * step) {
            UNROLLED for (size_t k = 0; k < PRODUCT_CHAINS; k++) chains[k] *=
                part_products(x, y, y_sign, at + k * step);
        }
        UNROLLED for (size_t k = 1; k < PRODUCT_CHAINS; k++) chains[0] *= chains[k];
        NOT_UNROLLED for (; n - at >= step; at += step) chains[0] *= part_products(x, y, y_sign, at);
        result = fold_words(chains[0], true)[0];
    }
    NOT_UNROLLED for (; at < n; at++) {
        elem a, b = 0;
        memcpy(&a, x + at, sizeof a);
        if (y_sign) memcpy(&b, y + at, sizeof b);
        result *= (u64)(wide)a + (u64)y_sign * (u64)(wide)b;
    }
    return (wide)result;
}

wide KERNEL(product)(const elem *x, size_t n) { return product(x, x, 0, n); }
wide KERNEL(product_of_sums)(const elem *x, const elem *y, size_t n) { return product(x, y, 1, n); }
wide KERNEL(product_of_differences)(const elem *x, const elem *y, size_t n) { return product(x, y, -1, n); }
