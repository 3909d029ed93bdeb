#include "profile/counters.h"

#include <linux/perf_event.h>
#include <math.h>
#include <sys/syscall.h>
#include <unistd.h>

const CounterEvent hardware_events[COUNTER_COUNT] = {
    [COUNTER_CYCLES] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    [COUNTER_INSTRUCTIONS] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    [COUNTER_BRANCH_MISSES] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
    [COUNTER_CACHE_MISSES] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES}};

typedef struct {
    uint64_t count, enabled_ns, running_ns;
} CounterReading;

struct Counters {
    int fds[COUNTER_COUNT];
    CounterReading marks[COUNTER_COUNT];
};

const char *counter_name(Counter counter) {
    static const char *const names[COUNTER_COUNT] = {"cycles", "instructions", "branch_misses", "cache_misses"};
    return names[counter];
}

Counters *counters_open(const CounterEvent events[COUNTER_COUNT]) {
    Counters *counters = g_new0(Counters, 1);
    for (int i = 0; i < COUNTER_COUNT; i++) {
        struct perf_event_attr event = {.type = events[i].type,
                                        .size = PERF_ATTR_SIZE_VER0,
                                        .config = events[i].config,
                                        .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
                                        .inherit = 1,
                                        .exclude_kernel = 1,
                                        .exclude_hv = 1};
        counters->fds[i] = (int)syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    }
    return counters;
}

void counters_free(Counters *counters) {
    for (int i = 0; i < COUNTER_COUNT; i++)
        if (counters->fds[i] >= 0) close(counters->fds[i]);
    g_free(counters);
}

static CounterReading read_counter(int fd) {
    CounterReading reading;
    return fd >= 0 && read(fd, &reading, sizeof reading) == sizeof reading ? reading : (CounterReading){0};
}

void counters_mark(Counters *counters) {
    for (int i = 0; i < COUNTER_COUNT; i++) counters->marks[i] = read_counter(counters->fds[i]);
}

/* With more events than registers, the kernel counts each for a part of the time. */
void counters_add(Counters *counters, double totals[COUNTER_COUNT]) {
    for (int i = 0; i < COUNTER_COUNT; i++) {
        CounterReading now = read_counter(counters->fds[i]), mark = counters->marks[i];
        double stretch = now.running_ns > mark.running_ns
                             ? (double)(now.enabled_ns - mark.enabled_ns) / (double)(now.running_ns - mark.running_ns)
                             : NAN;
        totals[i] += (double)(now.count - mark.count) * stretch;
    }
}
