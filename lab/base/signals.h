/* Ctrl-C and its kin become an error that travels up, so that everything is cleaned on the way. */
#ifndef LAB_SIGNALS_H
#define LAB_SIGNALS_H

#include "base/error.h"

enum { MOST_WAITING_THREADS = 2048 }; /* in the life of the process */

void signals_catch(void);

/* False, with LAB_ERROR_INTERRUPTED, once we have been told to stop. */
bool signals_carry_on(GError **error);

/* Between these there is something to clean up, and an interruption waits for that: for ten seconds, or until Ctrl-C is
 * pressed again. Elsewhere it ends us within half a second, even if nothing calls signals_carry_on. */
void signals_hold(void);
void signals_release(void);

/* The microseconds that Ctrl-Z has kept us and our children stopped, and a clock that leaves them out. */
gint64 signals_time_stopped(void);
gint64 signals_time_running(void);

/* Readable after an interruption or a child's end, until signals_clear_wakeup. Each thread has its own. */
int signals_wakeup_fd(void);
void signals_clear_wakeup(void);

/* `deadline` is on g_get_monotonic_time's clock. Fails at once when interrupted. */
bool signals_sleep_until(gint64 deadline, GError **error);

/* Dies of the signal that interrupted us, if one did, so that a calling shell stops too. */
void signals_pass_on(void);

#endif
