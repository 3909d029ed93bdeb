/* How a job's results reach the caller's arrays: straight from the kernel, or by way of a staging buffer. */
#ifndef LANE_SCAN_ROUTE_H
#define LANE_SCAN_ROUTE_H

#include "scan/job.h"

typedef struct {
    const job *work;
    tile_kernel *kernel;
    delivery_kernel *copy, *finish;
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

/* A thread's staging buffers, and what is in them that has a place to go to. */
typedef struct {
    u8 *buffers[MOST_OUTPUTS];
    delivery due[MOST_OUTPUTS];
} stage;

/* Lays out a stage in STAGE_BYTES at `memory`. It holds the results of lane_stage_capacity items. */
#define MOST_TILE_BYTES ((size_t)1 << 20)
#define STAGE_BYTES (MOST_OUTPUTS * MOST_TILE_BYTES + PAGE)
stage lane_stage_in(const route *way, u8 *memory);
size_t lane_stage_capacity(const route *way);

/* Works through a tile as if it were the first. Its results take the place of the last tile's, which are delivered
 * just ahead of them, so that memory is read and written at the same time. */
cursor lane_stage_fill(const route *way, stage *own, span items);

/* Gives the tile that was just filled its place. */
void lane_stage_address(const route *way, stage *own, span items, const cursor *filled, summary prefix);

void lane_stage_empty(const route *way, stage *own);

/* Each thread calls this last, so that other threads see its streaming stores. */
void lane_route_fence(const route *way);

#endif
