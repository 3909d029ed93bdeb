/* All of a github-action-benchmark data.js, of which `show` reads only each suite's latest run. */
#ifndef LAB_ACTION_H
#define LAB_ACTION_H

#include "base/error.h"
#include "results/series.h"

/* The commit's texts are not interned. Its subject and `repository` may be NULL, and its date NO_DATE. */
typedef bool TakePastRun(void *state, const ResultSet *set, const Commit *commit, const char *repository,
                         GError **error);

/* Gives `take` each run of each suite. `text` is decoded, and `*found` says whether it is such a file. */
bool action_read_past(const char *source, const GString *text, TakePastRun *take, void *state, bool *found,
                      GError **error);

#endif
