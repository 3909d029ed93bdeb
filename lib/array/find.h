/* The loop driver for searches.
 *
 *     find_first(formula, n)     the first index that passes the formula's test, or n; the formula keeps lanes */
#ifndef LANE_ARRAY_FIND_H
#define LANE_ARRAY_FIND_H

#include "array/formula.h"
#include "simd/numeric.h"

enum { FIND_UNROLL = IS_PORTABLE ? 2 : 4 };

INLINE size_t find_first(const formula *f, size_t n) {
    if (n == 0) return 0;
    mask found = evaluate_test(f, 0, n);
    if (any(found)) return first_set(found);
    if (n <= LANES) return n;

    size_t at = count_to_boundary(f->x.array, sizeof(elem));
    NOT_UNROLLED for (; at + FIND_UNROLL * LANES <= n; at += FIND_UNROLL * LANES) {
        UNROLLED for (size_t k = 0; k < FIND_UNROLL; k++) found |= evaluate_test(f, at + k * LANES, LANES);
        if (any(found)) break;
    }
    NOT_UNROLLED for (; at < n; at += LANES) {
        if (at > n - LANES) at = n - LANES;
        found = evaluate_test(f, at, LANES);
        if (any(found)) return at + first_set(found);
    }
    return n;
}

#endif
