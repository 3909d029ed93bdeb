/* Shrinks a test that a build gets wrong, and keeps the fault the same. Threads may each reduce a test. */
#ifndef LAB_FUZZ_REDUCE_H
#define LAB_FUZZ_REDUCE_H

#include "base/progress.h"
#include "fuzz/batch.h"
#include "results/miscompile.h"

enum { FUZZ_USUAL_REDUCE_SECONDS = 30 };

typedef struct {
    FuzzBuild *good, *bad; /* prepare them first. `good` may be NULL where the bad compiler crashes or hangs. */
    FuzzBuild *referee;    /* whose FUZZ_ISOLATED program sides with `good`, and must go on doing so; or NULL */
    FuzzShelf *shelf;
    double seconds;     /* after which the best so far is kept */
    Progress *progress; /* or NULL */
} ReduceRequest;

typedef struct {
    FuzzTest *test; /* NULL if the stand-alone file of the given test shows no fault; then only the sides are set */
    char **own_operations; /* before any gave way to another family that shows the fault as well */
    bool cut_short;        /* by the time limit or an interruption */

    /* With its kind, seed, features, operations, sizes and time, the runner, and each side's output and ARGV, which
       has only the feature flags that the fault needs. A missing good side is a copy of the bad. */
    Miscompile *miscompile;

    FuzzDesk *good_program, *bad_program; /* from the last check of the result; NULL if it had none */
} Reduction;

/* The result is checked alone, as fuzz_print_case() prints it. An interruption is an error only if it comes before
   there is anything to keep. */
Reduction *fuzz_reduce(const FuzzTest *test, const ReduceRequest *request, GError **error);
void reduction_free(Reduction *reduction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reduction, reduction_free)

#endif
