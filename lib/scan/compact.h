/* The loop driver for select and its kin. It follows the data between two gaits: packing every vector, and hopping
 * over blocks of which all, none or only a few are chosen. Neither has a branch that random data would mispredict. */
#ifndef LANE_SCAN_COMPACT_H
#define LANE_SCAN_COMPACT_H

#include "scan/sinks.h"

enum {
    STRETCH = 16 * BLOCK, /* items packed before the gait is reconsidered */
    QUIET_BLOCKS = 8      /* so many empty ones in a row suggest that more will follow */
};

/* Moving this many items singly costs less than packing a block. */
INLINE size_t few_of(const sink *s) {
    if (s->wants & REJECTED) return 0;
    return s->wants & POSITIONS || BLOCK / group_of(s) >= 4 ? 3 : 0;
}

INLINE size_t chosen_since(const sink *s, const sink *before) {
    if (s->wants & KEPT) return (size_t)(s->kept - before->kept) / s->size;
    return (size_t)(s->positions - before->positions) / sizeof(u64);
}

/* Both gaits take whole blocks, and return where they stopped. */
INLINE size_t hop(const choice *c, sink *s, size_t at, size_t end) {
    const size_t few = few_of(s);
    size_t empties = QUIET_BLOCKS;
    NOT_UNROLLED for (; at < end; at += BLOCK) {
        const u64 bits = chosen_bits(c, at, BLOCK);
        empties = (empties + 1) & -(size_t)(bits == 0);
        if (few && c->by == BY_FLAG && empties <= QUIET_BLOCKS) prefetch_block(s, at);
        if (few ? empties > QUIET_BLOCKS : bits == 0)
            put_none(s, at);
        else if (few && count_bits(bits) <= few)
            put_few(s, at, bits, few);
        else if (bits == ~(u64)0)
            put_all(s, at);
        else
            break;
    }
    return at;
}

/* This gains a sixth from the third cache on Zen 5. AVX2 has no slots to spare for it. */
INLINE void prefetch_source(const choice *c, size_t at, size_t count) {
    if (VECTOR_BYTES == CACHE_LINE && c->by != BY_FLAG)
        prefetch_lines(c->source + at * sizeof(elem), count * sizeof(elem), 2048);
}

INLINE size_t pack(const choice *c, sink *s, size_t at, size_t end) {
    /* The shortest step keeps an AVX-512 mask in its register. */
    size_t step = items_in_vector(c);
    if (s->wants & KEPT && step < group_of(s)) step = group_of(s);
    if (s->wants & POSITIONS && step < 8) step = 8;
    const size_t steps_a_turn =
        s->wants == KEPT && step * s->size <= CACHE_LINE && !moves_singly(s) && 2 * step <= BLOCK ? 2 : 1;

    while (at < end) {
        const sink before = *s;
        const size_t stop = end - at > STRETCH ? at + STRETCH : end;
        NOT_UNROLLED for (; at < stop; at += steps_a_turn * step) {
            prefetch_source(c, at, steps_a_turn * step);
            put_many(s, at, chosen_bits(c, at, step), step);
            if (steps_a_turn == 2) put_many(s, at + step, chosen_bits(c, at + step, step), step);
        }
        const size_t chosen = chosen_since(s, &before);
        if (chosen <= few_of(s) * STRETCH / BLOCK / 2 || chosen == STRETCH) break;
    }
    return at;
}

/* Returns how many were chosen. */
INLINE size_t compact(choice c, sink *s, size_t begin, size_t end) {
    const sink before = *s;
    /* Loads that straddle lines are slow enough to be worth a short first block, unless the whole is short. */
    const size_t width = s->wants & KEPT ? s->size : source_width(&c);
    const u8 *first = (s->wants & KEPT ? s->x : c.source) + begin * width;
    size_t at = begin, edge = end - begin > STRETCH * 2 ? -(uintptr_t)first % VECTOR_BYTES / width : 0;
    do {
        if (edge > 0) put_part(s, at, part_chosen_bits(&c, at, edge), edge);
        at += edge;
        edge = (end - at) % BLOCK;
        while (at < end - edge) at = pack(&c, s, hop(&c, s, at, end - edge), end - edge);
    } while (edge > 0);
    return chosen_since(s, &before);
}

#endif
