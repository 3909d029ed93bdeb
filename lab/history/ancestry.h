/* What the repository at hand says of the recorded commits. It is kept, so that their order holds without it. */
#ifndef LAB_ANCESTRY_H
#define LAB_ANCESTRY_H

#include "history/history.h"

/* Takes the whole hash, subject, date and ancestry of each commit that git knows and has not yet placed. Call it
 * between sql_begin, for writing, and sql_end. */
void ancestry_learn(History *history);

/* The same by itself, for a reader. A history that cannot be written keeps the order that it has. */
void ancestry_catch_up(History *history);

#endif
