/* Range checks for inputs that a kernel's quick path cannot take. A kernel asks before it takes that path:
 *
 *     if (is_small(g, x, 100)) return quick(x);
 *
 * A hasty guard says yes to everything and notes the extremes, so that one branch serves several vectors. Its owner
 * asks was_right afterwards, and if need be starts again with a guard that checks. So a lane that is in range must get
 * the same bits from both paths. Zero is a guard that checks. */
#ifndef LANE_SIMD_MATHS_GUARD_H
#define LANE_SIMD_MATHS_GUARD_H

#include "simd/numeric.h"

/* The largest key so far, and what it must stay below. The limit is 0 until there is a key. */
typedef struct {
    svec largest;
    selem limit;
} watermark;

typedef struct {
    bool hasty;
    watermark size, rank;
} guard;

/* AVX2 cannot order 64-bit lanes quickly, but the limits have nothing in their low words. */
INLINE svec larger_key(svec a, svec b) {
#if VECTOR_BYTES == 64
    return (svec)EPI(max)((raw)a, (raw)b);
#elif VECTOR_BYTES == 32
    return (svec)_mm256_max_epi32((raw)a, (raw)b);
#else
    return (svec)choose(a > b, (vec)a, (vec)b);
#endif
}

INLINE bool all_below(svec keys, selem limit) {
#if VECTOR_BYTES == 64
    return !any(PASTE(EPI(cmpge), _mask)((raw)keys, (raw)((svec){0} + limit)));
#elif VECTOR_BYTES == 32
    return !any((mask)EPI(cmpgt)((raw)keys, (raw)in_register(splat_bits(limit - 1))));
#else
    return !any(keys >= limit);
#endif
}

INLINE void note_key(watermark *mark, svec key, selem limit) {
    *mark = (watermark){mark->limit ? larger_key(mark->largest, key) : key, limit};
}

INLINE uelem bits_of(elem value) { return ((uvec)splat(value))[0]; }

/* Whether every |v| is below `limit`, a constant of few digits. A kernel keeps to one such limit. */
INLINE bool is_small(guard *g, vec v, elem limit) {
    if (!g->hasty) return LIKELY(!any(invert(less(magnitude(v), splat(limit)))));
    note_key(&g->size, (svec)magnitude(v), (selem)bits_of(limit));
    return true;
}

/* The same in fewer steps, but a NaN, which must be quiet, may count as small. */
INLINE bool is_small_or_nan(guard *g, vec v, elem limit) {
#if VECTOR_BYTES == 64
    enum { GREATER_MAGNITUDE = 11 };
    if (g->hasty && g->size.limit) {
        g->size.largest = (svec)OF_ELEM(range)((vec)g->size.largest, v, GREATER_MAGNITUDE);
        return true;
    }
#endif
    return is_small(g, v, limit);
}

/* Whether low <= v < high in every lane, for positive powers of two or infinity. A kernel keeps to one such range. */
INLINE bool is_between(guard *g, vec v, elem low, elem high) {
    /* Moved to the bottom of the signed integers, the range has only one end to check. */
    const uelem shift = TOP_BIT - bits_of(low);
    const selem limit = (selem)(bits_of(high) + shift);
    if (!g->hasty) return LIKELY(all_below((svec)((uvec)v + shift), limit));
    note_key(&g->rank, (svec)((uvec)v + shift), limit);
    return true;
}

INLINE bool is_positive_normal(guard *g, vec v) { return is_between(g, v, LEAST_NORMAL, HIGHEST); }

INLINE bool was_right(const guard *g) {
    return (!g->size.limit || all_below(g->size.largest, g->size.limit)) &&
           (!g->rank.limit || all_below(g->rank.largest, g->rank.limit));
}

#endif
