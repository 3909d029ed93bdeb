/* Select, partition, unique and run-length encoding: each is a choice and a sink. */
#include "scan/compact.h"
#include "scan/deliver.h"

INLINE void select_into(int wants, size_t size, choice c, const job *work, cursor *at, size_t begin, size_t end) {
    u8 **positions = &at->out[wants & KEPT ? 1 : 0];
    sink s = {wants, size, work->x, at->out[0], at->out[1], *positions};
    at->so_far.total += compact(c, &s, begin, end);
    if (wants & KEPT) at->out[0] = s.kept;
    if (wants & REJECTED) at->out[1] = s.rejected;
    if (wants & POSITIONS) *positions = s.positions;
}

INLINE void select_tested(int wants, const job *work, cursor *at, size_t begin, size_t end) {
    if (!ELEM_FLOAT || work->test == IS_AT_MOST)
        select_into(wants, sizeof(elem), test_choice(work, IS_AT_MOST), work, at, begin, end);
    else if (work->test == IS_LESS)
        select_into(wants, sizeof(elem), test_choice(work, IS_LESS), work, at, begin, end);
    else if (work->test == IS_EQUAL)
        select_into(wants, sizeof(elem), test_choice(work, IS_EQUAL), work, at, begin, end);
    else
        select_into(wants, sizeof(elem), test_choice(work, IS_UNEQUAL), work, at, begin, end);
}

void KERNEL(select_if) TILE_PARAMETERS { select_tested(KEPT, work, at, begin, end); }
void KERNEL(select_indices_if) TILE_PARAMETERS { select_tested(POSITIONS, work, at, begin, end); }
void KERNEL(partition_if) TILE_PARAMETERS { select_tested(KEPT | REJECTED, work, at, begin, end); }

/* Here and below the job starts at the second item, so that every item has one before it. */
void KERNEL(unique) TILE_PARAMETERS { select_into(KEPT, sizeof(elem), change_choice(work), work, at, begin, end); }

INLINE u64 position_at(const u8 *from) {
    u64 position;
    memcpy(&position, from, sizeof position);
    return position;
}

/* Turns the last positions of runs into their lengths, given where the run before them ended, which it updates. */
INLINE void positions_to_lengths(u8 *first, u8 *end, u64 *run_end) {
    if (first == end) return;
    const u64 first_length = position_at(first) + 1 - *run_end;
    *run_end = position_at(end - sizeof(u64)) + 1;
    for (; end - first > VECTOR_BYTES; end -= VECTOR_BYTES)
        store(end - VECTOR_BYTES, (vec)((u64v)load(end - VECTOR_BYTES) - (u64v)load(end - VECTOR_BYTES - sizeof(u64))));
    NOT_UNROLLED for (u8 *last = end - sizeof(u64); last > first; last -= sizeof(u64))
        note_position(last, position_at(last) - position_at(last - sizeof(u64)));
    note_position(first, first_length);
}

void KERNEL(run_length_encode) TILE_PARAMETERS {
    /* In pieces, so that the positions are still in the first cache when they are read back. */
    for (size_t stop; begin < end; begin = stop) {
        stop = end - begin > 2 * STRETCH ? begin + 2 * STRETCH : end;
        u8 *lengths = at->out[1];
        select_into(KEPT | POSITIONS, sizeof(elem), change_choice(work), work, at, begin, stop);
        positions_to_lengths(lengths, at->out[1], &at->so_far.extra);
    }
}

#if !ELEM_FLOAT
INLINE void select_flagged(int wants, size_t size, const job *work, cursor *at, size_t begin, size_t end) {
    select_into(wants, size, flag_choice(work), work, at, begin, end);
}

void KERNEL(select_flagged) TILE_PARAMETERS { select_flagged(KEPT, sizeof(elem), work, at, begin, end); }
void KERNEL(partition_flagged) TILE_PARAMETERS { select_flagged(KEPT | REJECTED, sizeof(elem), work, at, begin, end); }

#if ELEM_BITS == 64
void KERNEL(select_flagged_two) TILE_PARAMETERS { select_flagged(KEPT, 2 * sizeof(elem), work, at, begin, end); }
void KERNEL(partition_flagged_two) TILE_PARAMETERS {
    select_flagged(KEPT | REJECTED, 2 * sizeof(elem), work, at, begin, end);
}
#elif ELEM_BITS == 8
void KERNEL(select_indices_flagged) TILE_PARAMETERS { select_flagged(POSITIONS, 1, work, at, begin, end); }

static inline vec unchanged(const void *context, vec staged) {
    (void)context;
    return staged;
}

void KERNEL(deliver_unchanged) DELIVERY_PARAMETERS { deliver(unchanged, work, goods); }
#endif
#endif
