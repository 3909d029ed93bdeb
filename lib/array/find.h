/* The loop driver for searches.
 *
 *     find_first(formula, n)         the first index that passes the formula's test, or n; the formula keeps lanes
 *     occurs(formula, outcome, n)    whether the test has that outcome anywhere */
#ifndef LANE_ARRAY_FIND_H
#define LANE_ARRAY_FIND_H

#include "array/formula.h"
#include "simd/numeric.h"

enum { FIND_UNROLL = IS_PORTABLE ? 2 : 4 };

INLINE size_t find_first(const formula *f, size_t n) {
    if (UNLIKELY(n == 0)) return 0;
    mask found = evaluate_test(f, 0, n);
    if (LIKELY(any(found))) return first_set(found);
    if (n <= LANES) return n;

    size_t at = count_to_boundary(f->x.array, sizeof(elem));
    NOT_UNROLLED for (; at + FIND_UNROLL * LANES <= n; at += FIND_UNROLL * LANES) {
        UNROLLED for (size_t k = 0; k < FIND_UNROLL; k++) found =
            either(found, evaluate_test(f, at + k * LANES, LANES));
        if (any(found)) break;
    }
    NOT_UNROLLED for (; at < n; at += LANES) {
        if (at > n - LANES) at = n - LANES;
        found = evaluate_test(f, at, LANES);
        if (any(found)) return at + first_set(found);
    }
    return n;
}

INLINE mask merged(bool outcome, mask a, mask b) { return outcome ? either(a, b) : a & b; }
INLINE bool shows(bool outcome, mask m) { return outcome ? any(m) : !every(m); }

INLINE bool occurs(const formula *f, bool outcome, size_t n) {
    if (LIKELY(is_short(n, LANES))) return shows(outcome, evaluate_test(f, 0, n));
    if (n == 0) return false;
    const size_t last = n - LANES;
    mask seen = merged(outcome, evaluate_test(f, 0, LANES), evaluate_test(f, last, LANES));
    if (last <= LANES || shows(outcome, seen)) return shows(outcome, seen);

    size_t at = count_to_boundary(f->x.array, sizeof(elem));
    NOT_UNROLLED for (; at + FIND_UNROLL * LANES < n; at += FIND_UNROLL * LANES) {
        mask group = evaluate_test(f, at, LANES);
        UNROLLED for (size_t k = 1; k < FIND_UNROLL; k++) group =
            merged(outcome, group, evaluate_test(f, at + k * LANES, LANES));
        if (shows(outcome, group)) return true;
    }
    NOT_UNROLLED for (; at < last; at += LANES) seen = merged(outcome, seen, evaluate_test(f, at, LANES));
    return shows(outcome, seen);
}

#endif
