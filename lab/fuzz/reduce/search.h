/* The search for the simplest test that shows a fault. */
#ifndef LAB_FUZZ_SEARCH_H
#define LAB_FUZZ_SEARCH_H

#include "fuzz/reduce/fault.h"

typedef enum {
    TRUST_BATCHES, /* the caller checks the end result alone */
    CHECK_ALONE,   /* a batch finds each step, and its stand-alone file must agree */
    ONLY_ALONE     /* for a fault that no batch shows */
} Caution;

/* Replaces `*best` by ever simpler exhibits, until none is left or `deadline` has passed, and sets the
   reduction's `cut_short` and `own_operations`. After a failure too, `*best` is the best so far. */
bool search_simplest(const Fault *fault, Caution caution, gint64 deadline, Exhibit **best, Reduction *reduction,
                     GError **error);

#endif
