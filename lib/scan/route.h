/* How a job's results reach the caller's arrays: straight from the kernel, or by way of a staging buffer. */
#ifndef LANE_SCAN_ROUTE_H
#define LANE_SCAN_ROUTE_H

#include "scan/job.h"

typedef struct {
    const job *work;
    tile_kernel *kernel;
    delivery_kernel *copy, *finish;
    const u8 *input; /* x, or the flags if there is no x */
    int outputs;
    bool in_place, streams;
    summary nothing;
} route;

typedef struct {
    size_t begin, end;
} span;

route lane_route_plan(const job *work, tile_kernel *kernel, delivery_kernel *finish);

/* Works through items whose prefix is known, and returns the prefix of those after them. */
summary lane_route_straight(const route *way, span items, summary prefix);

/* Works through a tile as if it were the first, into STAGING_BYTES at `staging`. */
cursor lane_route_stage(const route *way, span items, u8 *staging);

/* Moves a staged tile to its place, and meanwhile prefetches the tile that this thread takes next. */
void lane_route_deliver(const route *way, span items, u8 *staging, const cursor *staged, summary prefix, span upcoming);

/* Each thread calls this last, so that other threads see its streaming stores. */
void lane_route_fence(const route *way);

#endif
