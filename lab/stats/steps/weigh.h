/* Whether the edge between two stretches of a series is a step. */
#ifndef LAB_STEPS_WEIGH_H
#define LAB_STEPS_WEIGH_H

#include "stats/steps.h"
#include "stats/steps/trace.h"

#define LEAST_CHANGE P[2]
#define LEAST_STRENGTH P[3]
#define LEAST_PROMINENCE P[4]
#define MOST_VISITS P[5]
#define BRIEFEST_STAY P[6]
#define LEAST_DRIFT_STRENGTH P[7]

typedef struct Stretch Stretch;

/* Points taken to share a level. Stretches are chained, and cover the series. */
struct Stretch {
    int begin, end;
    double head, tail; /* the level of the first REACH points, and of the last */
    Stretch *previous, *next;
};

/* Judges the edge at which `after` begins. `least_change` may be NaN. The evidence is whole only for a step, but has a
 * strength always. */
bool weigh_edge(const Trace *trace, const Stretch *after, double least_change, StepEvidence *evidence);

#endif
