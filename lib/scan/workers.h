/* A pool's own threads. They sleep until called, and then run one function. NULL is a crew of none. */
#ifndef LANE_SCAN_WORKERS_H
#define LANE_SCAN_WORKERS_H

typedef struct workers workers;

/* Starts as many of `count` as the system allows. */
workers *lane_workers_start(int count, void (*task)(void *argument), void *argument);
int lane_workers_count(const workers *crew);

/* Asks for `count` runs of the task, in place of any that have not begun, and returns at once. */
void lane_workers_call(workers *crew, int count);

void lane_workers_stop(workers *crew);
void lane_workers_free(workers *crew);

#endif
