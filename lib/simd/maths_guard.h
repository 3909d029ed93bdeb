/* Range checks for inputs that a kernel's quick path cannot take. A kernel asks before it takes that path:
 *
 *     if (is_small(g, x, 100)) return quick(x);
 *
 * A hasty guard says yes to everything and notes the extremes, so that one branch serves several vectors. Its owner asks
 * was_right afterwards, and if need be starts again with a guard that checks. So a lane that is in range must get the
 * same bits from both paths. Zero is a guard that checks. */
#ifndef LANE_SIMD_MATHS_GUARD_H
#define LANE_SIMD_MATHS_GUARD_H

#include "simd/numeric.h"

/* The largest key so far, and what it must stay below. The limit is 0 until there is a key. */
typedef struct {
    uvec largest;
    uelem limit;
} watermark;

typedef struct {
    bool hasty;
    watermark size, rank;
} guard;

/* AVX2 cannot order 64-bit lanes quickly, but the limits have nothing in their low words. */
INLINE uvec larger_key(uvec a, uvec b) {
#if VECTOR_BYTES == 32
    return (uvec)_mm256_max_epu32((raw)a, (raw)b);
#else
    return unsigned_larger(a, b);
#endif
}

INLINE bool all_below(uvec keys, uelem limit) {
#if VECTOR_BYTES == 64
    return !any(unsigned_at_least(keys, (uvec){0} + limit));
#else
    return !any((svec)(keys + TOP_BIT) > (selem)(limit - 1 + TOP_BIT));
#endif
}

INLINE uelem bits_of(elem value) { return ((uvec)splat(value))[0]; }

/* Whether every |v| is below `limit`, a constant of few digits. A kernel keeps to one such limit. */
INLINE bool is_small(guard *g, vec v, elem limit) {
    uvec size = (uvec)magnitude(v);
    if (!g->hasty) return LIKELY(!any(invert(less((vec)size, splat(limit)))));
    g->size = (watermark){g->size.limit ? larger_key(g->size.largest, size) : size, bits_of(limit)};
    return true;
}

/* The same in fewer steps, but a NaN, which must be quiet, may count as small. */
INLINE bool is_small_or_nan(guard *g, vec v, elem limit) {
#if VECTOR_BYTES == 64
    enum { GREATER_MAGNITUDE = 11 };
    if (g->hasty && g->size.limit) {
        g->size.largest = (uvec)OF_ELEM(range)((vec)g->size.largest, v, GREATER_MAGNITUDE);
        return true;
    }
#endif
    return is_small(g, v, limit);
}

/* Whether low <= v < high in every lane, for positive powers of two or infinity. A kernel keeps to one such range. */
INLINE bool is_between(guard *g, vec v, elem low, elem high) {
    uvec rank = (uvec)v - bits_of(low);
    if (!g->hasty) return LIKELY(all_below(rank, bits_of(high) - bits_of(low)));
    g->rank = (watermark){g->rank.limit ? larger_key(g->rank.largest, rank) : rank, bits_of(high) - bits_of(low)};
    return true;
}

INLINE bool is_positive_normal(guard *g, vec v) { return is_between(g, v, LEAST_NORMAL, HIGHEST); }

INLINE bool was_right(const guard *g) {
    return (!g->size.limit || all_below(g->size.largest, g->size.limit)) &&
           (!g->rank.limit || all_below(g->rank.largest, g->rank.limit));
}

#endif
