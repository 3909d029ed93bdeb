#ifndef LAB_RECOVERY_H
#define LAB_RECOVERY_H

#include "history/watch/watched.h"

/* Pairs each regression with the first later step that brings its series back, and closes it if it was open. */
void watched_find_recoveries(const Watched *watched);

/* Whether `level` is as good as the one before the regression, or nearly. */
bool regression_is_undone_at(const Finding *regression, double level);

#endif
