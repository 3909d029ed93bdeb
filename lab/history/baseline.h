/* What to time a new commit against, for a history of paired ratios. */
#ifndef LAB_BASELINE_H
#define LAB_BASELINE_H

#include "history/history.h"

/* Full hashes of ancestors of `commit`, best first, and none for a first commit. A baseline serves many commits, so
 * that the errors of their ratios do not add up; then it moves to the latest commit that was recorded. The last is the
 * parent. A NULL `machine` or `branch` takes any. */
GPtrArray *baselines_for(History *history, const char *commit, const char *machine, const char *branch, GError **error);

#endif
