/* A pool from the inside: memory for one call, and a way to have other threads help with it. */
#ifndef LANE_SCAN_POOL_H
#define LANE_SCAN_POOL_H

#include "scan/look_back.h"
#include "scan/route.h"
#include "scan/workers.h"

#include <lane/pool.h>
#include <pthread.h>
#include <sys/types.h>

/* Runs on the caller, as seat 0, and on each helper that turns up in time. No two have one seat. */
typedef void shared_work(void *context, int seat);

struct lane_pool {
    int threads;
    pid_t process;
    pthread_mutex_t turn;
    u8 *memory;         /* holds the next two */
    tile_state *states; /* round_tiles + 1 of them */
    u8 *staging;

    /* Tests and benchmarks change these. */
    size_t round_tiles;   /* a longer job reuses the states; may only be lowered */
    size_t bytes_to_help; /* the least input that repays one more thread */
    size_t most_tile_bytes;
    bool never_packs;

    workers *own_threads;
    lane_executor *executor;
    void *executor_context;
    atomic_int references; /* the user's, and one for each task that the executor has not finished */

    shared_work *work;
    void *work_context;
    int seats;
    atomic_uint door; /* whether it is open, and how many helpers are inside */
    atomic_int seats_taken;
};

/* How many threads should share so much input. If more than one, take pool->turn before using the pool. */
int lane_pool_threads_for(const lane_pool *pool, size_t input_bytes);

/* Returns when the caller's share of the work is done and no helper is still in it. */
void lane_pool_share(lane_pool *pool, int threads, shared_work *work, void *context);

#endif
