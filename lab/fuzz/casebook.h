/* The folder of --out: the cases, and state.json, which lets a later run carry on. It is for one thread at a time. */
#ifndef LAB_FUZZ_CASEBOOK_H
#define LAB_FUZZ_CASEBOOK_H

#include "fuzz/cause.h"

/* What one run did. */
typedef struct {
    char **builds, **versions; /* NULL until they are known */
    char *features;
    gint64 tests;
    gint64 set_aside;   /* tests that some build refused, or that failed alike in all */
    gint64 unconfirmed; /* failed in a batch, and not alone */
    double cpu_seconds;
} FuzzTally;

typedef struct {
    char *folder;
    int lock;
    GPtrArray *causes;     /* FuzzCause, oldest first */
    GHashTable *positions; /* from a seed, as text, to how far its stream of tests has been used: a guint64 */
    GArray *pending;       /* guint64: the seeds of tests with the tally's features that were begun and not finished */
    gint64 earlier_tests;
    FuzzTally tally; /* of the last run, until casebook_begin */
} Casebook;

/* Makes the folder if need be, and keeps other runs out of it. */
Casebook *casebook_open(const char *folder, GError **error);

/* Only reads it, so a run may be going on there. */
Casebook *casebook_read(const char *folder, GError **error);

void casebook_free(Casebook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Casebook, casebook_free)

/* Starts a new tally. */
void casebook_begin(Casebook *book);

bool casebook_save(const Casebook *book, GError **error);

/* Gives the seed of the next test of a stream, and moves on by `count` tests. A stream starts with its own seed, and
   that of any of its tests gives the rest of it. */
guint64 casebook_draw(Casebook *book, guint64 stream, guint64 count);

/* The live cause that `cause` is the same as, or NULL. */
FuzzCause *casebook_find(const Casebook *book, const FuzzCause *cause);

/* Takes over a live cause, in place of any of the same id, and sets the path of its case. */
void casebook_add(Casebook *book, FuzzCause *cause);

/* The same with a copy of a cause of another folder, and of its files. */
FuzzCause *casebook_import(Casebook *book, const FuzzCause *cause, GError **error);

guint casebook_count_live(const Casebook *book);

#endif
