/* Exact counts of the instructions in one turn of a benchmark's timed loop, by valgrind's callgrind. */
#ifndef LAB_INSTRUCTIONS_H
#define LAB_INSTRUCTIONS_H

#include "measure/build.h"
#include "measure/plan.h"

typedef struct {
    char *name;                  /* without a compiler's suffix */
    double per_call[MOST_SIDES]; /* its own instructions */
} CountedFunction;

typedef struct {
    char *benchmark;
    size_t side_count;
    double per_call[MOST_SIDES];
    GArray *functions;             /* CountedFunction: the largest difference first, then the largest count */
    const char *paths[MOST_SIDES]; /* static: which code was counted, in words */
    bool rebuilt[MOST_SIDES];      /* valgrind could not run the program as timed */
    const char *doubt;             /* static: why the counts are not exact, or NULL */
} InstructionCounts;

void instruction_counts_free(InstructionCounts *counts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InstructionCounts, instruction_counts_free)

typedef struct InstructionCounter InstructionCounter;

/* Fails when valgrind is missing. The plan's sides need not be built yet, so call it before the long waits.
 * `settings` and `bench` are those of the sides' recipe: a side that valgrind cannot run is built again. */
InstructionCounter *instruction_counter_new(const Plan *plan, const Settings *settings, const char *bench,
                                            GError **error);
void instruction_counter_free(InstructionCounter *counter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InstructionCounter, instruction_counter_free)

/* Counts one benchmark on every side of the plan. */
InstructionCounts *instructions_count(InstructionCounter *counter, const char *benchmark, GError **error);

#endif
