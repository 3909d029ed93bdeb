/* Which result of one set goes with which of another, and what is left over. */
#ifndef LAB_MATCHING_H
#define LAB_MATCHING_H

#include "base/error.h"
#include "compare/comparison.h"

typedef struct {
    const Result *before, *after;
} Match;

/* Gives an array of Match, in the order of `after`. Benchmarks that were added or removed, failed, were skipped or
 * cannot be compared go to `comparison`. `filters` may be NULL; one that takes nothing is an error. */
GArray *match_results(const ResultSet *before, const ResultSet *after, char *const *filters, Comparison *comparison,
                      GError **error);

#endif
