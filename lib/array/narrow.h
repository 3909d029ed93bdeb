/* The loop driver for results that are narrower than the inputs, and so cannot be in place.
 *
 *     map_narrowing(formula, destination, packing, n)     the formula keeps lanes, and gives results at elem's width */
#ifndef LANE_ARRAY_NARROW_H
#define LANE_ARRAY_NARROW_H

#include "array/map.h"
#include "simd/widths.h"

typedef enum { LOW_BITS, DOUBLES_TO_FLOATS, FLOATS_TO_HALVES, LONGS_TO_FLOATS } packing;

INLINE u8v packed(u8v v[sizeof(elem)], size_t width, packing how) {
    if (how == LOW_BITS) return pack_lanes(v, width);
#ifdef HAS_FLOATS_FROM_LONGS
    if (how == LONGS_TO_FLOATS) return floats_from_longs(v[0], v[ELEM_BITS > 8]);
#endif
#ifdef HAS_HALF_CONVERSIONS
    if (how == FLOATS_TO_HALVES) return halves_from_floats((f32v)v[0], (f32v)v[ELEM_BITS > 8]);
#endif
    return (u8v)pack_floats((f64v)v[0], (f64v)v[ELEM_BITS > 8]);
}

INLINE u8v narrowed_vector(const formula *f, size_t at, size_t width, packing how) {
    if (f->of_test) {
        formula unflipped = *f;
        unflipped.flip = (mask){0};
        mask masks[sizeof(elem)];
        UNROLLED for (size_t k = 0; k < sizeof(elem); k++) masks[k] = evaluate_test(&unflipped, at + k * LANES, LANES);
        return flags_of(masks) ^ (u8)any(f->flip);
    }
    u8v v[sizeof(elem)];
    UNROLLED for (size_t k = 0; k < sizeof(elem) / width; k++) v[k] = (u8v)evaluate(f, at + k * LANES, LANES);
    return packed(v, width, how);
}

INLINE void narrow_short_array(const formula *f, destination dst, packing how, size_t n) {
    NOT_UNROLLED for (size_t at = 0; at < n; at += LANES) {
        size_t count = n - at < LANES ? n - at : LANES;
        u8v results = (u8v)evaluate(f, at, count), v[sizeof(elem)];
        UNROLLED for (size_t k = 0; k < sizeof(elem); k++) v[k] = results;
        store_bytes(dst.start + at * dst.width, packed(v, dst.width, how), count * dst.width);
    }
}

/* The first and last vectors overlap their neighbours, so one copy of the arithmetic serves the edges too. */
INLINE void map_narrowing(const formula *f, destination dst, packing how, size_t n) {
    if (dst.width >= sizeof(elem)) return map_into(f, dst, n);
    const size_t lanes = lanes_of(dst), last = n - lanes;
    if (n < lanes) return narrow_short_array(f, dst, how, n);

    size_t next = lanes;
    bool streams = false;
    if (UNLIKELY(worth_aligning(n, lanes))) {
        next = count_to_boundary(dst.start, dst.width);
        streams = CAN_STREAM && worth_streaming(dst, n);
    }
    for (size_t at = 0;; at = next < last ? next : last, next += lanes) {
        vec results = (vec)narrowed_vector(f, at, dst.width, how);
        if (UNLIKELY(streams) && at != 0 && at != last)
            store_streaming(dst.start + at * dst.width, results);
        else
            store(dst.start + at * dst.width, results);
        if (at == last) break;
    }
    if (UNLIKELY(streams)) streaming_fence();
}

/* For one array of elems in, and results of `width` bytes out. */
INLINE destination converted_into(void *dst, size_t width, const void *x) {
    return (destination){dst, width, width + sizeof(elem), dst == x};
}

#endif
