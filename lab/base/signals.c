#include "base/signals.h"

#include "base/warden.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <sys/time.h>

/* After an interruption, a timer ticks until we die. */
enum { TICK_MICROSECONDS = 250000, MOST_IDLE_TICKS = 2, TICKS_BEFORE_INSISTING = 4, MOST_TICKS = 40 };

static atomic_int interruption, holds, ticks, idle_ticks;
static _Atomic(gint64) stopped_microseconds;

/* Each thread that waits has a wakeup of its own, since one would clear a shared one before another saw it. */
static atomic_int wakeups[MOST_WAITING_THREADS], wakeup_count; /* a descriptor plus 1 */
static _Thread_local int wakeup = -1;

static void on_signal(int number);

static void catch_signal(int number, struct sigaction *before) {
    sigaction(number, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_NOCLDSTOP}, before);
}

static void interrupt(int number) {
    static const struct itimerval timer = {{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}};
    if (atomic_compare_exchange_strong(&interruption, &(int){0}, number)) {
        catch_signal(SIGALRM, NULL);
        setitimer(ITIMER_REAL, &timer, NULL);
    } else if (number == SIGINT && ticks >= TICKS_BEFORE_INSISTING) {
        signals_pass_on();
    }
}

/* A long computation, or a call that blocks, never looks for an interruption. */
static void tick(void) {
    idle_ticks = holds ? 0 : idle_ticks + 1;
    if (++ticks == MOST_TICKS || idle_ticks == MOST_IDLE_TICKS) signals_pass_on();
}

/* The terminal's Ctrl-Z does not reach our children's sessions. */
static void stop(void) {
    gint64 began = g_get_monotonic_time();
    sigset_t itself;
    sigemptyset(&itself);
    sigaddset(&itself, SIGTSTP);
    warden_stop_sessions();
    signal(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    pthread_sigmask(SIG_UNBLOCK, &itself, NULL);
    pthread_sigmask(SIG_BLOCK, &itself, NULL);
    catch_signal(SIGTSTP, NULL);
    stopped_microseconds += g_get_monotonic_time() - began;
    warden_continue_sessions();
}

static void on_signal(int number) {
    int saved_errno = errno;
    switch (number) {
    case SIGCHLD:
    case SIGXFSZ: break; /* the write fails instead, and its caller names the file */
    case SIGALRM: tick(); break;
    case SIGTSTP: stop(); break;
    default: interrupt(number);
    }
    for (int i = 0; i < wakeup_count; i++)
        if (wakeups[i]) eventfd_write(wakeups[i] - 1, 1);
    errno = saved_errno;
}

void signals_catch(void) {
    static const int caught[] = {SIGCHLD, SIGINT, SIGTERM, SIGQUIT, SIGPIPE, SIGHUP, SIGXCPU, SIGXFSZ, SIGTSTP};
    for (size_t i = 0; i < G_N_ELEMENTS(caught); i++) {
        struct sigaction before;
        catch_signal(caught[i], &before);
        bool under_nohup = caught[i] == SIGHUP && before.sa_handler == SIG_IGN;
        if (under_nohup) sigaction(SIGHUP, &before, NULL);
    }
    /* A parent that reads its signals from a descriptor leaves them blocked, and no child's end would wake us. */
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
}

void signals_hold(void) { holds++; }

void signals_release(void) {
    idle_ticks = 0;
    holds--;
}

gint64 signals_time_stopped(void) { return stopped_microseconds; }

gint64 signals_time_running(void) {
    for (;;) {
        gint64 stopped = stopped_microseconds, now = g_get_monotonic_time();
        if (stopped == stopped_microseconds) return now - stopped;
    }
}

bool signals_carry_on(GError **error) {
    if (interruption) g_set_error_literal(error, LAB_ERROR, LAB_ERROR_INTERRUPTED, "interrupted");
    return !interruption;
}

int signals_wakeup_fd(void) {
    if (wakeup >= 0) return wakeup;
    wakeup = eventfd(1, EFD_CLOEXEC | EFD_NONBLOCK); /* readable at first, for what happened before it was there */
    if (wakeup >= 0) wakeups[wakeup_count++] = wakeup + 1;
    return wakeup;
}

void signals_clear_wakeup(void) {
    eventfd_t count;
    eventfd_read(wakeup, &count);
}

bool signals_sleep_until(gint64 deadline, GError **error) {
    for (gint64 left; signals_carry_on(NULL) && (left = deadline - g_get_monotonic_time()) > 0;)
        if (poll(&(struct pollfd){signals_wakeup_fd(), POLLIN, 0}, 1, (int)(left / 1000 + 1)) > 0)
            signals_clear_wakeup();
    return signals_carry_on(error);
}

void signals_pass_on(void) {
    if (!interruption) return;
    signal(interruption, SIG_DFL);
    raise(interruption);
}
