/* One set of inputs and the oracle's answer, against which a routine can be run in many ways. */
#ifndef TESTS_SCAN_TRIAL_H
#define TESTS_SCAN_TRIAL_H

#include "inputs.h"

typedef enum { ARRAY_DST, ARRAY_SECOND, ARRAY_X, ARRAY_FLAGS, ARRAY_COUNT } array_role;

typedef enum {
    BEFORE_GUARD, /* each array ends at a page that faults */
    AFTER_GUARD,
    MISALIGNED, /* by any number of bytes, each array differently */
    DST_ON_X,   /* these four are BEFORE_GUARD where the widths differ */
    SECOND_ON_X,
    DST_ON_FLAGS,
    SECOND_ON_FLAGS,
    LAYOUT_COUNT
} layout;

typedef struct {
    const routine *r;
    share chosen;
    u64 seed;
    call model; /* with the inputs, and the right outputs */
    u64 value;
    size_t kept;
    u8 *clean[ARRAY_COUNT], *guarded[ARRAY_COUNT];
    u64 random;
} trial;

trial trial_create(void);
void trial_destroy(trial *t);

void trial_prepare(trial *t, const routine *r, size_t n, share chosen, u64 seed);

/* Call after changing t->model or t->clean. */
void trial_consult_oracle(trial *t);

/* trial_run is the other two with the routine between them. Any wrong answer or stray write fails the test. */
void trial_run(trial *t, lane_pool *pool, layout where);
call trial_lay_out(trial *t, lane_pool *pool, layout where);
void trial_judge(const trial *t, const call *c, size_t kept);

/* The items in an eager pool's tile, and the routes through the library that size alone would pick only for huge
 * arrays. */
size_t tile_items(const routine *r);
void force_streaming(bool streams);
lane_pool *eager(lane_pool *pool);

#endif
