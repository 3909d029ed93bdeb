/* Two sides, benchmark by benchmark. */
#ifndef LAB_COMPARISON_H
#define LAB_COMPARISON_H

#include "compare/output.h"
#include "compare/verdict.h"
#include "results/results.h"

/* What a ratio's interval rests on. */
typedef enum {
    BASIS_PAIRS,    /* both sides ran in turns */
    BASIS_RESTARTS, /* each side's own processes, run at another time */
    BASIS_BATCHES,  /* samples from one process a side */
    BASIS_SUMMARY,  /* a stated spread */
    BASIS_EXACT,    /* a counter, which needs none */
    BASIS_NONE,
    BASIS_COUNT
} Basis;

/* Only ROLE_JUDGED counts in a headline or an exit status. */
typedef enum {
    ROLE_JUDGED,
    ROLE_ECHO,    /* says again what its benchmark's time says */
    ROLE_NEUTRAL, /* is not known to be better higher or lower */
    ROLE_COUNT
} Role;

typedef enum { RULE_INTERVAL, RULE_NOISE, RULE_COUNT } Rule;

const char *basis_name(Basis basis);
const char *role_name(Role role);
const char *rule_name(Rule rule);

/* One metric of one benchmark. */
typedef struct {
    char *name;
    const char *metric, *unit, *family; /* interned */
    GArray *axes;                       /* Axis */
    Direction direction;
    double before, after; /* in `unit` */
    Ratio ratio;
    Verdict verdict;
    bool moved; /* surely, and whichever way is better */
    Basis basis;
    Role role;
    Clock clock;
    size_t samples;
    GArray *before_samples, *after_samples; /* double, or NULL; the change holds a reference */
    OutputMatch output;
    char *output_detail;
} Change;

STARTS_AS_RESULT(Change);

typedef struct {
    Context before, after;
    GPtrArray *changes;         /* Change */
    GPtrArray *added, *removed; /* char */
    Notes notes;
    guint old_failures; /* how many of the failures A's stored results already had */
    double threshold;
    Rule rule;
} Comparison;

Comparison *comparison_new(double threshold);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

/* Adds a change with its verdict, and with the name, metric, unit, direction, family and axes of `result`.
 * The caller fills in the rest. */
Change *comparison_add_of(Comparison *comparison, const Result *result, Ratio ratio);

/* The same for the time of a benchmark of our own harness, whose name spells its axes. */
Change *comparison_add(Comparison *comparison, const char *name, Ratio ratio);

/* NULL if there is none. */
const Change *comparison_find(const Comparison *comparison, const char *name, const char *metric);

/* Takes `verdict` as `verdict_of` gives it, with lower for better. */
void change_set_verdict(Change *change, Verdict verdict);

/* For sorting an array of Change: by verdict, and then the largest first. */
int changes_worst_first(gconstpointer left, gconstpointer right);

/* Of the changes with ROLE_JUDGED. */
size_t comparison_count_verdict(const Comparison *comparison, Verdict verdict);
size_t comparison_count_output(const Comparison *comparison, OutputMatch match);

/* The one rule for gates. With `strict`, what is inconclusive is a finding too. */
bool comparison_is_incomplete(const Comparison *comparison);
bool comparison_has_finding(const Comparison *comparison, bool strict);

#endif
