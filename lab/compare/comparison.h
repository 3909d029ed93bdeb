/* Two sides, benchmark by benchmark. */
#ifndef LAB_COMPARISON_H
#define LAB_COMPARISON_H

#include "compare/output.h"
#include "compare/verdict.h"
#include "results/results.h"

/* One metric of one benchmark. */
typedef struct {
    char *name;
    const char *metric, *unit, *family; /* interned */
    GArray *axes;                       /* Axis */
    Direction direction;
    double before, after; /* in `unit` */
    Ratio ratio;
    Verdict verdict;
    Clock clock;
    size_t samples;
    OutputMatch output;
    char *output_detail;
} Change;

typedef struct {
    Context before, after;
    GPtrArray *changes;         /* Change */
    GPtrArray *added, *removed; /* char */
    Notes notes;
    double threshold;
} Comparison;

Comparison *comparison_new(double threshold);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

/* Adds a change with its verdict, and with the name, metric, unit, direction, family and axes of `result`.
 * The caller fills in the rest. */
Change *comparison_add_of(Comparison *comparison, const Result *result, Ratio ratio);

/* The same for the time of a benchmark of our own harness, whose name spells its axes. */
Change *comparison_add(Comparison *comparison, const char *name, Ratio ratio);

size_t comparison_count_verdict(const Comparison *comparison, Verdict verdict);
size_t comparison_count_output(const Comparison *comparison, OutputMatch match);

#endif
