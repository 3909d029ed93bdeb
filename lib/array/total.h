/* The loop driver for exact sums of unsigned terms.
 *
 *     total1(f, largest, x, n)     the sum of f(x[i]) modulo 2^64, where no term exceeds `largest`
 *     count2(test, x, y, n)        how often test(NULL, x[i], y[i]) holds */
#ifndef LANE_ARRAY_TOTAL_H
#define LANE_ARRAY_TOTAL_H

#include "array/formula.h"

enum { TOTAL_UNROLL = 4 };

INLINE tally tally_group(tally sum, const formula *f, uelem largest, size_t at) {
    uvec small_terms = {0};
    bool fits_a_lane = ELEM_BITS == 64 || largest <= ALL_BITS / TOTAL_UNROLL;
    UNROLLED for (size_t k = 0; k < TOTAL_UNROLL; k++) {
        uvec terms = (uvec)evaluate(f, at + k * LANES, LANES);
        if (fits_a_lane)
            small_terms += terms;
        else
            sum = tally_add(sum, terms);
    }
    /* Keeps the compiler from regrouping the additions into one long chain. */
    return fits_a_lane ? tally_add(sum, (uvec)in_register((vec)small_terms)) : sum;
}

INLINE uvec first_terms(vec terms, size_t count) { return (uvec)choose(first_lanes(count), terms, (vec){0}); }
INLINE uvec last_terms(vec terms, size_t count) { return (uvec)choose(first_lanes(LANES - count), (vec){0}, terms); }

/* Elements `at` to `end`, which is a vector or more into the array. They are no more than a tally holds. */
INLINE u64 total_block(const formula *f, uelem largest, size_t at, size_t end) {
    tally sum = {0};
    if (UNLIKELY(worth_aligning(end - at, LANES))) {
        size_t head = count_to_boundary(f->x.array + at, sizeof(elem));
        sum = tally_add(sum, first_terms(evaluate(f, at, LANES), head));
        at += head;
    }
    const size_t stride = TOTAL_UNROLL * LANES;
    NOT_UNROLLED for (; end - at >= stride; at += stride) sum = tally_group(sum, f, largest, at);
    if (LIKELY(at == end)) return tally_total(sum);

    NOT_UNROLLED for (; end - at > LANES; at = opaque(at + LANES)) sum = tally_add(sum, (uvec)evaluate(f, at, LANES));
    return tally_total(tally_add(sum, last_terms(evaluate(f, end - LANES, LANES), end - at)));
}

INLINE u64 total_formula(const formula *f, uelem largest, size_t n) {
    if (SOMETIMES(is_short(n, LANES), 0.6))
        return tally_total(tally_add((tally){0}, first_terms(evaluate(f, 0, n), n)));
    if (!IS_PORTABLE && SOMETIMES(n - LANES <= LANES, 0.3))
        return tally_total(tally_add(tally_add((tally){0}, (uvec)evaluate(f, 0, LANES)),
                                     last_terms(evaluate(f, n - LANES, LANES), n - LANES)));
    if (TALLY_CAPACITY == SIZE_MAX) return total_block(f, largest, opaque(0), n);
    u64 total = 0;
    size_t at = opaque(0);
    do {
        const size_t end = UNLIKELY(n - at > TALLY_CAPACITY) ? at + TALLY_CAPACITY : n;
        total += total_block(f, largest, at, end);
        at = end;
    } while (UNLIKELY(at < n));
    return total;
}

#define TOTAL_(largest, n, ...) total_formula(&(formula){__VA_ARGS__, .keeps_lanes = true}, largest, n)
#define total1(f, largest, a, n) TOTAL_(largest, n, .of1 = f, INPUTS1(a))
#define total2(f, largest, a, b, n) TOTAL_(largest, n, .of2 = f, INPUTS2(a, b))
#define count2(test, a, b, n) TOTAL_(1, n, .of_test = test, INPUTS2(a, b))

#endif
