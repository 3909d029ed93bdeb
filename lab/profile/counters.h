/* The CPU's counts for user code, summed over us and all that we start from now on. We sleep while a side runs. */
#ifndef LAB_COUNTERS_H
#define LAB_COUNTERS_H

#include "profile/profile.h"

/* As perf_event_open names it. */
typedef struct {
    uint32_t type;
    uint64_t config;
} CounterEvent;

extern const CounterEvent hardware_events[COUNTER_COUNT];

typedef struct Counters Counters;

/* Those that the machine lacks or forbids read as NaN. */
Counters *counters_open(const CounterEvent events[COUNTER_COUNT]);
void counters_free(Counters *counters);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Counters, counters_free)

void counters_mark(Counters *counters);

/* Adds what was counted since the last mark. */
void counters_add(Counters *counters, double totals[COUNTER_COUNT]);

const char *counter_name(Counter counter);

#endif
