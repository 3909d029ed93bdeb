/* Commits at which nearly everything moved, and whether the code or the machine did it. */
#ifndef LAB_SHIFT_H
#define LAB_SHIFT_H

#include "history/watch/watched.h"

/* Adds to `shifts` those of an array of Watched, and tells their findings. */
void shifts_find(const GArray *list, GPtrArray *shifts);

/* Globs of the few benchmarks whose series in other tracks shifts_judge asks. */
GStrv shifts_witness_names(const GArray *list);

/* Finds each one's cause, and gives STATUS_MACHINE to the new findings of those that the code did not surely cause. */
void shifts_judge(const GArray *list, const GPtrArray *shifts, const Timeline *witnesses);

#endif
