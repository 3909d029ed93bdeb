/* From a test that failed in a batch to its cause. */
#ifndef LAB_FUZZ_INQUEST_H
#define LAB_FUZZ_INQUEST_H

#include "fuzz/casebook.h"
#include "fuzz/reduce/reduce.h"
#include "fuzz/round.h"

/* The known cause that accounts for a test's results, a FuzzResult for each contestant; or NULL. It builds nothing. */
FuzzCause *inquest_recognise(const Casebook *book, const Panel *panel, const FuzzTest *test, const GPtrArray *results);

typedef struct {
    FuzzCause *cause;     /* NULL if the test does not fail alone */
    Reduction *reduction; /* whose miscompile the cause has taken */
    const FuzzBuild *bad;
} Inquest;

void inquest_clear(Inquest *inquest);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inquest, inquest_clear)

/* Votes on the test, and reduces it for at most `seconds`. */
bool inquest_hold(const Panel *panel, const RoundEntry *suspect, double seconds, Inquest *inquest, GError **error);

/* Sets whether a cause of an earlier run is live. */
bool inquest_reopen(const Panel *panel, FuzzCause *cause, GError **error);

#endif
