/* Runs a job: on the calling thread or across a pool, through the cache or round it. */
#ifndef LANE_SCAN_ENGINE_H
#define LANE_SCAN_ENGINE_H

#include "scan/job.h"

#include <lane/pool.h>

/* Input this short is neither shared nor streamed. */
#define SHORT_BYTES ((size_t)32 << 10)

/* `finish` is a scan's delivery kernel, else NULL. */
summary lane_run_tiles(lane_pool *pool, const job *work, tile_kernel *kernel, delivery_kernel *finish, summary start);

static inline __attribute__((always_inline)) summary run_job(lane_pool *pool, const job *work, tile_kernel *kernel,
                                                             delivery_kernel *finish, summary start) {
    if (__builtin_expect(work->n > SHORT_BYTES / work->shape.width, 0))
        return lane_run_tiles(pool, work, kernel, finish, start);
    cursor at = {{work->out[0], work->out[1]}, start};
    kernel(work, &at, 0, work->n);
    return at.so_far;
}

#endif
