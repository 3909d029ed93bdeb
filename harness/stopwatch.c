#include "stopwatch.h"

#include "support.h"
#include "system.h"

#include <math.h>

void harness_stopwatch_init(harness_stopwatch *watch) {
    enum { TRIES = 15 };
    double readings[TRIES];
    for (int i = 0; i < TRIES; i++) {
        *watch = (harness_stopwatch){0};
        harness_stopwatch_start(watch);
        harness_stopwatch_stop(watch);
        readings[i] = watch->wall_ns;
    }
    watch->reading_ns = harness_median(readings, TRIES);
}

/* The thread's clock is read outside the process's, so that the difference is never positive for one thread. */
void harness_stopwatch_open(harness_stopwatch *watch) {
    watch->wall_ns = watch->cpu_ns = 0;
    watch->waits_at_opening = harness_count_waits();
    watch->opened.thread_cpu = harness_thread_cpu_ns();
    watch->opened.process_cpu = harness_process_cpu_ns();
    watch->opened.wall = harness_now_ns();
}

/* The CPU clock costs a system call, so it is read outside the wall clock, which then bounds it. */
__attribute__((noinline)) void harness_stopwatch_start(harness_stopwatch *watch) {
    watch->started.thread_cpu = harness_thread_cpu_ns();
    watch->started.wall = harness_now_ns();
}

__attribute__((noinline)) void harness_stopwatch_stop(harness_stopwatch *watch) {
    double wall = (double)(harness_now_ns() - watch->started.wall) - watch->reading_ns;
    double cpu = (double)(harness_thread_cpu_ns() - watch->started.thread_cpu);
    watch->wall_ns += wall;
    watch->cpu_ns += fmin(cpu, wall);
}

void harness_stopwatch_close(const harness_stopwatch *watch, protocol_batch *batch) {
    batch->elapsed_ns = (double)(harness_now_ns() - watch->opened.wall);
    int64_t process = harness_process_cpu_ns() - watch->opened.process_cpu;
    int64_t thread = harness_thread_cpu_ns() - watch->opened.thread_cpu;
    double other_threads = fmax((double)(process - thread), 0);
    /* Ratios need times above zero, whatever the clock's grain. */
    batch->wall_ns = fmax(watch->wall_ns, 1);
    batch->cpu_ns = fmax(watch->cpu_ns + other_threads, 1);
    /* Some sandboxes count no waits and move the CPU clock in ticks; only wall time is of use there. */
    batch->blocked = harness_count_waits() > watch->waits_at_opening || thread == 0;
    bool present = other_threads > 0 || harness_has_other_threads();
    batch->threaded = other_threads > batch->cpu_ns / 4 ? THREADS_WORKING : present ? THREADS_PRESENT : THREADS_NONE;
}
