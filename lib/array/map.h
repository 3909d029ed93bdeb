/* The loop driver for element-wise operations. It owns alignment, unrolling, the edges and streaming stores.
 *
 *     map2(f, dst, x, y, n)                   dst[i] = f(x[i], y[i]); any input may be a scalar instead
 *     map2_with(f, context, dst, x, y, n)     dst[i] = f(context, x[i], y[i])
 *     map_range(f, context, dst, x, n)        f(context, at, count) reads x for itself
 *     map_into(formula, destination, n)       for results of another width than the inputs
 *
 * Likewise map1 and map3. A template whose arithmetic is long defines MAP_UNROLL as 1 before including this. */
#ifndef LANE_ARRAY_MAP_H
#define LANE_ARRAY_MAP_H

#include "array/formula.h"

#ifndef MAP_UNROLL
#define MAP_UNROLL (IS_PORTABLE ? 1 : 4)
#endif

/* Where a formula's results go. The width need not be elem's. */
typedef struct {
    u8 *start;
    size_t width;
    size_t traffic; /* bytes read and written for each element */
    bool in_place;
} destination;

INLINE size_t lanes_of(destination dst) { return VECTOR_BYTES / dst.width; }

/* In place, the read has fetched the line already, and streaming would only evict it. */
INLINE bool worth_streaming(destination dst, size_t n) {
    size_t enough = atomic_load_explicit(&lane_streaming_bytes, memory_order_relaxed);
    return UNLIKELY(n * dst.traffic >= enough) && !dst.in_place && (uintptr_t)dst.start % dst.width == 0;
}

/* Each of these starts at index `at`, and returns the index where it stopped. */
INLINE size_t map_streaming(const formula *f, destination dst, size_t at, size_t n) {
    const size_t lanes = lanes_of(dst);
    NOT_UNROLLED for (; at + lanes <= n; at += lanes)
        store_streaming(dst.start + at * dst.width, evaluate(f, at, lanes));
    streaming_fence();
    return at;
}

/* A store that is both unaligned and partial costs too much, so the first vector is whole and the second overlaps it.
 * Both are worked out before either is stored, which keeps that right in place. */
INLINE size_t map_to_boundary(const formula *f, destination dst) {
    const size_t lanes = lanes_of(dst), at = count_to_boundary(dst.start, dst.width);
    vec first = evaluate(f, 0, lanes), second = evaluate(f, at, lanes);
    store(dst.start, first);
    store(dst.start + at * dst.width, second);
    return at + lanes;
}

INLINE size_t map_vectors(const formula *f, destination dst, size_t at, size_t n, size_t unroll) {
    const size_t lanes = lanes_of(dst);
    const size_t stride = unroll * lanes, end = n - (n - at) % stride;
    NOT_UNROLLED for (; at < end; at += stride) {
        UNROLLED for (size_t k = 0; k < stride; k += lanes)
            store(dst.start + (at + k) * dst.width, evaluate(f, at + k, stride - k));
    }
    return at;
}

INLINE void map_into(const formula *f, destination dst, size_t n) {
    const size_t lanes = lanes_of(dst);
    size_t at = 0;
    if (UNLIKELY(worth_aligning(n, lanes))) {
        at = map_to_boundary(f, dst);
        if (CAN_STREAM && worth_streaming(dst, n)) at = map_streaming(f, dst, at, n);
    }
    if (MAP_UNROLL > 1) at = map_vectors(f, dst, at, n, MAP_UNROLL);
    if (MAP_UNROLL > 1 && at == n) return;
    at = map_vectors(f, dst, at, n, 1);
    size_t rest = (n - at) % lanes;
    if (rest == 0) return;
    u8v last = (u8v)evaluate(f, at, rest);
    if (f->keeps_lanes)
        store_bytes(dst.start + at * dst.width, last, rest * dst.width);
    else
        store_ends(dst.start + at * dst.width, last, rest, dst.width);
}

INLINE bool is_at(const operand *input, const elem *dst) { return input->is_array && input->array == dst; }

INLINE void map_formula(const formula *f, elem *dst, size_t n) {
    size_t arrays = 1 + f->x.is_array + f->y.is_array + f->z.is_array;
    bool in_place = is_at(&f->x, dst) || is_at(&f->y, dst) || is_at(&f->z, dst);
    map_into(f, (destination){(u8 *)dst, sizeof *dst, arrays * sizeof *dst, in_place}, n);
}

#define MAP_(dst, n, ...) map_formula(&(formula){__VA_ARGS__}, dst, n)
#define map1(f, dst, a, n) MAP_(dst, n, .of1 = f, INPUTS1(a))
#define map2(f, dst, a, b, n) MAP_(dst, n, .of2 = f, INPUTS2(a, b))
#define map3(f, dst, a, b, c, n) MAP_(dst, n, .of3 = f, INPUTS3(a, b, c))
#define map_range(f, with, dst, a, n) MAP_(dst, n, .of_range = f, .context = with, INPUTS1(a))
#define map1_with(f, with, dst, a, n) MAP_(dst, n, .of1_with = f, .context = with, INPUTS1(a))
#define map2_with(f, with, dst, a, b, n) MAP_(dst, n, .of2_with = f, .context = with, INPUTS2(a, b))
#define map3_with(f, with, dst, a, b, c, n) MAP_(dst, n, .of3_with = f, .context = with, INPUTS3(a, b, c))

#endif
