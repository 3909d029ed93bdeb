/* The commands that measure findings again. */
#ifndef LAB_REPRO_H
#define LAB_REPRO_H

#include "results/finding.h"

/* A short hash, or whatever else names the commit. */
char *commit_label(const Commit *commit);

/* `lanelab ab BASE FIRST --filter NAME`, quoted for a shell. NULL for a series without commits. */
char *finding_command(const Finding *finding);

/* The same over the range that its findings share. Many benchmarks are named by family. */
char *group_command(const FindingGroup *group);

/* `lanelab bisect ...`, for the same. */
char *finding_bisect_command(const Finding *finding);

/* Of the whole suite. */
char *shift_command(const Shift *shift);

#endif
