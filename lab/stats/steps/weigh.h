/* Whether the edge between two stretches of a series is a step. */
#ifndef LAB_STEPS_WEIGH_H
#define LAB_STEPS_WEIGH_H

#include "stats/steps.h"
#include "stats/steps/trace.h"

enum {
    BRIEFEST_STAY = 5, /* at a level that the series has left again */
    LEAST_PROMINENCE = 3,
    LEAST_SEPARATION = 3,
};

typedef struct Stretch Stretch;

/* Points taken to share a level. Stretches are chained, and cover the series. */
struct Stretch {
    int begin, end;
    double head, tail; /* the level of the first REACH points, and of the last */
    Stretch *previous, *next;
};

static inline int stretch_length(const Stretch *stretch) { return stretch->end - stretch->begin; }

/* Judges the edge at which `after` begins. `least_change` may be NaN. The evidence is whole only for a step, but always
 * has its strength. */
bool weigh_edge(const Trace *trace, const Stretch *after, double least_change, StepEvidence *evidence);

#endif
