#ifndef LAB_PLAN_H
#define LAB_PLAN_H

#include "base/progress.h"
#include "base/text.h"
#include "measure/side.h"

/* Where a benchmark lives: its program on each side, and its name there. All are interned. */
typedef struct {
    const char *executables[MOST_SIDES], *name;
} Home;

/* What to measure, and how hard to try. */
typedef struct {
    Side *sides[MOST_SIDES]; /* built */
    size_t side_count;
    char **filters, **axes;
    bool filters_may_miss;   /* they come from a history, whose benchmarks the sides need not all have */
    bool sides_may_be_alike; /* as most commits of a range are */
    bool cold;
    bool checks_stdout;       /* of a command timed whole */
    guint shard, shard_count; /* `shard` counts from 0 */
    bool is_shard;            /* even if the only one */
    double seconds;           /* to spend on one benchmark, on average over the suite */
    double timeout;           /* seconds that one set-up, turn or launch may take */
    double threshold;         /* for two sides: the smallest change that matters, as a share */
    double noise;             /* for one side: the margin at which to stop, as a share */
    Progress *progress;
    Home home; /* for workers: set by plan_at */
} Plan;

/* The plan for one benchmark on our harness; or with no name in `home`, for listing its program. */
Plan plan_at(const Plan *plan, Home home);

/* Whether the filters let a benchmark through. */
bool plan_takes(const Plan *plan, const char *name);

/* When what starts now has timed out, on g_get_monotonic_time's clock. */
gint64 plan_deadline(const Plan *plan);

/* With two sides, names the one that `error` comes from, and makes B's skip a failure. Returns false. */
bool plan_blame(const Plan *plan, size_t side, GError **error);

#endif
