/* Wall and CPU time of one batch, less its pauses, and whether it blocked or used threads. */
#ifndef LANELAB_STOPWATCH_H
#define LANELAB_STOPWATCH_H

#include "protocol.h"

typedef struct {
    int64_t wall, thread_cpu, process_cpu;
} harness_instant;

typedef struct {
    double reading_ns; /* what an empty start and stop measure */
    harness_instant opened, started;
    long waits_at_opening;
    double wall_ns, cpu_ns;
} harness_stopwatch;

void harness_stopwatch_init(harness_stopwatch *watch);

/* A batch is opened, started and stopped any number of times, and closed. */
void harness_stopwatch_open(harness_stopwatch *watch);
void harness_stopwatch_start(harness_stopwatch *watch);
void harness_stopwatch_stop(harness_stopwatch *watch);
void harness_stopwatch_close(const harness_stopwatch *watch, protocol_batch *batch);

#endif
