/* How the benchmarks treat a maths function differently. */
#ifndef BENCH_ARRAY_MATHS_INPUTS_H
#define BENCH_ARRAY_MATHS_INPUTS_H

#include "maths/rows.h"

#include <float.h>
#include <math.h>

/* Spreads the inputs evenly over the row's range. Returns false, having done nothing, for any other routine. */
static inline bool fill_maths(const routine *r, const arguments *with) {
    const maths_row *row = maths_row_of(r);
    for (slot s = SLOT_x; row && s <= SLOT_y; s++) {
        const element_type type = r->operands[s].type;
        u64 seed = s;
        for (size_t i = 0; is_array(r, s) && i < with->n; i++) {
            double fraction = (double)(next_random(&seed) >> 11 | 1) * 0x1p-53;
            set_real((u8 *)with->slots[s] + i * type.size, type, row->low + (row->high - row->low) * fraction);
        }
    }
    return row != NULL;
}

/* Whether a peer may be within 4 ULP of the truth, as far as liblane's own results can tell. */
static inline bool maths_agrees(const maths_row *row, const void *ours, const void *theirs, element_type type,
                                size_t n) {
    const double tolerance = (row->bound + 4) * (type.size == sizeof(f32) ? FLT_EPSILON : DBL_EPSILON);
    for (size_t at = 0; at < n * type.size; at += type.size) {
        double wanted = real_at((const u8 *)ours + at, type), got = real_at((const u8 *)theirs + at, type);
        if (got != wanted && !(fabs(got - wanted) <= tolerance * fabs(wanted))) return false;
    }
    return true;
}

#endif
