/* Runs made while the machine was busy, whose times say little about the code. */
#ifndef LAB_BUSY_H
#define LAB_BUSY_H

#include "history/watch/watched.h"

/* The Series that speak for the machine of one track's benchmarks: up to UNREST_MOST_SERIES times or rates, of as many
 * families. NULL if there are too few, or if they are ratios. */
GPtrArray *witnesses_choose(const Watched *watched, guint count);

/* For g_free: a row for each commit, with each witness's series_slowdown of its value, or NaN. */
double *witnesses_tabulate(const GPtrArray *witnesses);

/* Sets `busy` in each of an array of Watched whose track has such runs, and warns when the latest is one. */
void busy_runs_find(GArray *list, GPtrArray *warnings);

/* steps_find without the points that a busy machine explains. The steps' indices are still of all the points. */
GArray *busy_aware_steps(const Series *series, const double *busy, const StepOptions *options);

#endif
