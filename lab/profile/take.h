/* Running one benchmark's sides in turn, first plainly and then under a sampler. Times are in ns. */
#ifndef LAB_TAKE_H
#define LAB_TAKE_H

#include "measure/subject.h"
#include "profile/counters.h"
#include "profile/perf.h"

/* Of the timed loop. */
typedef struct {
    double calls, cpu_ns, wall_ns;
} Cost;

typedef struct {
    Cost plain, sampled;          /* sampling slows a program, so both are kept */
    double counts[COUNTER_COUNT]; /* while it ran plainly... */
    double counted_ns;            /* ...for this much CPU time, untimed work included */
    GArray *windows;              /* Window: perf's samples in them are this side's */
    Recording *recording;
} SideTake;

typedef struct {
    const Plan *plan;
    const Subject *subject;
    double seconds; /* for all sides together */
    Perf *perf;     /* NULL when the harness is to sample itself */
    Counters *counters;

    SideTake sides[MOST_SIDES];
    Habits habits;
    GPtrArray *caveats; /* sentences */
} Take;

typedef bool TakeFunction(Take *take, GError **error);

TakeFunction take_of_harness, take_of_google, take_of_command;

/* Of a take's time. */
#define PLAIN_SHARE 0.07

static inline void cost_add(Cost *total, Cost part) {
    *total = (Cost){total->calls + part.calls, total->cpu_ns + part.cpu_ns, total->wall_ns + part.wall_ns};
}

static inline void take_add_caveat(const Take *take, const char *sentence) {
    g_ptr_array_add(take->caveats, g_strdup(sentence));
}

static inline int64_t take_now_ns(void) { return g_get_monotonic_time() * 1000; }

#endif
