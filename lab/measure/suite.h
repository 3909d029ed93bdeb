/* The benchmarks that a plan picks from its sides. */
#ifndef LAB_SUITE_H
#define LAB_SUITE_H

#include "measure/driver.h"

typedef struct {
    Context contexts[MOST_SIDES];
    GPtrArray *subjects;            /* Subject: on every side, and in our shard */
    GPtrArray *only_on[MOST_SIDES]; /* names */
    guint size_of_all_shards;
    GChecksum *deal; /* of the names in all shards */
    bool identical_binaries;
} Suite;

Suite *suite_list(const Plan *plan, GError **error);
void suite_free(Suite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suite, suite_free)

/* Notes a subject's skip or failure, and says whether it has figures instead. */
bool suite_note_outcome(const Subject *subject, Notes *notes);

/* Under --shard, notes which share this is and where it ran. */
void suite_note_shard(const Suite *suite, const Plan *plan, Notes *notes);

/* Warns when a time, the shorter side's, probably does not show what the user meant to measure. */
void suite_note_doubts(const Plan *plan, const Subject *subject, double ns, Notes *notes);

#endif
