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

typedef elem of_one(const elem *x, size_t n);
typedef elem of_two(const elem *x, const elem *y, size_t n);

/* A kernel does one block itself, and comes back through here for each of more. */
static __attribute__((noinline)) elem lane_pairwise(const elem *x, const elem *y, size_t n, of_one *one, of_two *two,
                                                    bool multiplies) {
    /* Results for 2^k blocks wait here for their equal, as the carries of a binary counter do. */
    elem waiting[64];
    size_t depth = 0;
    for (size_t at = 0, blocks = 1; at < n; at += BLOCK_LENGTH, blocks++) {
        const size_t count = n - at < BLOCK_LENGTH ? n - at : BLOCK_LENGTH;
        elem result = one ? one(x + at, count) : two(x + at, y + at, count);
        for (size_t merges = at + count == n ? depth : (size_t)__builtin_ctzll(blocks); merges > 0; merges--)
            result = multiplies ? result * waiting[--depth] : result + waiting[--depth];
        waiting[depth++] = result;
    }
    return waiting[0];
}

#define DEFINE_OF_ONE(name, driver, term, multiplies)                                                                  \
    elem KERNEL(name)(const elem *x, size_t n) {                                                                       \
        return LIKELY(n <= BLOCK_LENGTH) ? driver(term, x, n)                                                          \
                                         : lane_pairwise(x, NULL, n, KERNEL(name), NULL, multiplies);                  \
    }
#define DEFINE_OF_TWO(name, driver, term, multiplies)                                                                  \
    elem KERNEL(name)(const elem *x, const elem *y, size_t n) {                                                        \
        return LIKELY(n <= BLOCK_LENGTH) ? driver(term, x, y, n)                                                       \
                                         : lane_pairwise(x, y, n, NULL, KERNEL(name), multiplies);                     \
    }

DEFINE_OF_ONE(sum, sum1, itself, false)
DEFINE_OF_ONE(sum_of_magnitudes, sum1, magnitude, false)
DEFINE_OF_ONE(sum_of_squares, sum1, square, false)
DEFINE_OF_TWO(dot, sum2, multiply, false)
DEFINE_OF_TWO(squared_distance, sum2, squared_difference, false)
DEFINE_OF_ONE(product, product1, itself, true)
DEFINE_OF_TWO(product_of_sums, product2, add, true)
DEFINE_OF_TWO(product_of_differences, product2, subtract, true)

static inline mask differ(void *unused, vec x, vec y) {
    (void)unused;
    return invert(equal(x, y));
}

u64 KERNEL(hamming_distance)(const elem *x, const elem *y, size_t n) { return count2(differ, x, y, n); }
