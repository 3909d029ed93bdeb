/* Which runs can be compared with each other. */
#ifndef LAB_TRACKS_H
#define LAB_TRACKS_H

#include "history/runs.h"

typedef struct {
    const char *machine;             /* with what sets it apart from an earlier group of the same names */
    const char *labels[LABEL_COUNT]; /* of its latest run that gave each */
    GPtrArray *runs;                 /* Run, in the order of their recording */
} RunGroup;

/* The RunGroup of each track that `selection` (or NULL) takes. They point into `runs`, which is from runs_list.
 * Excluded runs count too, so that excluding one renames no track. */
GPtrArray *tracks_group(const GArray *runs, const Selection *selection);

/* How many pieces a group's ratios fall into, with no run between any two of them. 1 for unpaired runs. */
guint group_count_pieces(const RunGroup *group);

#endif
