/* One routine on one set of inputs: the oracle answers once, then the routine must agree wherever the arrays lie. */
#ifndef TESTS_ARRAY_TRIAL_H
#define TESTS_ARRAY_TRIAL_H

#include "routines.h"

#include <harness/support.h>

enum { LONGEST_TRIAL = 300000 };

typedef struct {
    const routine *routine;
    arguments plain; /* aligned inputs, for the test to fill; the oracle writes its answers beside them */
    u64 result;
    error_bound error;
} trial;

/* Bytes from a 64-byte boundary, or against a page that faults. */
enum { ENDS_AT_GUARD = -1, STARTS_AT_GUARD = -2 };

typedef struct {
    int offsets[SLOT_COUNT];
    slot in_place; /* the source that dst is, or SLOT_dst for none */
} placement;

/* Trials share their memory, so use one at a time. */
trial new_trial(const routine *r, size_t n);
void ask_oracle(trial *t);

/* Each exits with a description of the case if the routine disagrees, writes elsewhere or faults. */
void check_trial(const trial *t, placement where);
void check_null_pointers(const trial *t);

/* What a failure adds to its description. */
void describe_failures_with(const char *test, u64 seed);
FORMATS_LIKE_PRINTF _Noreturn void fail(const char *format, ...);
#define EXPECT(condition) ((condition) ? (void)0 : fail("%s:%d: %s", __FILE__, __LINE__, #condition))

#endif
