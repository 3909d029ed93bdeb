/* Ratios between pairs of commits, as one series of levels. */
#ifndef LAB_CHAIN_H
#define LAB_CHAIN_H

#include "results/series.h"

/* One run's comparison. */
typedef struct {
    guint baseline, commit; /* positions */
    double before, after;
    double ratio; /* NaN for a rise from 0 */
} Link;

/* Appends a Point for each commit to `points`, in order. It sorts `links`, and the order that they came in does not
 * matter. A piece that no link ties to the rest goes on from the level before it, so a hole is never a step. */
void chain_links(GArray *links, GArray *points);

#endif
