/* The recorded commits: who they are, and their order. Call these between sql_begin and sql_end. */
#ifndef LAB_COMMITS_H
#define LAB_COMMITS_H

#include "base/dates.h"
#include "history/history.h"

/* Whether a commit's label could be git's, whole or abbreviated. Any other, such as a build's number, is only a name.
 */
bool commit_is_hash(const char *label);
bool commit_is_whole_hash(const char *label);

/* The label that the history has for this commit, interned, or NULL. It may be longer or shorter than `label`. */
const char *commits_find(History *history, const char *label);

/* Adds the commit if it is new, and gives its label, which is the longest yet seen. */
const char *commits_add(History *history, const char *label);

/* Fills in a subject and a date, which may be NULL and NO_DATE. The first of each stands, so that a job that passes the
 * time of day does not move an old commit by measuring it again. */
void commits_describe(History *history, const Commit *commit);

/* Every Commit, each after its known ancestors, and otherwise by date and then by arrival. */
GArray *commits_in_order(History *history);

#endif
