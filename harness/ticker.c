#include "ticker.h"

#include "support.h"
#include "system.h"
#include "trace.h"
#include "walk.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

enum { MOST_FRAMES = 128, NS_PER_S = 1000000000 };

static protocol_probe chosen;
static atomic_bool running, listening;
static atomic_uint ticks, handlers;

/* The wall timer's state, which only the loop's thread touches. */
static int wall_timer;
static int64_t interval_ns, cpu_at_winding;
static uint32_t jitter;

static uintptr_t interrupted_address(const ucontext_t *context) {
#if defined(__x86_64__)
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#elif defined(__i386__)
    return (uintptr_t)context->uc_mcontext.gregs[REG_EIP];
#elif defined(__aarch64__)
    return context->uc_mcontext.pc;
#elif defined(__arm__)
    return context->uc_mcontext.arm_pc;
#elif defined(__riscv)
    return context->uc_mcontext.__gregs[0];
#else
    return (void)context, 0;
#endif
}

/* By system calls, since before glibc 2.34 their wrappers would have every benchmark link librt. 0 stops it. */
static void set_wall_timer(int64_t ns) {
    long times[4] = {0, 0, (long)(ns / NS_PER_S), (long)(ns % NS_PER_S)};
    syscall(SYS_timer_settime, wall_timer, 0, times, NULL);
}

/* One tick at a time, so that a slow handler cannot starve the loop; and unevenly, so as not to keep step with it. */
static void wind(void) {
    jitter = jitter * 1664525 + 1013904223;
    interval_ns = (int64_t)(chosen.period_ns * (896 + (jitter >> 24)) / 1024);
    set_wall_timer(interval_ns);
    cpu_at_winding = harness_thread_cpu_ns();
}

/* A tick waits for a system call to return, and then stands for all of it. */
static uint64_t periods_passed(void) {
    int64_t passed = (harness_thread_cpu_ns() - cpu_at_winding + interval_ns / 4) / interval_ns;
    return passed > 1 ? (uint64_t)passed : 1;
}

static void take_sample(uintptr_t address) {
    uint64_t weight = chosen.kind == PROBE_WALL_TIMER ? periods_passed() : 1;
    void *frames[MOST_FRAMES];
    int count = atomic_fetch_add(&ticks, 1) % chosen.stack_every == 0 ? harness_walk(frames, MOST_FRAMES) : 0;
    int first = 0; /* past our own frames and the interrupted one */
    while (first < count && (uintptr_t)frames[first++] != address) continue;
    uint64_t *words = harness_trace_add(RECORD_SAMPLE, 2 + (size_t)(count - first));
    if (!words) return;
    *words++ = weight;
    *words++ = address;
    while (first < count) *words++ = (uintptr_t)frames[first++];
}

static void on_tick(int number, siginfo_t *information, void *context) {
    (void)number, (void)information;
    int saved = errno;
    atomic_fetch_add(&handlers, 1);
    if (atomic_load(&listening)) take_sample(interrupted_address(context));
    if (chosen.kind == PROBE_WALL_TIMER && atomic_load(&running)) wind();
    atomic_fetch_sub(&handlers, 1);
    errno = saved;
}

/* In a sandbox or an emulator a signal can cost more than the period. */
static void slow_down_if_signals_are_dear(void) {
    enum { TRIES = 9, PERIOD_IN_SIGNALS = 5 };
    double costs[TRIES];
    for (int i = 0; i < TRIES; i++) {
        int64_t began = harness_now_ns();
        raise(SIGPROF);
        costs[i] = (double)(harness_now_ns() - began);
    }
    uint64_t least = PERIOD_IN_SIGNALS * (uint64_t)harness_median(costs, TRIES);
    if (chosen.period_ns < least) chosen.period_ns = least;
}

static void create_wall_timer(void) {
    /* The kernel's struct sigevent: each libc has its own name for the thread's field. */
    struct {
        union sigval value;
        int number, notify, thread, padding[16];
    } event = {.number = SIGPROF, .notify = SIGEV_THREAD_ID, .thread = (int)syscall(SYS_gettid)};
    if (syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &wall_timer) != 0)
        harness_die("cannot create a timer to sample with: %s", strerror(errno));
    jitter = (uint32_t)harness_now_ns();
    slow_down_if_signals_are_dear();
}

/* It runs on between batches, since starting it afresh would miss the first ticks of each. */
static void start_cpu_timer(void) {
    struct timeval period = {(time_t)(chosen.period_ns / NS_PER_S), (suseconds_t)(chosen.period_ns % NS_PER_S / 1000)};
    setitimer(ITIMER_PROF, &(struct itimerval){period, period}, NULL);
}

void harness_ticker_set_up(protocol_probe probe) {
    chosen = probe;
    harness_walk_set_up();
    struct sigaction action = {.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigaction(SIGPROF, &action, NULL);
    sigset_t ours;
    sigemptyset(&ours);
    sigaddset(&ours, SIGPROF);
    sigprocmask(SIG_UNBLOCK, &ours, NULL);
    (probe.kind == PROBE_WALL_TIMER ? create_wall_timer : start_cpu_timer)();
}

void harness_ticker_start(void) {
    atomic_store(&running, true);
    if (chosen.kind == PROBE_WALL_TIMER) wind();
}

void harness_ticker_listen(bool listens) { atomic_store(&listening, listens); }

void harness_ticker_stop(void) {
    atomic_store(&running, false);
    if (chosen.kind == PROBE_WALL_TIMER) set_wall_timer(0);
    while (atomic_load(&handlers)) sched_yield();
}
