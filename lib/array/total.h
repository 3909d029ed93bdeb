/* The loop driver for exact sums of unsigned terms.
 *
 *     total1(f, largest, x, n)     the sum of f(x[i]) modulo 2^64, where no term exceeds `largest` */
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
    return fits_a_lane ? tally_add(sum, small_terms) : sum;
}

/* Elements `at` to `end`, at least a vector's worth, with loads from `anchor` aligned. */
INLINE u64 total_block(const formula *f, uelem largest, const elem *anchor, size_t at, size_t end) {
    const vec zero = {0};
    size_t head = count_to_boundary(anchor + at, sizeof(elem));
    tally sum = tally_add((tally){0}, (uvec)choose(first_lanes(head), evaluate(f, at, LANES), zero));
    for (at += head; at + TOTAL_UNROLL * LANES <= end; at += TOTAL_UNROLL * LANES)
        sum = tally_group(sum, f, largest, at);
    NOT_UNROLLED for (; at + LANES < end; at += LANES) sum = tally_add(sum, (uvec)evaluate(f, at, LANES));
    mask counted = first_lanes(LANES - (end - at));
    return tally_total(tally_add(sum, (uvec)choose(counted, zero, evaluate(f, end - LANES, LANES))));
}

INLINE u64 total_formula(const formula *f, uelem largest, const elem *anchor, size_t n) {
    if (UNLIKELY(n < LANES))
        return n ? tally_total(tally_add((tally){0}, (uvec)choose(first_lanes(n), evaluate(f, 0, n), (vec){0}))) : 0;
    u64 total = 0;
    size_t at = 0;
    do {
        /* Half the capacity, so that the last block is never shorter than a vector. */
        size_t end = n - at > TALLY_CAPACITY ? at + TALLY_CAPACITY / 2 : n;
        total += total_block(f, largest, anchor, at, end);
        at = end;
    } while (UNLIKELY(at < n));
    return total;
}

INLINE u64 total1(vec (*f)(vec x), uelem largest, const elem *x, size_t n) {
    return total_formula(&(formula){.of1 = f, .x = array_operand(x)}, largest, x, n);
}

#endif
