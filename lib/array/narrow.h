/* The loop driver for results that are narrower than the inputs, and so cannot be in place.
 *
 *     map_narrowing(formula, destination, packing, n)     the formula gives results at elem's width */
#ifndef LANE_ARRAY_NARROW_H
#define LANE_ARRAY_NARROW_H

#include "array/map.h"
#include "simd/widths.h"

typedef enum {
    LOW_BITS,
    SATURATED_SIGNED,
    SATURATED_UNSIGNED,
    DOUBLES_TO_FLOATS,
    FLOATS_TO_HALVES,
    LONGS_TO_FLOATS
} packing;

INLINE u8v packed(u8v v[sizeof(elem)], size_t width, packing how) {
    if (how == LOW_BITS) return pack_lanes(v, width);
    if (how <= SATURATED_UNSIGNED) return pack_saturated(v, width, how == SATURATED_SIGNED);
#ifdef HAS_FLOATS_FROM_LONGS
    if (how == LONGS_TO_FLOATS) return floats_from_longs(v[0], v[ELEM_BITS > 8]);
#endif
#ifdef HAS_HALF_CONVERSIONS
    if (how == FLOATS_TO_HALVES) return halves_from_floats((f32v)v[0], (f32v)v[ELEM_BITS > 8]);
#endif
    return (u8v)pack_floats((f64v)v[0], (f64v)v[ELEM_BITS > 8]);
}

/* The elements of one turn of the main loop: four vectors of inputs, or one of results if that is more. */
INLINE size_t group_of(destination dst) { return lanes_of(dst) > 4 * LANES || IS_PORTABLE ? lanes_of(dst) : 4 * LANES; }

INLINE u8v narrowed(const formula *f, size_t at, size_t width, packing how) {
    u8v v[sizeof(elem)];
    UNROLLED for (size_t k = 0; k < sizeof(elem) / width; k++) v[k] = (u8v)evaluate(f, at + k * LANES, LANES);
    return packed(v, width, how);
}

INLINE void narrow_group(const formula *f, destination dst, packing how, size_t at, bool streams) {
    const size_t lanes = lanes_of(dst), count = group_of(dst) / lanes;
    const bool is_test = f->of_test;
    mask masks[2][sizeof(elem)];
    vec results[2];
    UNROLLED for (size_t k = 0; k < count; k++) {
        if (!is_test)
            results[k] = (vec)narrowed(f, at + k * lanes, dst.width, how);
        else
            UNROLLED for (size_t j = 0; j < sizeof(elem); j++) masks[k][j] =
                evaluate_test(f, at + k * lanes + j * LANES, LANES);
    }
    if (UNLIKELY(streams)) {
        UNROLLED for (size_t k = 0; k < count; k++)
            store_streaming(place_of(dst, at + k * lanes), is_test ? (vec)flags_of(masks[k], f->opposite) : results[k]);
        return;
    }
    UNROLLED for (size_t k = 0; k < count; k++) {
        u8 *to = place_of(dst, at + k * lanes);
        is_test ? store_flags(to, masks[k], f->opposite) : store(to, results[k]);
    }
}

/* The results of one vector of inputs, or less, in the first lanes. */
INLINE u8v narrowed_alone(const formula *f, size_t at, size_t count, size_t width, packing how) {
    if (f->of_test) return flags_of_one(evaluate_test(f, at, count), f->opposite);
    u8v results = (u8v)evaluate(f, at, count), v[sizeof(elem)];
    UNROLLED for (size_t k = 0; k < sizeof(elem); k++) v[k] = results;
    return packed(v, width, how);
}

/* Elements that fill a vector of inputs, but not a group. */
INLINE void narrow_few(const formula *f, destination dst, packing how, size_t n) {
    NOT_UNROLLED for (size_t next = 0; next < n; next += LANES) {
        size_t at = next < n - LANES ? next : n - LANES;
        store_low(place_of(dst, at), narrowed_alone(f, at, LANES, dst.width, how), LANES * dst.width);
    }
}

/* One loop makes up to three passes, so that one copy of the arithmetic serves the edges too: the first group, the
 * aligned ones, and the last. Whichever of input and results would straddle more cache lines is aligned. */
INLINE void narrow_many(const formula *f, destination dst, packing how, size_t n) {
    const size_t lanes = lanes_of(dst), group = group_of(dst), last = n - group;
    size_t limit = last, streamed_below = 0;
    if (UNLIKELY(worth_aligning(n, lanes))) {
        limit = 0;
        if (worth_streaming(dst, n)) streamed_below = last;
    }
    for (size_t at = 0;; limit = last) {
        do narrow_group(f, dst, how, at, UNLIKELY(at < streamed_below) && at != 0);
        while ((at = opaque(at + group)) <= limit);
        if (LIKELY(at - group == last)) break;
        if (LIKELY(limit == last))
            at = last;
        else
            at = streamed_below || lanes < 4 * LANES ? count_to_boundary(dst.start, dst.width)
                                                     : count_to_boundary(f->x.array, sizeof(elem));
    }
    if (UNLIKELY(streamed_below)) streaming_fence();
}

INLINE void map_narrowing(const formula *f, destination dst, packing how, size_t n) {
    if (dst.width >= sizeof(elem)) return map_into(f, dst, n);
    if (LIKELY(is_short(n, LANES))) return store_ends(dst.start, narrowed_alone(f, 0, n, dst.width, how), n, dst.width);
    UNLIKELY(n < group_of(dst)) ? narrow_few(f, dst, how, n) : narrow_many(f, dst, how, n);
}

/* For one array of elems in, and results of `width` bytes out. */
INLINE destination converted_into(void *dst, size_t width, const void *x) {
    return (destination){dst, width, width + sizeof(elem), dst == x};
}

#endif
