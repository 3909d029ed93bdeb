/* The orders of IEEE 754-2019's minimum and maximum, and their kin for integers. */
#ifndef LANE_ARRAY_ORDER_H
#define LANE_ARRAY_ORDER_H

#include "simd/numeric.h"

/* Always a constant, of these bits. */
typedef unsigned order;
enum { LEAST = 0, GREATEST = 1, BY_MAGNITUDE = 2, NUMBER = 4 /* NaN loses, where otherwise it wins */ };

/* Magnitudes are ranked by an unsigned key whose lowest bit puts -x before x. The keys of NaNs are the highest, or wrap
 * round to the lowest. */
#if ELEM_FLOAT
INLINE uelem nan_shift(order o) { return !(o & GREATEST) == !(o & NUMBER) ? 2 * LEAST_NORMAL_BITS - 2 : 0; }

INLINE vec key_of(order o, vec x) {
    return o & BY_MAGNITUDE ? (vec)((((uvec)x << 1 | (uvec)x >> (ELEM_BITS - 1)) ^ 1) + nan_shift(o)) : x;
}

INLINE vec value_of(order o, vec key) {
    uvec turned = ((uvec)key - nan_shift(o)) ^ 1;
    return o & BY_MAGNITUDE ? (vec)(turned >> 1 | turned << (ELEM_BITS - 1)) : key;
}
#else
INLINE vec key_of(order o, vec x) { return o & BY_MAGNITUDE ? (x + x) ^ (vec)((svec)x < 0) : x; }
INLINE vec value_of(order o, vec key) { return o & BY_MAGNITUDE ? (vec)shift_right((uvec)key, 1) ^ -(key & 1) : key; }
#endif

/* Floats that are their own keys give `best` against a NaN or the other zero. */
INLINE vec better_key(order o, vec key, vec best) {
    if (o & BY_MAGNITUDE)
        return (vec)(o & GREATEST ? unsigned_larger((uvec)key, (uvec)best) : unsigned_min((uvec)key, (uvec)best));
    return o & GREATEST ? larger(key, best) : smaller(key, best);
}

INLINE mask key_beats(order o, vec key, vec best) {
    vec low = o & GREATEST ? best : key, high = o & GREATEST ? key : best;
    return o & BY_MAGNITUDE ? invert(unsigned_at_least((uvec)low, (uvec)high)) : less(low, high);
}

enum { MAJORITY = 0xE8 };

INLINE vec winner(order o, vec x, vec y) {
    if (o & BY_MAGNITUDE) return choose(key_beats(o, key_of(o, y), key_of(o, x)), y, x);
    if (!ELEM_FLOAT) return better_key(o, x, y);
    /* The two ways round differ only for unlike zeros and for NaN, which survives an OR. */
    uvec one = (uvec)better_key(o, x, y), other = (uvec)better_key(o, y, x);
    vec both = (vec)(o & GREATEST ? one & other : one | other);
    if (o & NUMBER) return choose(unordered(x, x), y, choose(unordered(y, y), x, both));
    if (o & GREATEST && VECTOR_BYTES == 64)
        return (vec)TERNARY_LOGIC(one, other, (uvec){0} + (uelem)~TOP_BIT, MAJORITY);
    return o & GREATEST ? choose(unordered(x, y), splat_bits(ALL_BITS), both) : both;
}

#endif
