/* One run of a benchmark under callgrind, and what it ran while its clock did. */
#ifndef LAB_CALLGRIND_H
#define LAB_CALLGRIND_H

#include "measure/subject.h"

typedef struct {
    double turns;
    double total, whole_run;
    GHashTable *functions; /* a name to a double: its own instructions */
    guint stretches;       /* in which the clock ran; 0 when that was not seen, and the whole run was counted */
    bool threaded;
} Count;

void count_clear(Count *count);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Count, count_clear)

/* An older Google Benchmark cannot be told how many turns to run, so `count` says how many there were. */
bool callgrind_count(const Plan *plan, size_t side, const Subject *subject, uint64_t turns, Count *count,
                     GError **error);

/* Whether that failure came from an instruction that valgrind does not know. */
bool callgrind_met_unknown_instruction(const GError *error);

#endif
