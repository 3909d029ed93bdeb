/* Runs made while the machine was busy, whose times say little about the code. */
#ifndef LAB_BUSY_H
#define LAB_BUSY_H

#include "history/watch/watched.h"

/* Sets `busy` in each of an array of Watched whose track has such runs, and warns when the latest is one. */
void busy_runs_find(GArray *list, GPtrArray *warnings);

/* steps_find without the points that a busy machine explains. The steps' indices are still of all the points. */
GArray *busy_aware_steps(const Series *series, const double *busy, const StepOptions *options);

#endif
