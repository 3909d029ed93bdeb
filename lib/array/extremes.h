/* The best element of an array, and its index.
 *
 * No lane counts positions. Each block of the array leaves the best key of each lane. The first of those summaries that
 * has the best of all tells which block to search again. */
#ifndef LANE_ARRAY_EXTREMES_H
#define LANE_ARRAY_EXTREMES_H

#include "array/find.h"
#include "array/order.h"

#include <math.h>

enum { BLOCK = (IS_PORTABLE ? 4 : 8) * LANES, MOST_SUMMARIES = 32 };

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
#ifdef HAS_LEAST_LANE
    const uelem flip = ~(uelem)worst_key(o)[0];
    return splat((elem)(least_lane((uvec)keys ^ flip) ^ flip));
#endif
    FOR_EACH_HALVING(bytes, elem) keys = better_key(o, exchange(keys, bytes), keys);
    return keys;
}

/* A NaN in the first vector would push out the rest, which matters only where it is ignored. */
INLINE vec first_keys(order o, vec x) {
    return !(o & BY_MAGNITUDE) && o & NUMBER ? better_key(o, x, worst_key(o)) : key_of(o, x);
}

INLINE vec best_of_one(order o, vec x, mask *numbers) {
    if (watches_nan(o)) *numbers = ordered(x, x);
    return first_keys(o, x);
}

INLINE vec best_of_two(order o, vec a, vec b, mask *numbers) {
    if (watches_nan(o)) *numbers = ordered(a, b);
    return better_key(o, key_of(o, b), first_keys(o, a));
}

/* Of two vectors at each place. */
INLINE vec best_of_pairs(order o, const elem *x, const elem *y, mask *numbers) {
    const vec a = load(x), b = load(x + LANES), c = load(y), d = load(y + LANES);
    if (watches_nan(o)) *numbers = both(*numbers, ordered(a, b) & ordered(c, d));
    return better_key(o, key_of(o, d), better_key(o, key_of(o, c), better_key(o, key_of(o, b), first_keys(o, a))));
}

INLINE vec best_of_four(order o, const elem *x, mask *numbers) { return best_of_pairs(o, x, x + 2 * LANES, numbers); }

INLINE vec best_of_block(order o, const elem *x, mask *numbers) {
    vec keys = best_of_four(o, x, numbers);
    UNROLLED for (size_t at = 4 * LANES; at < BLOCK; at += 4 * LANES) keys =
        better_key(o, best_of_four(o, x + at, numbers), keys);
    return keys;
}

/* The best key of each lane from `at` to `end`, which is a block or more into the array. `summaries` may be null. */
INLINE vec best_keys(order o, const elem *x, size_t at, size_t end, vec *summaries, mask *numbers) {
    vec keys = worst_key(o);
    size_t count = 0;
    NOT_UNROLLED for (; end - at >= BLOCK; at = opaque(at + BLOCK)) {
        const vec block = best_of_block(o, x + at, numbers);
        if (summaries) summaries[count++] = block;
        keys = better_key(o, block, keys);
    }
    NOT_UNROLLED for (; at < end; end = opaque(end - 4 * LANES)) keys =
        better_key(o, best_of_four(o, x + end - 4 * LANES, numbers), keys);
    if (summaries) summaries[count] = keys;
    return keys;
}

/* From one element to as many as are not worth aligning, and are quicker searched twice than summarised. */
INLINE bool are_few(size_t n) { return n - 1 < (IS_PORTABLE ? 2 * BLOCK : 1024 / sizeof(elem)); }

/* The best key, in every lane. */
INLINE vec best_of_few(order o, const elem *x, size_t n, mask *numbers) {
    if (SOMETIMES(is_short(n, LANES), 0.6)) return best_in_every_lane(o, best_of_one(o, fetch_array(x, 0, n), numbers));
    if (n <= 2 * LANES) return best_in_every_lane(o, best_of_two(o, load(x), load(x + n - LANES), numbers));
    const size_t last_pair = n - 2 * LANES;
    vec keys = best_of_pairs(o, x, x + last_pair, numbers);
    NOT_UNROLLED for (size_t at = 2 * LANES; at < last_pair; at = opaque(at + 4 * LANES)) {
        const size_t next = at + 2 * LANES < last_pair ? at + 2 * LANES : last_pair;
        keys = better_key(o, best_of_pairs(o, x + at, x + next, numbers), keys);
    }
    return best_in_every_lane(o, keys);
}

INLINE extreme extreme_of(order o, vec keys, size_t from, const mask *numbers) {
    return (extreme){value_of(o, keys)[0], from, watches_nan(o) && !every(*numbers)};
}

/* For more than a few elements. */
INLINE extreme find_extreme(order o, bool wants_index, const elem *x, size_t n) {
    mask numbers = invert((mask){0});
    size_t from = 0, at = count_to_boundary(x, sizeof(elem));
    vec best = best_of_one(o, load(x), &numbers);
    if (!wants_index)
        return extreme_of(o, best_in_every_lane(o, better_key(o, best_keys(o, x, at, n, NULL, &numbers), best)), 0,
                          &numbers);

    best = best_in_every_lane(o, best);
    for (size_t end; at < n; at = end) {
        vec summaries[MOST_SUMMARIES + 1];
        end = n - at > MOST_SUMMARIES * BLOCK ? at + MOST_SUMMARIES * BLOCK : n;
        const vec keys = best_in_every_lane(o, best_keys(o, x, at, end, summaries, &numbers));
        if (!any(key_beats(o, keys, best))) continue;
        best = keys, from = at;
        for (const vec *summary = summaries; every(key_beats(o, best, *summary)); summary++) from += BLOCK;
    }
    return extreme_of(o, best, from, &numbers);
}

/* For n > 0. */
INLINE extreme find_best_value(order o, const elem *x, size_t n) {
    mask numbers = invert((mask){0});
    if (UNLIKELY(!are_few(n))) return find_extreme(o, false, x, n);
    const vec keys = best_of_few(o, x, n, &numbers);
    return extreme_of(o, keys, 0, &numbers);
}

/* Of a value that is known to be there. */
INLINE size_t place_among_few(vec value, const elem *x, size_t n) {
    if (SOMETIMES(is_short(n, LANES), 0.6)) return first_set(same_bits(load_padded(x, n), value));
    size_t at = opaque(0);
    NOT_UNROLLED for (; at + 2 * LANES < n; at = opaque(at + 2 * LANES)) {
        if (any(either(same_bits(load(x + at), value), same_bits(load(x + at + LANES), value)))) break;
    }
    const size_t last = n - LANES, first = at < last ? at : last, second = at + LANES < last ? at + LANES : last;
    const mask found = same_bits(load(x + first), value);
    return any(found) ? first + first_set(found) : second + first_set(same_bits(load(x + second), value));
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

static inline mask is_equal(void *unused, vec x, vec y) {
    (void)unused;
    return equal(x, y);
}

/* A zero may be the other one, or a subnormal that the processor is set to read as zero. */
static __attribute__((noinline, flatten)) size_t lane_resolve_doubt(order o, extreme best, const elem *x, size_t n) {
    if (best.met_nan || isnan(best.value)) return lane_find_nan(x, n);
    size_t at = best.value == 0 ? lane_find_value(x, best.from, n, o & GREATEST ? (elem)0 : -(elem)0) : n;
    if (at == n) at = find_first(&(formula){.of_test = is_equal, INPUTS2(x, best.value), .keeps_lanes = true}, n);
    return at < n ? at : 0;
}

static __attribute__((noinline)) elem lane_doubtful_value(order o, elem value, bool met_nan, const elem *x, size_t n) {
    memcpy(&value, x + lane_resolve_doubt(o, (extreme){value, 0, met_nan}, x, n), sizeof value);
    return value;
}

INLINE elem best_value(order o, const elem *x, size_t n) {
    if (UNLIKELY(n == 0)) return o & NUMBER ? NAN : !(o & GREATEST) ? HIGHEST : o & BY_MAGNITUDE ? -(elem)0 : LOWEST;
    const extreme best = find_best_value(o, x, n);
    if (o & BY_MAGNITUDE || LIKELY(!is_in_doubt(o, best))) return best.value;
    return lane_doubtful_value(o, best.value, best.met_nan, x, n);
}

#else

INLINE elem best_value(order o, const elem *x, size_t n) {
    return LIKELY(n) ? find_best_value(o, x, n).value : value_of(o, worst_key(o))[0];
}

#endif

INLINE ptrdiff_t best_index_of_many(order o, const elem *x, size_t n) {
    if (UNLIKELY(n == 0)) return -1;
    const extreme best = find_extreme(o, true, x, n);
#if ELEM_FLOAT
    if (UNLIKELY(is_in_doubt(o, best))) return (ptrdiff_t)lane_resolve_doubt(o, best, x, n);
#endif
    return (ptrdiff_t)lane_find_value(x, best.from, n, best.value);
}

/* `of_many` is best_index_of_many out of line, so that a few elements need no stack frame for its summaries. */
INLINE ptrdiff_t best_index(order o, const elem *x, size_t n, ptrdiff_t (*of_many)(const elem *, size_t)) {
    if (UNLIKELY(!are_few(n))) return of_many(x, n);
    mask numbers = invert((mask){0});
    const vec keys = best_of_few(o, x, n, &numbers);
#if ELEM_FLOAT
    const extreme best = extreme_of(o, keys, 0, &numbers);
    if (UNLIKELY(is_in_doubt(o, best))) return (ptrdiff_t)lane_resolve_doubt(o, best, x, n);
#endif
    return (ptrdiff_t)place_among_few(value_of(o, keys), x, n);
}

#endif
