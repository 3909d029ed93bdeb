/* The best element of an array, and its index.
 *
 * No lane counts positions. The array is read in blocks, remembering the last that improved on the best so far, and
 * only that block is searched again. */
#ifndef LANE_ARRAY_EXTREMES_H
#define LANE_ARRAY_EXTREMES_H

#include "array/find.h"
#include "array/order.h"

#include <math.h>

enum { CHAINS = 4, SEARCH_BLOCK = 32 * LANES };

typedef struct {
    elem value;  /* but for floats: either zero, and the worst number if all were NaN */
    size_t from; /* it is nowhere before this */
    bool met_nan;
} extreme;

INLINE bool watches_nan(order o) { return ELEM_FLOAT && !(o & (BY_MAGNITUDE | NUMBER)); }

INLINE vec worst_key(order o) {
    if (o & BY_MAGNITUDE) return splat_bits(o & GREATEST ? 0 : ALL_BITS);
    return splat(o & GREATEST ? LOWEST : HIGHEST);
}

INLINE vec best_in_every_lane(order o, vec keys) {
    UNROLLED for (size_t bytes = VECTOR_BYTES / 2; bytes >= sizeof(elem); bytes /= 2) keys =
        better_key(o, exchange(keys, bytes), keys);
    return keys;
}

INLINE vec take(order o, vec keys, vec x, mask *numbers) {
    if (watches_nan(o)) *numbers = both(*numbers, ordered(x, x));
    return better_key(o, key_of(o, x), keys);
}

/* The best keys of each lane, from `at` to `end`, which is a vector or more into the array. */
INLINE vec best_keys(order o, vec keys, const elem *x, size_t at, size_t end, mask *numbers) {
    vec chains[CHAINS] = {keys, keys, keys, keys};
    NOT_UNROLLED for (; end - at >= CHAINS * LANES; at += CHAINS * LANES) {
        vec v[CHAINS];
        UNROLLED for (size_t k = 0; k < CHAINS; k++) {
            v[k] = fetch_array(x, at + k * LANES, LANES);
            chains[k] = better_key(o, key_of(o, v[k]), chains[k]);
        }
        if (watches_nan(o)) *numbers = both(*numbers, ordered(v[0], v[1]) & ordered(v[2], v[3]));
    }
    keys = better_key(o, better_key(o, chains[0], chains[1]), better_key(o, chains[2], chains[3]));
    NOT_UNROLLED for (; at < end; at = opaque(at + LANES)) keys =
        take(o, keys, load(x + (at < end - LANES ? at : end - LANES)), numbers);
    return keys;
}

INLINE extreme extreme_of(order o, vec keys, size_t from, const mask *numbers) {
    return (extreme){value_of(o, keys)[0], from, watches_nan(o) && !every(*numbers)};
}

/* For n > 0. */
INLINE extreme find_extreme(order o, bool wants_index, const elem *x, size_t n) {
    mask numbers = invert((mask){0});
    if (LIKELY(is_short(n, LANES))) {
        const vec keys = take(o, worst_key(o), fetch_array(x, 0, n), &numbers);
        return extreme_of(o, best_in_every_lane(o, keys), 0, &numbers);
    }
    size_t from = 0, at = UNLIKELY(worth_aligning(n, LANES)) ? count_to_boundary(x, sizeof(elem)) % LANES : opaque(0);
    vec keys = at ? take(o, worst_key(o), fetch_array(x, 0, LANES), &numbers) : worst_key(o);
    if (!wants_index || LIKELY(n <= 2 * SEARCH_BLOCK))
        return extreme_of(o, best_in_every_lane(o, best_keys(o, keys, x, at, n, &numbers)), 0, &numbers);

    keys = best_in_every_lane(o, keys);
    for (; at < n; at += SEARCH_BLOCK) {
        vec block = best_keys(o, worst_key(o), x, at, n - at > SEARCH_BLOCK ? at + SEARCH_BLOCK : n, &numbers);
        /* Without a branch: early blocks improve too often to predict. */
        block = best_in_every_lane(o, block);
        from = any(key_beats(o, block, keys)) ? at : from;
        keys = better_key(o, block, keys);
    }
    return extreme_of(o, keys, from, &numbers);
}

static inline mask has_same_bits(void *unused, vec x, vec y) {
    (void)unused;
    return same_bits(x, y);
}

static __attribute__((noinline, flatten)) size_t lane_find_value(const elem *x, size_t from, size_t n, elem value) {
    return from +
           find_first(&(formula){.of_test = has_same_bits, INPUTS2(x + from, value), .keeps_lanes = true}, n - from);
}

#if ELEM_FLOAT

static inline mask is_nan(void *unused, vec x, vec y) {
    (void)unused;
    return unordered(x, y);
}

static __attribute__((noinline, flatten)) size_t lane_find_nan(const elem *x, size_t n) {
    return find_first(&(formula){.of_test = is_nan, INPUTS1(x), .keeps_lanes = true}, n);
}

/* Whether the best value may not be any element's, to the bit. */
INLINE bool is_in_doubt(order o, extreme best) {
    if (o & BY_MAGNITUDE) return isnan(best.value);
    return best.met_nan || best.value == 0 || (o & NUMBER && best.value == worst_key(o)[0]);
}

static __attribute__((noinline)) size_t lane_resolve_doubt(order o, extreme best, const elem *x, size_t n) {
    if (best.met_nan || isnan(best.value)) return lane_find_nan(x, n);
    if (best.value == 0) {
        elem preferred = o & GREATEST ? (elem)0 : -(elem)0;
        size_t at = lane_find_value(x, best.from, n, preferred);
        return at < n ? at : lane_find_value(x, best.from, n, -preferred);
    }
    size_t at = lane_find_value(x, best.from, n, best.value);
    return at < n ? at : 0;
}

static __attribute__((noinline)) elem lane_doubtful_value(order o, elem value, bool met_nan, const elem *x, size_t n) {
    memcpy(&value, x + lane_resolve_doubt(o, (extreme){value, 0, met_nan}, x, n), sizeof value);
    return value;
}

INLINE size_t index_of(order o, extreme best, const elem *x, size_t n) {
    return UNLIKELY(is_in_doubt(o, best)) ? lane_resolve_doubt(o, best, x, n)
                                          : lane_find_value(x, best.from, n, best.value);
}

INLINE elem best_value(order o, const elem *x, size_t n) {
    if (UNLIKELY(n == 0)) return o & NUMBER ? NAN : !(o & GREATEST) ? HIGHEST : o & BY_MAGNITUDE ? -(elem)0 : LOWEST;
    const extreme best = find_extreme(o, false, x, n);
    if (o & BY_MAGNITUDE || LIKELY(!is_in_doubt(o, best))) return best.value;
    return lane_doubtful_value(o, best.value, best.met_nan, x, n);
}

#else

INLINE size_t index_of(order o, extreme best, const elem *x, size_t n) {
    (void)o;
    return lane_find_value(x, best.from, n, best.value);
}

INLINE elem best_value(order o, const elem *x, size_t n) {
    return LIKELY(n) ? find_extreme(o, false, x, n).value : value_of(o, worst_key(o))[0];
}

#endif

INLINE ptrdiff_t best_index(order o, const elem *x, size_t n) {
    return LIKELY(n) ? (ptrdiff_t)index_of(o, find_extreme(o, true, x, n), x, n) : -1;
}

#endif
