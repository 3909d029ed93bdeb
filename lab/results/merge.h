/* Several files as one set of results. */
#ifndef LAB_MERGE_H
#define LAB_MERGE_H

#include "base/error.h"
#include "results/results.h"

/* Takes the results out of `sets`, of which there is at least one. Files that hold the same benchmark are repeated
 * runs of it, and each gives one sample, unless its own samples are restarts. */
ResultSet *results_merge(GPtrArray *sets, const char *label, GError **error);

#endif
