/* The loop driver for sums of floats, over one block.
 *
 *     sum_block(sums, series, n)     sums[s] is the sum of the series' terms number s
 *
 * The order of the additions depends on n alone, so every instruction set and alignment gives the same bits:
 *   1. The array is cut into blocks of 32 rows, and a row is 256 bytes (128 for several sums, to fit the registers).
 *   2. Each column of a block is added from top to bottom.
 *   3. The columns' sums are folded by halves: column j takes in column j + 32 (f32), then j + 16, and so on.
 *   4. The blocks' sums are added pairwise, which is left to the caller.
 * Folding by halves pairs the same columns however the row is rotated. That frees the loads to be aligned. */
#ifndef LANE_ARRAY_SUM_H
#define LANE_ARRAY_SUM_H

#include "array/formula.h"

enum { MOST_SUMS = 3, MOST_ROW_VECTORS = 256 / VECTOR_BYTES, BLOCK_LENGTH = 32 * 256 / sizeof(elem) };

typedef struct {
    operand x, y;
    void (*terms)(vec *terms, vec x, vec y);
    size_t count; /* of the terms */
} series;

typedef vec column_set[MOST_SUMS][MOST_ROW_VECTORS];

#define FOR_EACH_SUM UNROLLED for (size_t s = 0; s < of->count; s++)

INLINE size_t row_vectors(const series *of) { return of->count == 1 ? MOST_ROW_VECTORS : MOST_ROW_VECTORS / 2; }

/* One flat loop over the levels of the fold, so that it unrolls and the columns stay in registers. */
INLINE elem fold_columns(const series *of, vec *columns) {
    UNROLLED for (size_t k = 1; k < row_vectors(of); k++) {
        size_t top = row_vectors(of) - k, half = power_of_two_below(top + 1);
        columns[top - half] += columns[top];
    }
    return sum_by_halves(columns[0]);
}

INLINE void terms_at(vec *terms, const series *of, size_t at, size_t count) {
    of->terms(terms, fetch(&of->x, at, count, true), fetch(&of->y, at, count, true));
    if (count < LANES) FOR_EACH_SUM terms[s] = choose(first_lanes(count), terms[s], splat(0));
}

/* The last `count` terms, less than a vector's worth, of a series that fills a vector. */
INLINE void last_terms(vec *terms, const series *of, size_t n, size_t count) {
#ifdef HAS_MOVE_TO_BOTTOM
    terms_at(terms, of, n - LANES, LANES);
    FOR_EACH_SUM terms[s] = move_to_bottom(terms[s], count);
#else
    FOR_EACH_SUM terms[s] = splat(0);
    if (count) terms_at(terms, of, n - count, count);
#endif
}

INLINE void take_in(column_set columns, const series *of, size_t column, const vec *terms) {
    FOR_EACH_SUM columns[s][column] += terms[s];
}

/* The terms before x's first vector boundary go in the top lanes of the last column. Returns their count. */
INLINE size_t take_in_head(column_set columns, const series *of) {
    const size_t head = count_to_boundary(of->x.array, sizeof(elem));
    if (head == LANES) return 0;
    vec terms[MOST_SUMS];
    terms_at(terms, of, 0, LANES);
    FOR_EACH_SUM terms[s] = move_to_top(terms[s], head);
    take_in(columns, of, row_vectors(of) - 1, terms);
    return head;
}

#ifdef HAS_SLIDE
/* Where y lies otherwise than x in its cache lines, each of its loads would straddle two. This takes whole rows from
 * aligned loads and shuffles instead, keeping clear of y's ends. Returns the index where it stopped. */
INLINE size_t take_in_skewed_rows(column_set columns, const series *of, size_t at, size_t n) {
    const size_t row = row_vectors(of) * LANES, lag = (uintptr_t)(of->y.array + at) % VECTOR_BYTES / sizeof(elem);
    if (lag == 0) return at;
    vec before = move_to_top(load(of->y.array + at), LANES - lag), terms[MOST_SUMS];
    NOT_UNROLLED for (; at + row + LANES <= n; at += row) {
        UNROLLED for (size_t k = 0; k < row_vectors(of); k++) {
            const vec after = load(of->y.array + at + (k + 1) * LANES - lag);
            of->terms(terms, load(of->x.array + at + k * LANES), slide(before, after, lag));
            take_in(columns, of, k, terms);
            before = after;
        }
    }
    return at;
}
#endif

/* Less than a row. */
INLINE void take_in_tail(column_set columns, const series *of, size_t at, size_t n) {
    const size_t whole = (n - at) / LANES, rest = (n - at) % LANES;
    vec terms[MOST_SUMS], last[MOST_SUMS];
    last_terms(last, of, n, rest);
    UNROLLED for (size_t k = 0; k < row_vectors(of); k++) {
        if (k < whole) {
            terms_at(terms, of, at + k * LANES, LANES);
            take_in(columns, of, k, terms);
        } else if (k <= whole) { /* given ==, gcc indexes by `whole`, and so keeps the columns in memory */
            take_in(columns, of, k, last);
        }
    }
}

INLINE void sum_block(elem *sums, const series *of, size_t n) {
    vec terms[MOST_SUMS];
    if (SOMETIMES(is_short(n, LANES), 0.6)) {
        terms_at(terms, of, 0, n);
        FOR_EACH_SUM sums[s] = sum_by_halves(splat(0) + terms[s]);
        return;
    }
    if (!IS_PORTABLE && SOMETIMES(n - LANES < LANES, 0.3)) {
        vec rest[MOST_SUMS];
        terms_at(terms, of, 0, LANES);
        last_terms(rest, of, n, n - LANES);
        FOR_EACH_SUM sums[s] = sum_by_halves(splat(0) + terms[s] + rest[s]);
        return;
    }
    column_set columns;
    FOR_EACH_SUM UNROLLED for (size_t k = 0; k < row_vectors(of); k++) columns[s][k] = splat(0);
    size_t at = opaque(0);
    if (UNLIKELY(worth_aligning(n, LANES))) {
        at = take_in_head(columns, of);
#ifdef HAS_SLIDE
        if (of->y.is_array) at = take_in_skewed_rows(columns, of, at, n);
#endif
    }
    NOT_UNROLLED for (; at + row_vectors(of) * LANES <= n; at += row_vectors(of) * LANES) {
        UNROLLED for (size_t k = 0; k < row_vectors(of); k++) {
            terms_at(terms, of, at + k * LANES, LANES);
            take_in(columns, of, k, terms);
        }
    }
    if (UNLIKELY(at < n)) take_in_tail(columns, of, at, n);
    FOR_EACH_SUM sums[s] = fold_columns(of, columns[s]);
}

#endif
