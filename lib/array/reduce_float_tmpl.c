/* Sums of floats, in the order that sum.h fixes. Nothing is fused, so the portable target agrees too. */
#define ROWS "array/rows/reduce.def"
#include "array/sum.h"

typedef elem of_one(const elem *x, size_t n);
typedef elem of_two(const elem *x, const elem *y, size_t n);

/* The hardware's prefetcher starts afresh on each page. Asking for the first lines of a later block's pages hides that,
 * where asking for every line would be slower. */
INLINE void wake_pages(const elem *block) {
    enum { PAGE = 4096, LINES = 4 };
    const u8 *ahead = (const u8 *)(block + 2 * BLOCK_LENGTH) - (uintptr_t)block % PAGE;
    UNROLLED for (size_t k = 0; k < BLOCK_LENGTH * sizeof(elem) / PAGE * LINES; k++)
        __builtin_prefetch(ahead + k / LINES * PAGE + k % LINES * CACHE_LINE, 0, 2);
}

/* A kernel does one block itself, and comes back through here for each of more. */
static __attribute__((noinline)) elem lane_pairwise(const elem *x, const elem *y, size_t n, of_one *one, of_two *two) {
    /* Results for 2^k blocks wait here for their equal, as the carries of a binary counter do. */
    elem waiting[64], result = 0;
    size_t depth = 0;
    for (size_t at = 0, blocks = 1; at < n; at += BLOCK_LENGTH, blocks++) {
        const size_t count = n - at < BLOCK_LENGTH ? n - at : BLOCK_LENGTH;
        if (n - at > 64 * BLOCK_LENGTH) {
            wake_pages(x + at);
            if (y) wake_pages(y + at);
        }
        result = one ? one(x + at, count) : two(x + at, y + at, count);
        for (size_t carry = blocks; depth > 0 && (carry % 2 == 0 || at + count == n); carry /= 2)
            result += waiting[--depth];
        waiting[depth++] = result;
    }
    return result;
}

#define DEFINE_TERM(name, term)                                                                                        \
    static inline void name##_term(vec *terms, vec x, vec y) { (void)y, terms[0] = term; }

#define DEFINE_OF_ONE(name, term)                                                                                      \
    DEFINE_TERM(name, term)                                                                                            \
    elem KERNEL(name)(const elem *x, size_t n) {                                                                       \
        if (UNLIKELY(n > BLOCK_LENGTH)) return lane_pairwise(x, NULL, n, KERNEL(name), NULL);                          \
        elem result;                                                                                                   \
        sum_block(&result, &(series){INPUTS1(x), .terms = name##_term, .count = 1}, n);                                \
        return result;                                                                                                 \
    }

#define DEFINE_OF_TWO(name, term)                                                                                      \
    DEFINE_TERM(name, term)                                                                                            \
    elem KERNEL(name)(const elem *x, const elem *y, size_t n) {                                                        \
        if (UNLIKELY(n > BLOCK_LENGTH)) return lane_pairwise(x, y, n, NULL, KERNEL(name));                             \
        elem result;                                                                                                   \
        sum_block(&result, &(series){INPUTS2(x, y), .terms = name##_term, .count = 1}, n);                             \
        return result;                                                                                                 \
    }

DEFINE_OF_ONE(sum, x)
DEFINE_OF_ONE(sum_of_magnitudes, magnitude(x))
DEFINE_OF_ONE(sum_of_squares, multiply(x, x))
DEFINE_OF_TWO(dot, multiply(x, y))
DEFINE_OF_TWO(squared_distance, multiply(x - y, x - y))
