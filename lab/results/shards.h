/* Which shares of a suite some results hold, and where each was measured. */
#ifndef LAB_SHARDS_H
#define LAB_SHARDS_H

#include "base/error.h"
#include "results/results.h"

enum { MOST_SHARDS = 10000 };

typedef struct {
    guint index, count;     /* as typed: `index` counts from 1 */
    const char *suite;      /* a digest of the list of benchmarks that was dealt */
    const char *node, *cpu; /* these and `source` are interned, and may be NULL */
    const char *source;     /* the file that it was read from */
    double seconds;
    GPtrArray *benchmarks; /* interned names */
} Shard;

/* The copy keeps a reference to `shard->benchmarks`. */
void notes_add_shard(Notes *notes, const Shard *shard);

/* Its name among the failures, such as "shard 2/4". */
char *shard_name(guint index, guint count);

/* Whether both hold the same shares of a suite. */
bool shards_are_alike(const Notes *a, const Notes *b);

/* Whether the shards of `more` were dealt from the same list as those of `notes`, and into as many. */
bool shards_check_deal(const Notes *notes, const Notes *more, GError **error);

/* Makes a failure of each shard that is missing and is not one yet, so that no gate passes on a part of its suite. */
void shards_note_missing(Notes *notes);

/* Sorts `items` as their benchmarks were listed before the deal. Each has its name, a char *, at `name_offset`. */
void shards_restore_order(const Notes *notes, GPtrArray *items, size_t name_offset);

bool shards_differ_in_cpu(const Notes *notes);

/* Adds what each of the Notes in `from` has, once. A shard that was missing and has come is a failure no more. */
void notes_merge(Notes *notes, const GPtrArray *from);

#endif
