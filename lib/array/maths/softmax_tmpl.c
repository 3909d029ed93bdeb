#include "array/maths/exp.h"

__attribute__((visibility("hidden"))) elem KERNEL(sum)(const elem *x, size_t n);

/* This may miss a NaN, which spoils the sum in any case. */
INLINE elem largest_of(const elem *x, size_t n) {
    vec first = n < LANES ? load_ends(x, n) : load(x + n - LANES), tops[4] = {first, first, first, first};
    size_t at = 0;
    for (; at + 4 * LANES <= n; at += 4 * LANES) {
        UNROLLED for (size_t k = 0; k < 4; k++) tops[k] = at_least(load(x + at + k * LANES), tops[k]);
    }
    vec top = at_least(at_least(tops[0], tops[1]), at_least(tops[2], tops[3]));
    for (; at + LANES <= n; at += LANES) top = at_least(load(x + at), top);
    UNROLLED for (size_t bytes = VECTOR_BYTES / 2; bytes >= sizeof(elem); bytes /= 2) top =
        larger(top, exchange(top, bytes));
    return top[0];
}

static inline vec exp_below(vec x, vec top) { return exponential(x - top, BASE_E); }
static inline vec share(vec x, vec factor) { return x * factor; }

void KERNEL(softmax)(elem *dst, const elem *x, size_t n) {
    if (n == 0) return;
    map2(exp_below, dst, x, largest_of(x, n), n);
    map2(share, dst, dst, 1 / KERNEL(sum)(dst, n), n);
}
