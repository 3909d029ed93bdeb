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

/* Items that one instruction, or one unrolled run of scalar moves, packs. */
INLINE size_t group_of(const sink *s) { return s->size == sizeof(elem) ? GROUP : 8; }

INLINE u8 *pack_group(const sink *s, u8 *to, size_t at, u64 bits) {
    const u8 *from = s->x + at * s->size;
    bits &= low_bits(group_of(s));
    if (s->size == sizeof(elem)) return to + s->size * compress_group(to, from, bits);
    return to + s->size * compress_singly(to, from, bits, group_of(s), s->size);
}

INLINE u8 *pack_exactly(const sink *s, u8 *to, size_t at, u64 bits) {
    const u8 *from = s->x + at * s->size;
    return to + s->size * (s->size == sizeof(elem) ? compress_exactly(to, from, bits)
                                                   : compress_set_bits(to, from, bits, s->size));
}

/* Stores that straddle lines at an uneven pace defeat the hardware's prefetcher. */
INLINE void prefetch_output(const u8 *to) { __builtin_prefetch(to + 8 * CACHE_LINE, 1); }

INLINE void put_group(sink *s, size_t at, u64 bits, bool prefetches) {
    /* Both are packed from one copy, since either destination may be the source. */
    if (s->wants & REJECTED) {
        u8 items[BLOCK * 2] __attribute__((aligned(VECTOR_BYTES)));
        sink copy = {.size = s->size, .x = memcpy(items, s->x + at * s->size, group_of(s) * s->size)};
        s->kept = pack_group(&copy, s->kept, 0, bits);
        s->rejected = pack_group(&copy, s->rejected, 0, ~bits);
        if (prefetches) prefetch_output(s->rejected);
    } else {
        s->kept = pack_group(s, s->kept, at, bits);
    }
    if (prefetches) prefetch_output(s->kept);
}

INLINE void put_positions(sink *s, size_t at, u8 bits) {
    prefetch_output(s->positions);
    s->positions += sizeof(u64) * store_positions(s->positions, at, bits);
}

/* Any bits of a constant count of items, which is whole groups, and whole eights if positions are wanted. */
INLINE void put_many(sink *s, size_t at, u64 bits, size_t count) {
    if (s->wants & KEPT && count / group_of(s) * (s->size == sizeof(elem) && VECTOR_BYTES > 16 ? 1 : 8) > 8) {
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
