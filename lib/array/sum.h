/* The loop driver for sums and products of floats.
 *
 *     sum1(f, x, n)                     the sum of f(x[i]) over one block; likewise sum2, product1 and product2
 *     sum_several(sums, formulas, ...)  several sums over one block, in one pass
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
#include "simd/numeric.h"

enum { MOST_SUMS = 3, MOST_ROW_VECTORS = 256 / VECTOR_BYTES };

INLINE size_t row_vectors(size_t sums) { return sums == 1 ? MOST_ROW_VECTORS : MOST_ROW_VECTORS / 2; }
#define BLOCK_LENGTH (32 * MOST_ROW_VECTORS * LANES)

/* The greatest power of two below n. */
INLINE size_t first_part(size_t n) { return (size_t)1 << (63 - __builtin_clzll(n - 1)); }

#define COMBINE(f, a, b) ((f)->multiplies ? (a) * (b) : (a) + (b))
#define FOR_EACH_SUM UNROLLED for (size_t s = 0; s < count; s++)

INLINE elem fold_lanes(const formula *f, vec v) {
    if (!f->multiplies) return sum_by_halves(v);
    UNROLLED for (size_t bytes = VECTOR_BYTES / 2; bytes >= sizeof(elem); bytes /= 2) v *= exchange(v, bytes);
    return v[0];
}

/* One flat loop over the levels of the fold, so that it unrolls and the columns stay in registers. */
INLINE elem fold_columns(const formula *f, vec *columns, size_t count) {
    UNROLLED for (size_t k = 1; k < count; k++) {
        size_t top = count - k, half = first_part(top + 1);
        columns[top - half] = COMBINE(f, columns[top - half], columns[top]);
    }
    return fold_lanes(f, columns[0]);
}

INLINE vec neutral_of(const formula *f) { return splat(f->multiplies); }

/* The terms from `at` to the end, which are fewer than a vector, and then neutral lanes. */
INLINE vec tail_terms(const formula *f, size_t at, size_t rest) {
    return choose(first_lanes(rest), evaluate(f, at, rest), neutral_of(f));
}

/* The terms before the first vector boundary, in the top lanes. */
INLINE vec head_terms(const formula *f, size_t head) {
    vec terms = move_to_top(evaluate(f, 0, LANES), head);
    return f->multiplies ? choose(first_lanes(LANES - head), neutral_of(f), terms) : terms;
}

typedef vec column_set[MOST_SUMS][MOST_ROW_VECTORS];

INLINE void take_in(column_set columns, const formula *f, size_t count, size_t column, size_t at) {
    FOR_EACH_SUM columns[s][column] = COMBINE(f, columns[s][column], evaluate(f + s, at, LANES));
}

/* Where y lies otherwise than x in its cache lines, each of its loads would straddle two. This takes whole rows from
 * aligned loads and shuffles instead, keeping a vector clear of y's ends. Returns the index where it stopped. */
INLINE size_t take_in_skewed_rows(column_set columns, const formula *f, size_t count, size_t at, size_t n) {
#ifdef HAS_SLIDE
    const size_t row = row_vectors(count) * LANES, skew = (uintptr_t)(f->y.array + at) % VECTOR_BYTES;
    if (skew == 0 || skew % sizeof(elem) != 0) return at;
    const size_t lag = skew / sizeof(elem);
    vec before = move_to_top(load(f->y.array + at), LANES - lag);
    NOT_UNROLLED for (; at + row + LANES <= n; at += row) {
        UNROLLED for (size_t k = 0; k < row_vectors(count); k++) {
            const vec x = fetch_array(f->x.array, at + k * LANES, LANES);
            const vec after = fetch_array(f->y.array, at + (k + 1) * LANES - lag, LANES), y = slide(before, after, lag);
            FOR_EACH_SUM columns[s][k] = COMBINE(f, columns[s][k], f[s].of2(x, y));
            before = after;
        }
    }
#endif
    return (void)columns, (void)f, (void)count, (void)n, at;
}

/* The formulas have the same inputs, and keep lanes. */
INLINE void sum_several(elem *sums, const formula *f, size_t count, size_t n) {
    if (LIKELY(is_short(n, LANES))) {
        FOR_EACH_SUM sums[s] = fold_lanes(f, COMBINE(f, neutral_of(f), tail_terms(f + s, 0, n)));
        return;
    }
    const size_t width = row_vectors(count);
    column_set columns;
    FOR_EACH_SUM UNROLLED for (size_t k = 0; k < width; k++) columns[s][k] = neutral_of(f);
    size_t at = opaque(0);
    if (UNLIKELY(worth_aligning(n, LANES))) {
        if ((uintptr_t)f->x.array % VECTOR_BYTES != 0) {
            at = count_to_boundary(f->x.array, sizeof(elem));
            FOR_EACH_SUM columns[s][width - 1] = COMBINE(f, neutral_of(f), head_terms(f + s, at));
        }
        if (f->y.is_array) at = take_in_skewed_rows(columns, f, count, at, n);
    }
    NOT_UNROLLED for (; n - at >= width * LANES; at += width * LANES) {
        UNROLLED for (size_t k = 0; k < width; k++) take_in(columns, f, count, k, at + k * LANES);
    }
    if (UNLIKELY(at < n)) {
        const size_t whole = (n - at) / LANES, rest = (n - at) % LANES;
        vec tails[MOST_SUMS];
        FOR_EACH_SUM tails[s] = rest ? tail_terms(f + s, n - rest, rest) : neutral_of(f);
        UNROLLED for (size_t k = 0; k < width; k++) {
            if (k < whole)
                take_in(columns, f, count, k, at + k * LANES);
            else if (k <= whole) /* given ==, gcc indexes by `whole`, and so keeps the columns in memory */
                FOR_EACH_SUM columns[s][k] = COMBINE(f, columns[s][k], tails[s]);
        }
    }
    FOR_EACH_SUM sums[s] = fold_columns(f, columns[s], width);
}

INLINE elem sum_formula(const formula *f, size_t n) {
    elem sum;
    sum_several(&sum, f, 1, n);
    return sum;
}

#define TERMS(...)                                                                                                     \
    { __VA_ARGS__, .keeps_lanes = true }
#define sum1(f, a, n) sum_formula(&(formula)TERMS(.of1 = f, INPUTS1(a)), n)
#define sum2(f, a, b, n) sum_formula(&(formula)TERMS(.of2 = f, INPUTS2(a, b)), n)
#define product1(f, a, n) sum_formula(&(formula)TERMS(.of1 = f, INPUTS1(a), .multiplies = true), n)
#define product2(f, a, b, n) sum_formula(&(formula)TERMS(.of2 = f, INPUTS2(a, b), .multiplies = true), n)

#endif
