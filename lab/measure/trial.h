/* A first run of a benchmark, to learn its speed and how it warms up. Times are in ns. */
#ifndef LAB_TRIAL_H
#define LAB_TRIAL_H

#include "measure/crew.h"

/* A virtual machine is interrupted about once a millisecond: that spoils half of all 1 ms batches, but so few of
 * 0.1 ms that their median is ten times as steady. */
#define BATCH_NS 0.1e6

/* A turn this long hides how the caches settle. */
#define LONG_TURN_NS 2e6

typedef struct {
    double turn_ns;       /* once settled; pauses included */
    double opening_turns; /* until it has settled, in a fresh process */
    double settle_turns;  /* the same, after the other side has run */
    double unevenness;    /* the mean turn over the median one */
} SideTrial;

typedef struct {
    SideTrial sides[MOST_SIDES];
    size_t side_count;
    Habits habits;
    double start_ns;   /* to start a side and set it up */
    double watched_ns; /* on each side */
} Trial;

/* `habits` is what is known so far. */
bool trial_run(const Plan *plan, const char *name, Habits habits, Trial *trial, GError **error);

double batch_ns_per_turn(const protocol_batch *batch, Clock clock);

#endif
