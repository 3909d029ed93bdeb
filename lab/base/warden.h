/* A small process beside us that does to our descendants what we cannot: it ends them when we are killed outright, and
 * holds them still while we are stopped. It knows them by their sessions, and a daemon by a variable. */
#ifndef LAB_WARDEN_H
#define LAB_WARDEN_H

#include <glib.h>
#include <stdbool.h>

/* A child that is started without it may outlive us. */
#define WARDEN_VARIABLE "LANELAB_RUN"

/* Before any thread is started. */
void warden_start(void);
void warden_end(void);

/* A place, shared with the warden, where a new child writes its id before it runs anything. Writing 0 gives it back. */
typedef _Atomic(GPid) WardenSlot;
WardenSlot *warden_reserve(void);

bool warden_watches(GPid session);

/* These are safe in a signal handler, and return when it is done. */
void warden_stop_sessions(void);
void warden_continue_sessions(void);

#endif
