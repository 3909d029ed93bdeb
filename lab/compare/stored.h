/* Two sets of results that were measured apart in, verdicts out. */
#ifndef LAB_STORED_H
#define LAB_STORED_H

#include "base/error.h"
#include "compare/comparison.h"

typedef struct {
    /* NaN for the usual one. That spares exact counters, and the noise rule, which take any change for one. */
    double threshold;
    Rule rule;
    char **filters; /* globs, or NULL */
} Criteria;

/* The comparison outlives the sets. */
Comparison *compare_results(const ResultSet *before, const ResultSet *after, const Criteria *criteria, GError **error);

#endif
