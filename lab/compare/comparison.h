/* Two sides, benchmark by benchmark. */
#ifndef LAB_COMPARISON_H
#define LAB_COMPARISON_H

#include "compare/output.h"
#include "compare/verdict.h"
#include "results/results.h"

typedef struct {
    char *name;
    double before, after; /* ns */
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

/* Adds a change with its verdict; the caller fills in the rest. */
Change *comparison_add(Comparison *comparison, const char *name, Ratio ratio);

size_t comparison_count_verdict(const Comparison *comparison, Verdict verdict);
size_t comparison_count_output(const Comparison *comparison, OutputMatch match);

#endif
