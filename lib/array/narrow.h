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
    u8 *to = place_of(dst, at);
    if (UNLIKELY(streams)) {
        prefetch_inputs(f, at, group_of(dst));
        UNROLLED for (size_t k = 0; k < count; k++)
            store_streaming(to + k * VECTOR_BYTES, is_test ? (vec)flags_of(masks[k], f->opposite) : results[k]);
        return;
    }
    UNROLLED for (size_t k = 0; k < count; k++, to += VECTOR_BYTES) is_test ? store_flags(to, masks[k], f->opposite)
                                                                            : store(to, results[k]);
}

/* The results of one vector of inputs, or less, in the first lanes. */
INLINE u8v narrowed_alone(const formula *f, size_t at, size_t count, size_t width, packing how) {
    if (f->of_test) return flags_of_one(evaluate_test(f, at, count), f->opposite);
    u8v results = (u8v)evaluate(f, at, count), v[sizeof(elem)];
    UNROLLED for (size_t k = 0; k < sizeof(elem); k++) v[k] = results;
    return packed(v, width, how);
}

/* Elements that fill a vector of inputs, but not a group. */
INLINE void narrow_few(const formula *f, destination dst, packing how, size_t from, size_t n) {
    NOT_UNROLLED for (size_t next = from; next < n; next += LANES) {
        size_t at = next < n - LANES ? next : n - LANES;
        store_low(place_of(dst, at), narrowed_alone(f, at, LANES, dst.width, how), LANES * dst.width);
    }
}

/* One loop makes both passes, so that one copy of the arithmetic serves the first group and then the aligned ones.
 * Whichever of input and results would straddle more cache lines is aligned. Returns where it stopped. */
INLINE size_t narrow_groups(const formula *f, destination dst, packing how, size_t n) {
    const size_t lanes = lanes_of(dst), group = group_of(dst), last = n - group;
    size_t at = 0, limit = worth_aligning(n, lanes) ? 0 : last;
    bool streams = false;
    for (;; limit = last) {
        do narrow_group(f, dst, how, at, streams);
        while ((at = opaque(at + group)) <= limit);
        if (LIKELY(limit == last)) break;
        streams = worth_streaming(dst, n);
        at = streams || lanes < 4 * LANES ? count_to_boundary(dst.start, dst.width)
                                          : count_to_boundary(f->x.array, sizeof(elem));
    }
    if (UNLIKELY(streams)) streaming_fence();
    return at;
}

INLINE void map_narrowing(const formula *f, destination dst, packing how, size_t n) {
    if (dst.width >= sizeof(elem)) return map_into(f, dst, n);
    dst.in_place = false;
    size_t at = 0;
    if (SOMETIMES(n >= group_of(dst), 0.4)) {
        at = narrow_groups(f, dst, how, n);
        if (SOMETIMES(at == n, 0.6)) return;
    }
    if (UNLIKELY(!is_short(n - at, LANES))) return narrow_few(f, dst, how, at, n);
    store_ends(place_of(dst, at), narrowed_alone(f, at, n - at, dst.width, how), n - at, dst.width);
}

/* For one array of elems in, and results of `width` bytes out. */
INLINE destination converted_into(void *dst, size_t width, const void *x) {
    return (destination){dst, width, width + sizeof(elem), dst == x};
}

#endif
