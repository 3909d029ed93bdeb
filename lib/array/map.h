/* The loop driver for element-wise operations. It owns alignment, unrolling, the edges and streaming stores.
 *
 *     map2(f, dst, x, y, n)                   dst[i] = f(x[i], y[i]); any input may be a scalar instead
 *     map2_with(f, context, dst, x, y, n)     dst[i] = f(context, x[i], y[i])
 *     map_range(f, context, dst, x, n)        f(context, at, count) reads x for itself
 *     map_into(formula, destination, n)       for results of another width than the inputs
 *
 * Likewise map1 and map3. A template whose arithmetic is long defines MAP_UNROLL as 1 before including this. It then
 * gets two copies of that arithmetic, and each element is worked out once, in order. */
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
    if (!CAN_STREAM) return false;
    size_t enough = atomic_load_explicit(&lane_streaming_bytes, memory_order_relaxed);
    return UNLIKELY(n * dst.traffic >= enough) && !dst.in_place && (uintptr_t)dst.start % dst.width == 0;
}

INLINE u8 *place_of(destination dst, size_t at) { return dst.start + at * dst.width; }

INLINE void map_edge(const formula *f, destination dst, size_t at, size_t count) {
    store_ends(place_of(dst, at), (u8v)evaluate(f, at, count), count, dst.width);
}

INLINE void store_or_stream(bool streams, void *to, vec v) {
    UNLIKELY(streams) ? store_streaming(to, v) : store(to, v);
}

/* One pass up to the first vector boundary, if that is worth it, and one to the end. */
INLINE void map_once_each(const formula *f, destination dst, size_t n) {
    const size_t lanes = lanes_of(dst);
    size_t stop = n;
    bool streams = false;
    if (UNLIKELY(worth_aligning(n, lanes))) {
        stop = count_to_boundary(dst.start, dst.width);
        streams = worth_streaming(dst, n);
    }
    for (size_t at = 0;; at = stop, stop = n) {
        NOT_UNROLLED for (; stop - at >= lanes; at += lanes)
            store_or_stream(streams, place_of(dst, at), evaluate(f, at, lanes));
        if (is_short(stop - at, lanes)) map_edge(f, dst, at, stop - at);
        if (LIKELY(stop == n)) break;
    }
    if (UNLIKELY(streams)) streaming_fence();
}

/* `count` vectors at each end of a range, where they may overlap. All are worked out before any is stored, which keeps
 * that right in place. */
INLINE void map_ends(const formula *f, destination dst, size_t at, size_t end, size_t count) {
    const size_t lanes = lanes_of(dst);
    vec first[2], last[2];
    UNROLLED for (size_t k = 0; k < count; k++) {
        first[k] = evaluate(f, at + k * lanes, lanes);
        last[k] = evaluate(f, end - (count - k) * lanes, lanes);
    }
    UNROLLED for (size_t k = 0; k < count; k++) store(place_of(dst, at + k * lanes), first[k]);
    UNROLLED for (size_t k = 0; k < count; k++) store(place_of(dst, end - (count - k) * lanes), last[k]);
}

/* A group's loads all come before its stores, which they would otherwise wait on in case of an overlap. */
INLINE void map_group(const formula *f, destination dst, size_t at) {
    const size_t lanes = lanes_of(dst);
    vec results[MAP_UNROLL];
    UNROLLED for (size_t k = 0; k < MAP_UNROLL; k++) results[k] = evaluate(f, at + k * lanes, (MAP_UNROLL - k) * lanes);
    UNROLLED for (size_t k = 0; k < MAP_UNROLL; k++) store(place_of(dst, at + k * lanes), results[k]);
}

/* Returns where it stopped, less than a group from the end. A long array goes on to its last whole vector, since a
 * store that overlapped that one might straddle two pages. */
INLINE size_t map_whole_groups(const formula *f, destination dst, size_t n) {
    const size_t lanes = lanes_of(dst), stride = MAP_UNROLL * lanes, last = n - stride;
    const bool is_long = worth_aligning(n, lanes);
    size_t at = opaque(0);
    bool streams = false;
    if (UNLIKELY(is_long)) {
        /* Not map_edge: a store that is both unaligned and partial costs too much. */
        at = count_to_boundary(dst.start, dst.width) + lanes;
        map_ends(f, dst, 0, at, 1);
        streams = worth_streaming(dst, n);
    }
    if (LIKELY(!streams)) {
        do map_group(f, dst, at);
        while ((at = opaque(at + stride)) <= last);
    }
    if (LIKELY(!is_long)) return at;
    NOT_UNROLLED for (; n - at >= lanes; at = opaque(at + lanes))
        store_or_stream(streams, place_of(dst, at), evaluate(f, at, lanes));
    if (UNLIKELY(streams)) streaming_fence();
    return at;
}

/* A short array and the tail of a long one take the same code, which has no loop. */
INLINE void map_unrolled(const formula *f, destination dst, size_t n) {
    const size_t lanes = lanes_of(dst);
    size_t at = 0;
    if (SOMETIMES(n > MAP_UNROLL * lanes, 0.4)) {
        at = map_whole_groups(f, dst, n);
        if (SOMETIMES(at == n, 0.6)) return;
    }
    if (SOMETIMES(is_short(n - at, lanes), 0.6)) return map_edge(f, dst, at, n - at);
    if (SOMETIMES(n - at - lanes <= lanes, 0.6)) return map_ends(f, dst, at, n, 1);
    if (MAP_UNROLL > 2 && LIKELY(n != 0)) map_ends(f, dst, at, n, 2);
}

INLINE void map_into(const formula *f, destination dst, size_t n) {
    MAP_UNROLL == 1 ? map_once_each(f, dst, n) : map_unrolled(f, dst, n);
}

INLINE bool is_at(const operand *input, const elem *dst) { return input->is_array && input->array == dst; }

INLINE destination destination_of(const formula *f, elem *dst) {
    const size_t arrays = 1 + f->x.is_array + f->y.is_array + f->z.is_array;
    const bool in_place = is_at(&f->x, dst) || is_at(&f->y, dst) || is_at(&f->z, dst);
    return (destination){(u8 *)dst, sizeof *dst, arrays * sizeof *dst, in_place};
}

INLINE void map_formula(const formula *f, elem *dst, size_t n) { map_into(f, destination_of(f, dst), n); }

#define MAP_(dst, n, ...) map_formula(&(formula){__VA_ARGS__}, dst, n)
#define map1(f, dst, a, n) MAP_(dst, n, .of1 = f, INPUTS1(a))
#define map2(f, dst, a, b, n) MAP_(dst, n, .of2 = f, INPUTS2(a, b))
#define map3(f, dst, a, b, c, n) MAP_(dst, n, .of3 = f, INPUTS3(a, b, c))
#define map_range(f, with, dst, a, n) MAP_(dst, n, .of_range = f, .context = with, INPUTS1(a))
#define map1_with(f, with, dst, a, n) MAP_(dst, n, .of1_with = f, .context = with, INPUTS1(a))
#define map2_with(f, with, dst, a, b, n) MAP_(dst, n, .of2_with = f, .context = with, INPUTS2(a, b))

#endif
