#define _GNU_SOURCE
#include "scan/cgroup.h"
#include "scan/system.h"

#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

static int cpus_in_affinity_mask(void) {
#ifdef __linux__
    cpu_set_t sets[8192 / CPU_SETSIZE]; /* the most CPUs that a kernel can be built for */
    if (sched_getaffinity(0, sizeof sets, sets) == 0) return CPU_COUNT_S(sizeof sets, sets);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (int)online : 1;
}

int lane_usable_cpus(void) {
    const int allowed = cpus_in_affinity_mask(), quota = lane_cgroup_cpus("");
    return allowed < quota ? allowed : quota;
}

/* A signal for the process should reach a thread that expects it. One that a worker's own fault raises must stay
 * unblocked, or it would kill the process without running its handler. */
bool lane_start_thread(pthread_t *thread, void *(*run)(void *argument), void *argument) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked, callers_mask;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &callers_mask);
    const bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &callers_mask, NULL);
    return started;
}

void lane_nap(void) { nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL); }
