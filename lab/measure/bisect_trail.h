/* Follows one benchmark's change along a line of commits, and into the branches that were merged there. */
#ifndef LAB_BISECT_TRAIL_H
#define LAB_BISECT_TRAIL_H

#include "measure/bisect_line.h"
#include "measure/bisect_rig.h"

typedef struct {
    Bisection *bisection; /* gets the skipped commits, and warnings */
    Rig *rig;
    const char *repository;
    const Plan *plan;
    const char *const *changed; /* the names of all the benchmarks to follow, and NULL */
    GHashTable *suspects;       /* what earlier trails found on each line; see tracker_suspects_new */
} Tracker;

GHashTable *tracker_suspects_new(void);

/* `change` is between the line's ends. NULL when it does not repeat, or the rig cannot carry on. */
Trail *trail_follow(Tracker *tracker, const Line *line, const Change *change, Trait trait);
void trail_free(gpointer data);

#endif
