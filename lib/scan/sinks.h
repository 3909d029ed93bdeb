/* What becomes of chosen items: they are kept, the others set aside, their positions noted, or several of these.
 *
 * An output never runs ahead of the input, so writing a whole group where fewer are kept stays inside an array of n
 * items, and in place it overwrites only what has been read. */
#ifndef LANE_SCAN_SINKS_H
#define LANE_SCAN_SINKS_H

#include "scan/choices.h"

enum { KEPT = 1, REJECTED = 2, POSITIONS = 4 };

typedef struct {
    int wants;
    size_t size; /* of an item: an elem's, or more */
    const u8 *x;
    u8 *kept, *rejected, *positions;
} sink;

/* Items of two elems are packed as pairs of lanes where a vector holds four, and otherwise moved one by one. */
INLINE bool packs_pairs(const sink *s) { return s->size > sizeof(elem) && VECTOR_BYTES == 4 * s->size; }
INLINE bool moves_singly(const sink *s) { return GROUP == 1 || (s->size > sizeof(elem) && !packs_pairs(s)); }
INLINE size_t group_of(const sink *s) { return moves_singly(s) ? 8 : GROUP * sizeof(elem) / s->size; }

INLINE u64 doubled_bits(u64 four) {
    four = (four | four << 2) & 0x33;
    return ((four | four << 1) & 0x55) * 3;
}

INLINE u8 *pack_exactly(const sink *s, u8 *to, size_t at, u64 bits) {
    const u8 *from = s->x + at * s->size;
    return to + s->size * (s->size == sizeof(elem) ? compress_exactly(to, from, bits)
                                                   : compress_set_bits(to, from, bits, s->size));
}

/* Stores that straddle lines at an uneven pace defeat the hardware's prefetcher. */
INLINE void prefetch_output(const u8 *to) { __builtin_prefetch(to + 8 * CACHE_LINE, 1); }

/* Either destination may be the source, so here and below an item is read once, before it is written twice. */
INLINE void put_singly(sink *s, size_t at, u64 bits) {
    UNROLLED for (size_t i = 0; i < group_of(s); i++) {
        u8 item[2 * sizeof(elem)];
        const size_t advance = (bits >> i & 1) * s->size;
        memcpy(item, s->x + (at + i) * s->size, s->size);
        memcpy(s->kept, item, s->size);
        s->kept += advance;
        if (!(s->wants & REJECTED)) continue;
        memcpy(s->rejected, item, s->size);
        s->rejected += s->size - advance;
    }
}

INLINE void put_packed(sink *s, size_t at, u64 bits) {
    const vec items = load_group(s->x + at * s->size);
    bits &= low_bits(group_of(s));
    if (packs_pairs(s)) bits = doubled_bits(bits);
    store_compressed(s->kept, items, bits);
    s->kept += count_bits(bits) * sizeof(elem);
    if (!(s->wants & REJECTED)) return;
    store_compressed(s->rejected, items, bits ^ low_bits(GROUP));
    s->rejected += (GROUP - count_bits(bits)) * sizeof(elem);
}

INLINE void put_group(sink *s, size_t at, u64 bits, bool prefetches) {
    if (moves_singly(s))
        put_singly(s, at, bits);
    else
        put_packed(s, at, bits);
    if (prefetches) prefetch_output(s->kept);
    if (prefetches && s->wants & REJECTED) prefetch_output(s->rejected);
}

INLINE void put_positions(sink *s, size_t at, u8 bits) {
    prefetch_output(s->positions);
    s->positions += sizeof(u64) * store_positions(s->positions, at, bits);
}

/* Any bits of a constant count of items, which is whole groups, and whole eights if positions are wanted. */
INLINE void put_many(sink *s, size_t at, u64 bits, size_t count) {
    if (s->wants & KEPT && count > (moves_singly(s) ? 8 : 8 * group_of(s))) {
        NOT_UNROLLED for (size_t i = 0; i < count; i += group_of(s)) put_group(s, at + i, bits >> i, true);
    } else if (s->wants & KEPT) {
        UNROLLED for (size_t i = 0; i < count; i += group_of(s))
            put_group(s, at + i, bits >> i, i * s->size % CACHE_LINE == 0);
    }
    if (s->wants & POSITIONS) {
        NOT_UNROLLED for (size_t i = 0; i < count; i += 8) put_positions(s, at + i, (u8)(bits >> i));
    }
}

INLINE void note_position(u8 *to, u64 position) { memcpy(to, &position, sizeof position); }

/* Memory gives up every line in order sooner than it does a scattered few. */
INLINE void prefetch_block(const sink *s, size_t at) {
    if (!(s->wants & KEPT) || s->size > sizeof(u64)) return;
    prefetch_lines(s->x + at * s->size, BLOCK * s->size, 1024);
}

/* A block with at most `few` bits set. It always moves that many, so that there is no branch to mispredict. */
INLINE void put_few(sink *s, size_t at, u64 bits, size_t few) {
    const size_t count = count_bits(bits);
    UNROLLED for (size_t k = 0; k < few; k++, bits &= bits - 1) {
        size_t i = at + (size_t)__builtin_ctzll(bits | (u64)1 << (BLOCK - 1));
        if (s->wants & KEPT) memmove(s->kept + k * s->size, s->x + i * s->size, s->size);
        if (s->wants & POSITIONS) note_position(s->positions + k * sizeof(u64), i);
    }
    if (s->wants & KEPT) s->kept += count * s->size;
    if (s->wants & POSITIONS) s->positions += count * sizeof(u64);
}

INLINE u8 *copy_block(const sink *s, u8 *to, size_t at) {
    const u8 *from = s->x + at * s->size;
    const size_t size = BLOCK * s->size;
    if (to != from) {
        _Pragma("GCC unroll 4") for (size_t i = 0; i < size; i += VECTOR_BYTES) store(to + i, load(from + i));
    }
    return to + size;
}

INLINE void put_all(sink *s, size_t at) {
    if (s->wants & KEPT) s->kept = copy_block(s, s->kept, at);
    if (!(s->wants & POSITIONS)) return;
    u64v positions = COUNTING(u64) + at;
    NOT_UNROLLED for (size_t i = 0; i < BLOCK * sizeof(u64); i += VECTOR_BYTES) {
        store(s->positions + i, (vec)positions);
        positions += VECTOR_BYTES / sizeof(u64);
    }
    s->positions += BLOCK * sizeof(u64);
}

INLINE void put_none(sink *s, size_t at) {
    if (s->wants & REJECTED) s->rejected = copy_block(s, s->rejected, at);
}

/* Fewer items than a block. */
INLINE void put_part(sink *s, size_t at, u64 bits, size_t count) {
    if (s->wants & KEPT) {
        size_t i = 0;
        NOT_UNROLLED for (; count - i >= group_of(s); i += group_of(s)) put_group(s, at + i, bits >> i, false);
        /* In place, the output that is not the source goes first. */
        const bool rejected_first =
            s->wants & REJECTED && (uintptr_t)(s->x + (at + i) * s->size) - (uintptr_t)s->kept <= (at + i) * s->size;
        const u64 others = (~bits & low_bits(count)) >> i;
        if (rejected_first) s->rejected = pack_exactly(s, s->rejected, at + i, others);
        s->kept = pack_exactly(s, s->kept, at + i, bits >> i);
        if (s->wants & REJECTED && !rejected_first) s->rejected = pack_exactly(s, s->rejected, at + i, others);
    }
    if (s->wants & POSITIONS) {
        for (; bits; bits &= bits - 1, s->positions += sizeof(u64))
            note_position(s->positions, at + (size_t)__builtin_ctzll(bits));
    }
}

#endif
