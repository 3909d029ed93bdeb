#include "base/signals.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>

static atomic_int interruption;

/* Each thread that waits has a wakeup of its own, since one would clear a shared one before another saw it. */
static atomic_int wakeups[MOST_WAITING_THREADS], wakeup_count; /* a descriptor plus 1 */
static _Thread_local int wakeup = -1;

static void on_signal(int number) {
    int saved_errno = errno;
    if (number != SIGCHLD) interruption = number;
    for (int i = 0; i < wakeup_count; i++)
        if (wakeups[i]) eventfd_write(wakeups[i] - 1, 1);
    errno = saved_errno;
}

void signals_catch(void) {
    static const int caught[] = {SIGCHLD, SIGINT, SIGTERM, SIGQUIT, SIGPIPE, SIGHUP};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_NOCLDSTOP}, before;
    for (size_t i = 0; i < G_N_ELEMENTS(caught); i++) {
        sigaction(caught[i], &action, &before);
        bool under_nohup = caught[i] == SIGHUP && before.sa_handler == SIG_IGN;
        if (under_nohup) sigaction(SIGHUP, &before, NULL);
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
