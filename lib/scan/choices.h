/* The ways of choosing items. Each gives one bit an item. */
#ifndef LANE_SCAN_CHOICES_H
#define LANE_SCAN_CHOICES_H

#include "scan/job.h"
#include "simd/movement.h"

enum { BLOCK = 64 }; /* items whose bits fill a word */

typedef enum { BY_FLAG, BY_TEST, BY_CHANGE } criterion;

typedef struct {
    criterion by;
    const u8 *source;
    float_test test;
    uvec adjustment; /* job.low or job.sign */
    vec limit;       /* job.span or job.bound */
} choice;

INLINE choice flag_choice(const job *work) { return (choice){.by = BY_FLAG, .source = work->flags}; }
INLINE choice change_choice(const job *work) { return (choice){.by = BY_CHANGE, .source = work->x}; }

INLINE choice test_choice(const job *work, float_test test) {
    uvec adjustment = (uvec){0} + (uelem)(ELEM_FLOAT ? work->sign : work->low);
    uvec limit = (uvec){0} + (uelem)(ELEM_FLOAT ? work->bound : work->span);
    return (choice){BY_TEST, work->x, test, adjustment, (vec)limit};
}

INLINE size_t source_width(const choice *c) { return c->by == BY_FLAG ? 1 : sizeof(elem); }
INLINE size_t items_in_vector(const choice *c) { return VECTOR_BYTES / source_width(c); }

INLINE mask passes(const choice *c, vec items) {
    if (!ELEM_FLOAT) return less_or_equal((vec)((uvec)items - c->adjustment), c->limit);
    switch (c->test) {
    case IS_LESS: return less((vec)((uvec)items ^ c->adjustment), c->limit);
    case IS_AT_MOST: return less_or_equal((vec)((uvec)items ^ c->adjustment), c->limit);
    case IS_EQUAL: return equal(items, c->limit);
    default: return unequal(items, c->limit);
    }
}

INLINE u64 vector_bits(const choice *c, vec items, vec previous) {
    if (c->by == BY_FLAG) return nonzero_bits((u8v)items);
    return mask_bits(c->by == BY_TEST ? passes(c, items) : unequal(items, previous));
}

INLINE u64 whole_vector_bits(const choice *c, size_t at) {
    const u8 *from = c->source + at * source_width(c);
    return vector_bits(c, load(from), c->by == BY_CHANGE ? load(from - sizeof(elem)) : (vec){0});
}

/* For a constant number of whole vectors, a block at most. */
INLINE u64 chosen_bits(const choice *c, size_t at, size_t count) {
    u64 bits = 0;
    if (count / items_in_vector(c) > 16) {
        NOT_UNROLLED for (size_t i = 0; i < count; i += items_in_vector(c)) bits |= whole_vector_bits(c, at + i) << i;
    } else {
        UNROLLED for (size_t i = 0; i < count; i += items_in_vector(c)) bits |= whole_vector_bits(c, at + i) << i;
    }
    return bits;
}

/* For any count below a block. */
INLINE u64 part_chosen_bits(const choice *c, size_t at, size_t count) {
    u64 bits = 0;
    size_t i = 0;
    NOT_UNROLLED for (; count - i >= items_in_vector(c); i += items_in_vector(c)) bits |= whole_vector_bits(c, at + i)
                                                                                          << i;
    const u8 *from = c->source + (at + i) * source_width(c);
    const size_t size = (count - i) * source_width(c);
    vec previous = c->by == BY_CHANGE ? (vec)load_bytes(from - sizeof(elem), size) : (vec){0};
    return (bits | vector_bits(c, (vec)load_bytes(from, size), previous) << i) & low_bits(count);
}

#endif
