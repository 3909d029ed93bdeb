/* The measurements of a bisection under way, on disk, so that the same command carries on where it was stopped. */
#ifndef LAB_BISECT_JOURNAL_H
#define LAB_BISECT_JOURNAL_H

#include "base/error.h"
#include "compare/comparison.h"

typedef struct Journal Journal;

/* `key` names everything that the measurements depend on. `afresh` forgets an earlier run's. */
Journal *journal_open(const char *key, bool afresh, GError **error);
void journal_free(Journal *journal);

/* For a bisection that has ended: the next one measures anew. */
void journal_remove(Journal *journal);

guint journal_size(const Journal *journal);

/* Keeps the answer to a question: a comparison, or else why there is none. */
bool journal_add(Journal *journal, const char *question, const Comparison *comparison, const char *trouble,
                 GError **error);
bool journal_has(const Journal *journal, const char *question);

/* An answer that it has. Trouble comes as `error`. */
Comparison *journal_get(const Journal *journal, const char *question, GError **error);

#endif
