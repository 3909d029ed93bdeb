/* The loop driver for sums and products of floats.
 *
 *     sum1(f, x, n)     the sum of f(x[i]); likewise sum2, product1 and product2
 *
 * The order of the additions depends on n alone, so every instruction set and alignment gives the same bits:
 *   1. The array is cut into blocks of 32 rows, and a row is 256 bytes.
 *   2. Each column of a block is added from top to bottom.
 *   3. The columns' sums are folded by halves: column j takes in column j + 32 (f32), then j + 16, and so on.
 *   4. The blocks' sums are added pairwise.
 * Folding by halves pairs the same columns however the row is rotated. That frees the loads to be aligned. */
#ifndef LANE_ARRAY_SUM_H
#define LANE_ARRAY_SUM_H

#include "array/formula.h"

#define ROW_VECTORS ((size_t)256 / VECTOR_BYTES)
#define ROW_LENGTH (ROW_VECTORS * LANES)
#define BLOCK_LENGTH (32 * ROW_LENGTH)

#define COMBINE(f, a, b) ((f)->multiplies ? (a) * (b) : (a) + (b))

INLINE elem product_by_halves(vec v) {
    UNROLLED for (size_t top = LANES - 1; top > 0; top--) v[top - ((size_t)1 << (63 - __builtin_clzll(top)))] *= v[top];
    return v[0];
}

INLINE elem sum_block(const formula *f, size_t at, size_t end) {
    const vec neutral = splat(f->multiplies);
    vec columns[ROW_VECTORS];
    UNROLLED for (size_t k = 0; k < ROW_VECTORS; k++) columns[k] = neutral;
    /* Narrow vectors seldom straddle a cache line. */
    if (VECTOR_BYTES > 16 && worth_aligning(end - at, LANES) && (uintptr_t)(f->x.array + at) % VECTOR_BYTES != 0) {
        size_t head = count_to_boundary(f->x.array + at, sizeof(elem));
        vec first = move_to_top(evaluate(f, at, LANES), head);
        columns[ROW_VECTORS - 1] = f->multiplies ? choose(first_lanes(LANES - head), neutral, first) : neutral + first;
        at += head;
    }
    for (; at + ROW_LENGTH <= end; at += ROW_LENGTH) {
        UNROLLED for (size_t k = 0; k < ROW_VECTORS; k++) columns[k] =
            COMBINE(f, columns[k], evaluate(f, at + k * LANES, LANES));
    }
    if (at < end) {
        size_t whole = (end - at) / LANES, rest = (end - at) % LANES;
        vec tail = rest ? choose(first_lanes(rest), evaluate(f, end - rest, rest), neutral) : neutral;
        UNROLLED for (size_t k = 0; k < ROW_VECTORS; k++) {
            if (k == whole) {
                columns[k] = COMBINE(f, columns[k], tail);
                break;
            }
            columns[k] = COMBINE(f, columns[k], evaluate(f, at + k * LANES, LANES));
        }
    }
    UNROLLED for (size_t k = 0; k < ROW_VECTORS - 1; k++) {
        /* One flat loop over the levels of the fold, so that it unrolls and the columns stay in registers. */
        size_t top = ROW_VECTORS - 1 - k, half = (size_t)1 << (63 - __builtin_clzll(top));
        columns[top - half] = COMBINE(f, columns[top - half], columns[top]);
    }
    return f->multiplies ? product_by_halves(columns[0]) : sum_by_halves(columns[0]);
}

INLINE elem sum_formula(const formula *f, size_t n) {
    if (LIKELY(n <= BLOCK_LENGTH)) return sum_block(f, 0, n);

    /* Sums of 2^k blocks wait here for their equal, as the carries of a binary counter do. */
    elem waiting[64];
    size_t depth = 0;
    for (size_t at = 0, blocks = 1; at < n; at += BLOCK_LENGTH, blocks++) {
        elem sum = sum_block(f, at, n - at > BLOCK_LENGTH ? at + BLOCK_LENGTH : n);
        for (size_t carry = blocks; carry % 2 == 0; carry /= 2) sum = COMBINE(f, sum, waiting[--depth]);
        waiting[depth++] = sum;
    }
    elem sum = waiting[--depth];
    while (depth > 0) sum = COMBINE(f, sum, waiting[--depth]);
    return sum;
}

#define SUM_(n, ...) sum_formula(&(formula){__VA_ARGS__, .keeps_lanes = true}, n)
#define sum1(f, a, n) SUM_(n, .of1 = f, INPUTS1(a))
#define sum2(f, a, b, n) SUM_(n, .of2 = f, INPUTS2(a, b))
#define product1(f, a, n) SUM_(n, .of1 = f, INPUTS1(a), .multiplies = true)
#define product2(f, a, b, n) SUM_(n, .of2 = f, INPUTS2(a, b), .multiplies = true)

#endif
