/* One sample: fresh processes, visited in random order. Where a process's memory happens to lie makes it a little
 * faster or slower for all its life, so only a restart is independent of the last. */
#ifndef LAB_RESTART_H
#define LAB_RESTART_H

#include "measure/pace.h"

typedef struct {
    double typical[MOST_SIDES]; /* ns a turn: the median batch */
    double mean[MOST_SIDES];    /* ns a turn: all time over all turns */
    double typical_log_ratio;   /* B over A: the median of neighbouring visits */
} Timing;

typedef struct {
    Timing by_clock[CLOCK_COUNT];
    Habits habits;
    bool threads_took_turns[MOST_SIDES]; /* in most batches several worked, but not at once */
    bool callers_clock;                  /* every side supplied its own time */
} Restart;

bool restart_run(const Plan *plan, const char *name, const Pace *pace, Restart *restart, GError **error);

#endif
