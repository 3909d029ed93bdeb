/* How a benchmark is best interleaved, found by a trial run.
 *
 * The sides take turns in visits. A visit warms the caches, untimed, and then times some batches. */
#ifndef LAB_PACE_H
#define LAB_PACE_H

#include "measure/crew.h"

/* A benchmark is uneven when its mean turn takes this many times its typical one. Interrupts alone give 1.05. */
#define UNEVEN 1.15

typedef struct {
    uint64_t warm_turns, turns;
    guint batches;
} Visit;

typedef struct {
    Habits habits;
    Visit visit[MOST_SIDES];
    guint visits; /* to each side in one restart */
} Pace;

/* `pace->habits` comes in with what is known so far. */
bool pace_find(const Plan *plan, const char *name, Pace *pace, GError **error);

double batch_ns_per_turn(const protocol_batch *batch, Clock clock);

#endif
