/* Ctrl-C and its kin become an error that travels up, so that everything is cleaned on the way. */
#ifndef LAB_SIGNALS_H
#define LAB_SIGNALS_H

#include "base/error.h"

enum { MOST_WAITING_THREADS = 2048 }; /* in the life of the process */

void signals_catch(void);

/* False, with LAB_ERROR_INTERRUPTED, once we have been told to stop. */
bool signals_carry_on(GError **error);

/* Readable after an interruption or a child's end, until signals_clear_wakeup. Each thread has its own. */
int signals_wakeup_fd(void);
void signals_clear_wakeup(void);

/* `deadline` is on g_get_monotonic_time's clock. Fails at once when interrupted. */
bool signals_sleep_until(gint64 deadline, GError **error);

/* Dies of the signal that interrupted us, if one did, so that a calling shell stops too. */
void signals_pass_on(void);

#endif
