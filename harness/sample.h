/* Measures one case without the lab, until the noise target or the time limit. */
#ifndef LANELAB_SAMPLE_H
#define LANELAB_SAMPLE_H

#include "loop.h"
#include "options.h"

typedef struct {
    double *values; /* ns a turn, one for each batch, in order of time */
    double mean, median;
} harness_series;

typedef struct {
    const harness_case *item;
    harness_outcome outcome;
    harness_series time, cpu_time;
    size_t count;
    double noise; /* half the median's 95% interval, as a share of it; NaN with too few samples */
    bool callers_clock;
} harness_result;

harness_result harness_sample(const harness_case *item, const harness_options *options);
void harness_result_clear(harness_result *result);

#endif
