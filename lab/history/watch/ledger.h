/* What the database remembers of findings. An entry is never removed: if its step is found again, so is its id. */
#ifndef LAB_LEDGER_H
#define LAB_LEDGER_H

#include "history/history.h"

/* No letter is a hex digit, so no id reads as a commit; and none is a vowel but y, so hardly any reads as a word. */
#define ID_ALPHABET "ghjkmnpqrstvwxyz"

/* Every text is from result_intern, and none is NULL. */
typedef struct {
    const char *id;
    const char *machine, *configuration, *branch, *name, *metric;
    gint64 paired;

    /* Where it is. Of two copies, the one with the higher revision holds; one of 0 brings only its mark. */
    gint64 revision;
    const char *base, *likeliest, *first; /* hashes */
    gint64 date;                          /* of the likeliest, for when all three are gone */
    gint64 span;                          /* the points after `base`, up to `first` */
    gint64 settled;                       /* enough points followed it that the range is final */
    double before, after, noise;

    /* What a person said. Of two copies, the later holds. */
    gint64 marked; /* microseconds since 1970, or 0 */
    const char *mark, *note;
} Entry;

/* An array of Entry, in order of id. */
GPtrArray *ledger_load(History *history, GError **error);

/* Merges an array of Entry in, so that a concurrent writer's marks are not lost. */
bool ledger_save(History *history, const GPtrArray *entries, GError **error);

/* The same for entries with new marks, which it gives the time. */
bool ledger_mark(History *history, const GPtrArray *entries, GError **error);

#endif
