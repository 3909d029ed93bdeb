/* Running sums and extremes.
 *
 * Both are scans of keys. A sum's keys are its items; an extreme's are unsigned integers of which the greatest wins.
 *
 * A float sum has one order on every target: a Sklansky tree within 128 bytes, those blocks left to right from the
 * start of a tile, and tiles left to right. Result i is tiles + (blocks + tree[i]). Each term is the last value of the
 * level below, so sums of non-negative items never decrease, and exclusive[i + 1] equals inclusive[i]. */
#include "scan/deliver.h"

#include <math.h>

typedef enum { SUM, EXTREME } scan_kind;

/* A block's vectors are scanned side by side, which hides the latency of their shuffles. */
#define BLOCK_BYTES ((size_t)(ELEM_FLOAT || VECTOR_BYTES > 16 ? 128 : 64))
#define BLOCK_VECTORS (BLOCK_BYTES / VECTOR_BYTES)
#define BLOCK_ITEMS (BLOCK_BYTES / sizeof(elem))
#define TILE_ITEMS (FLOAT_TILE_BYTES / sizeof(elem))

typedef struct {
    scan_kind kind;
    uvec flip;
    uvec tiles, blocks; /* the totals so far, in every lane; only a float sum needs them apart */
} scanner;

INLINE bool rounds(scan_kind kind) { return ELEM_FLOAT && kind == SUM; }
INLINE uvec splat_key(u64 key) { return (uvec){0} + (uelem)key; }

INLINE uvec combine(scan_kind kind, uvec a, uvec b) {
    return kind == SUM ? (uvec)((vec)a + (vec)b) : unsigned_larger(a, b);
}

/* Makes the bits of floats order as signed integers do, and back again. */
INLINE uvec reverse_negatives(uvec v) { return v ^ (uvec)((svec)v < 0) >> 1; }

INLINE uvec encode(const scanner *s, vec items) {
    if (s->kind == SUM) return (uvec)items;
    if (!ELEM_FLOAT) return (uvec)items ^ s->flip;
    return (uvec)choose(unequal(items, items), (vec)splat_key(ALL_BITS),
                        (vec)(reverse_negatives((uvec)items) ^ s->flip));
}

INLINE vec decode(const scanner *s, uvec keys) {
    if (s->kind == EXTREME) return (vec)(ELEM_FLOAT ? reverse_negatives(keys ^ s->flip) : keys ^ s->flip);
#if ELEM_FLOAT
    /* Which NaN an addition yields depends on the processor and on the order in which the compiler put its operands. */
    return choose(unequal((vec)keys, (vec)keys), splat(NAN), (vec)keys);
#else
    return keys;
#endif
}

/* Adding zero is not neutral in floating point, so there the lower lanes sit out. */
INLINE uvec join_halves(scan_kind kind, uvec keys, size_t half) {
    vec lower = spread_up((vec)keys, half);
    if (!rounds(kind)) return combine(kind, keys, (uvec)lower);
    return (uvec)add_to_upper((vec)keys, lower, half);
}

INLINE void scan_within_vectors(scan_kind kind, uvec keys[BLOCK_VECTORS]) {
    _Pragma("GCC unroll 32") for (size_t step = 0; step < __builtin_ctz(LANES) * BLOCK_VECTORS; step++) {
        const size_t k = step % BLOCK_VECTORS;
        keys[k] = join_halves(kind, keys[k], (size_t)1 << step / BLOCK_VECTORS);
    }
}

INLINE uvec last_key(uvec keys) { return (uvec)splat_last((vec)keys); }

/* The upper levels of a float sum's tree. */
INLINE void scan_across_vectors(uvec keys[BLOCK_VECTORS]) {
    UNROLLED for (int level = 0; level < __builtin_ctz(BLOCK_VECTORS); level++) {
        UNROLLED for (size_t k = 0; k < BLOCK_VECTORS; k++) if (k >> level & 1) keys[k] =
            combine(SUM, keys[k], last_key(keys[(k >> level << level) - 1]));
    }
}

INLINE bool any_beats(const uvec keys[BLOCK_VECTORS], uvec best) {
    uvec greatest = best;
    UNROLLED for (size_t k = 0; k < BLOCK_VECTORS; k++) greatest = unsigned_larger(greatest, keys[k]);
    return nonzero_bits((u8v)(greatest ^ best)) != 0;
}

/* Replaces a block of items with its results. */
INLINE void scan_block(scanner *s, bool exclusive, vec items[BLOCK_VECTORS]) {
    uvec keys[BLOCK_VECTORS];
    UNROLLED for (size_t k = 0; k < BLOCK_VECTORS; k++) keys[k] = encode(s, items[k]);

    /* In most data a new record is rare. */
    if (s->kind == EXTREME && !any_beats(keys, s->blocks)) {
        UNROLLED for (size_t k = 0; k < BLOCK_VECTORS; k++) items[k] = decode(s, s->blocks);
        return;
    }

    scan_within_vectors(s->kind, keys);
    if (rounds(s->kind)) scan_across_vectors(keys);
    const uvec before_block = s->blocks;
    UNROLLED for (size_t k = 0; k < BLOCK_VECTORS; k++) {
        const uvec before = s->blocks, base = rounds(s->kind) ? before_block : before;
        uvec results = combine(s->kind, base, keys[k]);
        s->blocks = combine(s->kind, base, last_key(keys[k]));
        if (exclusive && s->kind == SUM && !ELEM_FLOAT)
            results -= (uvec)items[k];
        else if (exclusive)
            results = (uvec)shift_in((vec)results, (vec)before);
        items[k] = decode(s, rounds(s->kind) ? combine(SUM, s->tiles, results) : results);
    }
}

/* Padded with the identity, so that the totals hold. */
INLINE void scan_short_block(scanner *s, bool exclusive, u8 *to, const u8 *from, size_t size, u64 identity) {
    const size_t whole = size / VECTOR_BYTES, rest = size % VECTOR_BYTES;
    const vec padding = decode(s, splat_key(identity));
    vec items[BLOCK_VECTORS], part = load_first(from + size - rest, rest / sizeof(elem), padding);
    UNROLLED for (size_t k = 0; k < BLOCK_VECTORS; k++) items[k] = k < whole    ? load(from + k * VECTOR_BYTES)
                                                                   : k == whole ? part
                                                                                : padding;
    scan_block(s, exclusive, items);
    UNROLLED for (size_t k = 0; k < BLOCK_VECTORS; k++) {
        if (k < whole) store(to + k * VECTOR_BYTES, items[k]);
        if (k == whole) part = items[k];
    }
    store_bytes(to + size - rest, (u8v)part, rest);
}

INLINE void scan(scan_kind kind, bool exclusive, const job *work, cursor *at, size_t begin, size_t end) {
    scanner s = {kind, splat_key(work->flip), splat_key(at->so_far.total),
                 splat_key(rounds(kind) ? at->so_far.extra : at->so_far.total)};
    const u8 *from = work->x + begin * sizeof(elem);
    u8 *to = at->out[0];
    const size_t blocks_end = end - (end - begin) % BLOCK_ITEMS;

    for (size_t i = begin; i < blocks_end;) {
        const size_t tile_end = (i / TILE_ITEMS + 1) * TILE_ITEMS;
        const size_t stop = rounds(kind) && tile_end < blocks_end ? tile_end : blocks_end;
        NOT_UNROLLED for (; i < stop; i += BLOCK_ITEMS, from += BLOCK_BYTES, to += BLOCK_BYTES) {
            vec items[BLOCK_VECTORS];
            UNROLLED for (size_t k = 0; k < BLOCK_VECTORS; k++) items[k] = in_register(load(from + k * VECTOR_BYTES));
            scan_block(&s, exclusive, items);
            UNROLLED for (size_t k = 0; k < BLOCK_VECTORS; k++) store(to + k * VECTOR_BYTES, items[k]);
        }
        if (rounds(kind) && i == tile_end) {
            s.tiles = combine(SUM, s.tiles, s.blocks);
            s.blocks = splat_key(work->identity);
        }
    }
    const size_t rest = (end - blocks_end) * sizeof(elem);
    if (rest) scan_short_block(&s, exclusive, to, from, rest, work->identity);

    at->out[0] = to + rest;
    at->so_far = rounds(kind) ? (summary){s.tiles[0], s.blocks[0]} : (summary){s.blocks[0], 0};
}

void KERNEL(inclusive_sum) TILE_PARAMETERS { scan(SUM, false, work, at, begin, end); }
void KERNEL(exclusive_sum) TILE_PARAMETERS { scan(SUM, true, work, at, begin, end); }
void KERNEL(inclusive_extreme) TILE_PARAMETERS { scan(EXTREME, false, work, at, begin, end); }
void KERNEL(exclusive_extreme) TILE_PARAMETERS { scan(EXTREME, true, work, at, begin, end); }

/* A tile that was scanned before its prefix was known gets it on the way out. */
static inline vec with_prefix(const void *context, vec staged) {
    const scanner *s = context;
    return decode(s, combine(s->kind, s->tiles, encode(s, staged)));
}

INLINE void deliver_scan(scan_kind kind, const job *work, const delivery *goods) {
    deliver(with_prefix, &(scanner){.kind = kind, .flip = splat_key(work->flip), .tiles = splat_key(goods->prefix)},
            goods);
}

void KERNEL(deliver_sum) DELIVERY_PARAMETERS { deliver_scan(SUM, work, goods); }
void KERNEL(deliver_extreme) DELIVERY_PARAMETERS { deliver_scan(EXTREME, work, goods); }
