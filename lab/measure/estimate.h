/* From restarts to figures: which clock to trust, and whether the typical turn or the mean one. */
#ifndef LAB_ESTIMATE_H
#define LAB_ESTIMATE_H

#include "compare/verdict.h"
#include "measure/restart.h"

/* A count may be 0, which is taken for the least of all numbers. */
double estimate_log(double figure);

/* In all of these `restarts` is an array of Restart that is not empty. */

/* The caller's clock if there is one; CPU time, which other load does not touch, if nothing blocks or uses threads;
 * otherwise the wall. */
Clock estimate_clock(const GArray *restarts);

typedef struct {
    Ratio ratio;
    double before, after; /* ns a turn */
} PairEstimate;

PairEstimate estimate_pair(const GArray *restarts, double threshold, double error_rate);

/* One side's ns a turn in each restart, as an array of double. */
GArray *estimate_samples(const GArray *restarts, Clock clock);

#endif
