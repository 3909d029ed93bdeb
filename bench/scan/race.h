/* Times liblane and its peers on one workload, in short batches that take turns. */
#ifndef BENCH_SCAN_RACE_H
#define BENCH_SCAN_RACE_H

#include "routines.h"

/* LANE is the best instruction set, and LANE_AVX2 runs only if that is better. */
typedef enum {
    RUNNER_LANE,
    RUNNER_LANE_AVX2,
    RUNNER_LANE_POOL,
    RUNNER_LANE_POOL_SPLIT,
    RUNNER_HIGHWAY_DL,
    RUNNER_HIGHWAY_ZEN4,
    RUNNER_HIGHWAY_AVX2,
    RUNNER_LOOP,
    RUNNER_TBB,
    RUNNER_COPY,
    RUNNER_STREAM,
    RUNNER_COPY_POOL,
    RUNNER_STREAM_POOL,
    RUNNER_COUNT
} runner;

typedef struct {
    const routine *r;
    int log_n, percent;
    bool beyond_cache;
    double ns[RUNNER_COUNT]; /* the median time of a call; NAN for one that did not run */
} heat;

/* Exits if a peer's answer is not liblane's. */
heat race(const routine *r, int log_n, int percent, lane_pool *pool);

#endif
