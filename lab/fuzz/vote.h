/* Which build is wrong, when a test's results differ. `results` has a FuzzResult for each contestant. */
#ifndef LAB_FUZZ_VOTE_H
#define LAB_FUZZ_VOTE_H

#include "fuzz/batch.h"
#include "fuzz/panel.h"
#include "results/miscompile.h"

typedef struct {
    const Contestant *good, *bad; /* `good` is NULL if no build gets past a crash or a hang */
    const Contestant *witness;    /* whose isolated program prints what `good` does; or NULL */
    bool undecided;
    char *evidence;
} Ruling;

void ruling_clear(Ruling *ruling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ruling, ruling_clear)

/* Sets a finding's evidence, whether it is undecided, and its sides' versions. */
void ruling_record(const Ruling *ruling, Miscompile *finding);

static inline bool fuzz_is_compiler_fault(const FuzzResult *result) {
    return result->fate == FUZZ_COMPILER_CRASHED || result->fate == FUZZ_COMPILER_HUNG;
}

/* The first crash or hang of a compiler, as an index; or -1. */
int vote_find_fault(const GPtrArray *results);

/* Whether the programs that ran gave different results. The builds that `excused` names are left out; it may be NULL.
 */
bool vote_is_split(const Panel *panel, const GPtrArray *results, char *const *excused);

static inline bool vote_is_needed(const Panel *panel, const GPtrArray *results) {
    return vote_find_fault(results) >= 0 || vote_is_split(panel, results, NULL);
}

/* For results that need it. */
bool vote(const Panel *panel, const FuzzTest *test, const GPtrArray *results, Ruling *ruling, GError **error);

/* One test's result under each of some Contestant. `shelf` may be NULL. */
GPtrArray *vote_collect(const GPtrArray *contestants, FuzzShelf *shelf, const FuzzTest *test, FuzzStyle style,
                        GError **error);

#endif
