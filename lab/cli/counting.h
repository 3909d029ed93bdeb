/* --instructions, for every command that runs benchmarks. */
#ifndef LAB_COUNTING_H
#define LAB_COUNTING_H

#include "cli/measuring.h"
#include "compare/comparison.h"
#include "profile/instructions.h"
#include "report/report.h"

/* Without the option, all of these do nothing. */
typedef struct {
    gboolean wanted;
    InstructionCounter *counter;
    GPtrArray *counts; /* InstructionCounts */
    Notes notes;
} Counting;

void counting_accept_options(Counting *counting, Invocation *invocation);
void counting_clear(Counting *counting);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Counting, counting_clear)

/* Finds a missing valgrind before the wait. Call it after measuring_plan. */
bool counting_check(Counting *counting, const Measuring *measuring, GError **error);

/* Counts a benchmark, unless that has been tried. NULL on trouble, which is kept for the report. */
const InstructionCounts *counting_take(Counting *counting, const char *benchmark);

void counting_take_results(Counting *counting, const ResultSet *set);
void counting_take_changes(Counting *counting, const Comparison *comparison);

/* Fails only when interrupted. */
bool counting_report(const Counting *counting, Report *report, GError **error);

/* A benchmark that could not be counted is trouble, so that no gate passes unmeasured. */
Outcome counting_outcome(const Counting *counting, Outcome otherwise);

#endif
