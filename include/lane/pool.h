/* Threads for scan and select. Manual: docs/scan.md.
 *
 * A pool owns all the memory that a call needs, so calls on it cannot fail. Any thread may call; concurrent calls take
 * turns. A null pool is the calling thread, which is also where small inputs stay. */
#ifndef LANE_POOL_H
#define LANE_POOL_H

#include <lane/base.h>

typedef struct lane_pool lane_pool;

/* `threads` counts the caller's. 0 is as many as the affinity mask and the cgroup's CPU quota allow. If the system
 * refuses some, the pool has fewer. Returns NULL and sets errno if `threads` is negative or memory is short.
 *
 * Idle workers sleep, and take no asynchronous signals. In a forked child, calls run on the calling thread. */
LANE_API lane_pool *lane_pool_create(int threads);

/* Arranges for task(argument) to run once and returns 0, or declines and returns any other value. The task may run at
 * once or at any later time, even after lane_pool_destroy: a call never waits for a task that has not started.
 * The function may not itself wait for another call on the same pool. */
typedef int lane_executor(void *context, void (*task)(void *argument), void *argument);

/* A pool that starts no threads, and has at most `threads` - 1 tasks with the executor at a time. */
LANE_API lane_pool *lane_pool_create_on(lane_executor *executor, void *context, int threads);

/* The most threads that work on one call: 1 for a null pool. */
LANE_API int lane_pool_threads(const lane_pool *pool);

/* No call on the pool may be under way. NULL is fine. */
LANE_API void lane_pool_destroy(lane_pool *pool);

#endif
