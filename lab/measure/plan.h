#ifndef LAB_PLAN_H
#define LAB_PLAN_H

#include "base/progress.h"
#include "base/text.h"
#include "measure/side.h"

/* What to measure, and how hard to try. */
typedef struct {
    Side *sides[MOST_SIDES]; /* built */
    size_t side_count;
    char **filters, **axes;
    bool filters_may_miss; /* they come from a history, whose benchmarks the sides need not all have */
    bool cold;
    bool checks_stdout;       /* of a command timed whole */
    guint shard, shard_count; /* `shard` counts from 0 */
    bool is_shard;            /* even if the only one */
    double seconds;           /* to spend on one benchmark, on average over the suite */
    double timeout;           /* seconds that one set-up, turn or launch may take */
    double threshold;         /* for two sides: the smallest change that matters, as a share */
    double noise;             /* for one side: the margin at which to stop, as a share */
    Progress *progress;
} Plan;

/* Whether the filters let a benchmark through. */
bool plan_takes(const Plan *plan, const char *name);

/* When what starts now has timed out, on g_get_monotonic_time's clock. */
gint64 plan_deadline(const Plan *plan);

/* With two sides, names the one that `error` comes from, and makes B's skip a failure. Returns false. */
bool plan_blame(const Plan *plan, size_t side, GError **error);

#endif
