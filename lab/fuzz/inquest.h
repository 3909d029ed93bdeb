/* From a test that failed in a batch to its cause. */
#ifndef LAB_FUZZ_INQUEST_H
#define LAB_FUZZ_INQUEST_H

#include "fuzz/casebook.h"
#include "fuzz/panel.h"

/* The known cause that accounts for a test's results, a FuzzResult for each contestant; or NULL. It builds nothing. */
FuzzCause *inquest_recognise(const Casebook *book, const Panel *panel, const FuzzTest *test, const GPtrArray *results);

/* Votes on the test, and reduces it for at most `seconds`. Both answers stay NULL if it does not fail alone. */
bool inquest_hold(const Panel *panel, const FuzzTest *test, double seconds, FuzzCause **cause, FuzzTest **reduced,
                  GError **error);

/* Sets whether a cause of an earlier run is live. */
bool inquest_reopen(const Panel *panel, FuzzCause *cause, GError **error);

#endif
