/* Runs a job: on the calling thread or across a pool, through the cache or round it. */
#ifndef LANE_SCAN_ENGINE_H
#define LANE_SCAN_ENGINE_H

#include "scan/job.h"

#include <lane/pool.h>

/* For a job of more than one tile. `finish` is a scan's delivery kernel, else NULL. */
summary lane_run_tiles(lane_pool *pool, const job *work, tile_kernel *kernel, delivery_kernel *finish, summary start);

static inline __attribute__((always_inline)) summary run_job(lane_pool *pool, const job *work, tile_kernel *kernel,
                                                             delivery_kernel *finish, summary start) {
    if (work->n > TILE_BYTES / work->shape.width) return lane_run_tiles(pool, work, kernel, finish, start);
    cursor at = {{work->out[0], work->out[1]}, start};
    kernel(work, &at, 0, work->n);
    return at.so_far;
}

#endif
