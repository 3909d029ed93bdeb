/* Finds the steps of a history, and keeps their identities and marks in it. */
#ifndef LAB_WATCH_H
#define LAB_WATCH_H

#include "history/history.h"
#include "results/finding.h"

Findings *watch_history(History *history, const Selection *selection, const StepOptions *options, GError **error);

/* `note` may be NULL. */
bool watch_mark(History *history, const Finding *finding, Status status, const char *note, GError **error);

#endif
