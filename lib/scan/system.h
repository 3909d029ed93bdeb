/* What a pool asks of the operating system, beyond POSIX threads. See system_posix.c and system_windows.c. */
#ifndef LANE_SCAN_SYSTEM_H
#define LANE_SCAN_SYSTEM_H

#include <pthread.h>
#include <stdbool.h>

/* How many CPUs this process may keep busy; at least 1. */
int lane_usable_cpus(void);

/* Starts a thread that takes no asynchronous signals. */
bool lane_start_thread(pthread_t *thread, void *(*run)(void *argument), void *argument);

/* Leaves the core for some tens of microseconds. */
void lane_nap(void);

#endif
