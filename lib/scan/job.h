/* One call, as the kernels and the engine that feeds them see it. */
#ifndef LANE_SCAN_JOB_H
#define LANE_SCAN_JOB_H

#include "simd/compiler.h"
#include "simd/scalars.h"

#include <stdbool.h>
#include <stddef.h>

/* Other jobs size their tiles to suit, but the order of a float sum depends on this, so changing it changes results. */
#define FLOAT_TILE_BYTES ((size_t)512 << 10)

enum { PAGE = 4096, MOST_OUTPUTS = 2 };

/* What a stretch of items passes on to those after it.
 *
 *                  total                          extra
 *     scan         whole tiles, folded            the unfinished tile
 *     select       how many were kept
 *     run lengths  how many runs have ended       where the last one ended */
typedef struct {
    u64 total, extra;
} summary;

/* How two totals make one. */
typedef enum { FOLD_ADD, FOLD_MAX, FOLD_ADD_F32, FOLD_ADD_F64 } fold_rule;

/* What an output holds, which says where a tile's part of it starts. */
typedef enum { HOLDS_NOTHING, HOLDS_SCAN, HOLDS_KEPT, HOLDS_REJECTED, HOLDS_POSITIONS, HOLDS_LENGTHS } contents;

/* The float tests that kernels know. The other two are the first two with both signs flipped. */
typedef enum { IS_LESS, IS_AT_MOST, IS_EQUAL, IS_UNEQUAL } float_test;

/* The part of a job that is the same in every call of a function, small enough to be one constant. */
typedef struct {
    u8 width; /* of an item of x, or of a flag if there is no x */
    u8 holds[MOST_OUTPUTS];
    u8 fold;
    bool reads_flags, reads_previous;
} job_shape;

typedef struct {
    job_shape shape;
    size_t n;
    const u8 *x, *flags;
    u8 *out[MOST_OUTPUTS];
    union {
        struct {
            u64 low, span; /* an integer passes if x - low <= span, unsigned */
        };
        struct {
            u64 sign, bound; /* a float passes if `x ^ sign  test  bound` */
            float_test test;
        };
        struct {
            u64 flip;     /* makes a minimum or a signed maximum an unsigned maximum */
            u64 identity; /* the total of no items */
        };
    };
} job;

static inline bool sums_floats(job_shape shape) { return shape.fold == FOLD_ADD_F32 || shape.fold == FOLD_ADD_F64; }

/* Where a kernel writes next, and what came before.
 *
 * This and a delivery are aligned so that no store to them straddles a page. On Zen such a store waits for every
 * streaming store before it, which halves the speed. */
typedef struct {
    _Alignas(32) u8 *out[MOST_OUTPUTS];
    summary so_far;
} cursor;

/* Works through items [begin, end) and advances the cursor. It may write as much as if every item were kept. A float
 * sum must begin at a multiple of 128 bytes. */
typedef void tile_kernel(const job *work, cursor *at, size_t begin, size_t end);

/* Results on their way from a staging buffer to the caller's array. */
typedef struct {
    _Alignas(CACHE_LINE) u8 *to;
    const u8 *from;
    size_t size;
    bool streams;
    u64 prefix; /* what a scan has yet to fold in */
} delivery;

typedef void delivery_kernel(const job *work, const delivery *goods);

#endif
