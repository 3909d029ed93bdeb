#ifndef LAB_PLAN_H
#define LAB_PLAN_H

#include "base/progress.h"
#include "measure/side.h"

/* What to measure, and how hard to try. */
typedef struct {
    Side *sides[MOST_SIDES]; /* built */
    size_t side_count;
    char **filters, **axes;
    bool cold;
    guint shard, shard_count; /* `shard` counts from 0 */
    double seconds;           /* to spend on one benchmark, on average over the suite */
    double timeout;           /* seconds that one set-up or one turn may take */
    double threshold;         /* for two sides: the smallest change that matters, as a share */
    double noise;             /* for one side: the margin at which to stop, as a share */
    Progress *progress;
} Plan;

#endif
