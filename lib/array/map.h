/* The loop driver for element-wise operations. It owns alignment, unrolling, the edges and streaming stores.
 *
 *     map2(f, dst, x, y, n)                   dst[i] = f(x[i], y[i]); any input may be a scalar instead
 *     map2_with(f, context, dst, x, y, n)     dst[i] = f(context, x[i], y[i])
 *
 * Likewise map1 and map3. A template whose arithmetic is long defines MAP_UNROLL as 1 before including this. */
#ifndef LANE_ARRAY_MAP_H
#define LANE_ARRAY_MAP_H

#include "array/formula.h"

#ifndef MAP_UNROLL
#define MAP_UNROLL 4
#endif

/* Where a formula's results go. The width need not be elem's. */
typedef struct {
    void *start;
    size_t width;
    size_t traffic; /* bytes read and written for each element */
    bool in_place;
} destination;

/* In place, the read has fetched the line already, and streaming would only evict it. */
INLINE bool worth_streaming(destination dst, size_t n) {
    return CAN_STREAM &&
           UNLIKELY(n * dst.traffic >= atomic_load_explicit(&lane_streaming_bytes, memory_order_relaxed)) &&
           !dst.in_place && (uintptr_t)dst.start % dst.width == 0;
}

/* At least one vector's worth. The first and last vectors overlap the aligned ones between them; they are worked out
 * before anything is stored, which keeps that right in place. */
INLINE void map_long(const formula *f, destination dst, size_t n) {
    const size_t lanes = VECTOR_BYTES / dst.width, last_at = n - lanes;
    u8 *out = dst.start;
    vec first = evaluate(f, 0, lanes), last = evaluate(f, last_at, lanes);
    size_t at = count_to_boundary(out, dst.width);

    if (worth_streaming(dst, n)) {
        for (; at < last_at; at += lanes) store_streaming(out + at * dst.width, evaluate(f, at, lanes));
        streaming_fence();
    }
    for (; MAP_UNROLL > 1 && at + (MAP_UNROLL - 1) * lanes < last_at; at += MAP_UNROLL * lanes) {
        vec results[MAP_UNROLL];
        UNROLLED for (size_t k = 0; k < MAP_UNROLL; k++) results[k] = evaluate(f, at + k * lanes, lanes);
        UNROLLED for (size_t k = 0; k < MAP_UNROLL; k++) store(out + (at + k * lanes) * dst.width, results[k]);
    }
    NOT_UNROLLED for (; at < last_at; at += lanes) store(out + at * dst.width, evaluate(f, at, lanes));
    store(out, first);
    store(out + last_at * dst.width, last);
}

INLINE void map_into(const formula *f, destination dst, size_t n) {
    if (LIKELY(n >= VECTOR_BYTES / dst.width))
        map_long(f, dst, n);
    else if (n > 0)
        store_bytes(dst.start, (u8v)evaluate(f, 0, n), n * dst.width);
}

INLINE bool is_at(operand input, const elem *dst) { return input.is_array && input.array == dst; }

INLINE destination destination_of(const formula *f, elem *dst) {
    size_t arrays = 1 + f->x.is_array + f->y.is_array + f->z.is_array;
    return (destination){dst, sizeof *dst, arrays * sizeof *dst,
                         is_at(f->x, dst) || is_at(f->y, dst) || is_at(f->z, dst)};
}

INLINE void map_formula(formula f, elem *dst, size_t n) { map_into(&f, destination_of(&f, dst), n); }

#define map1(f, dst, a, n) map_formula((formula){.of1 = f, .x = OPERAND(a)}, dst, n)
#define map2(f, dst, a, b, n) map_formula((formula){.of2 = f, .x = OPERAND(a), .y = OPERAND(b)}, dst, n)
#define map3(f, dst, a, b, c, n)                                                                                       \
    map_formula((formula){.of3 = f, .x = OPERAND(a), .y = OPERAND(b), .z = OPERAND(c)}, dst, n)
#define map1_with(f, with, dst, a, n) map_formula((formula){.of1_with = f, .context = with, .x = OPERAND(a)}, dst, n)
#define map2_with(f, with, dst, a, b, n)                                                                               \
    map_formula((formula){.of2_with = f, .context = with, .x = OPERAND(a), .y = OPERAND(b)}, dst, n)
#define map3_with(f, with, dst, a, b, c, n)                                                                            \
    map_formula((formula){.of3_with = f, .context = with, .x = OPERAND(a), .y = OPERAND(b), .z = OPERAND(c)}, dst, n)

#endif
