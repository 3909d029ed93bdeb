/* Which commits changed a benchmark's time or output. Every hash is full and interned. */
#ifndef LAB_BISECT_H
#define LAB_BISECT_H

#include "compare/comparison.h"
#include "measure/build.h"
#include "measure/plan.h"

typedef enum { TRAIT_OUTPUT, TRAIT_TIME, TRAIT_COUNT } Trait;

const char *trait_name(Trait trait);

typedef struct {
    const char *good, *bad; /* revisions, as the user wrote them */
    bool ignores[TRAIT_COUNT];
    const Plan *plan; /* without sides */
    bool usual_time;  /* for the kind of program, in place of the plan's */
    Recipe recipe;
    const SideOptions *options;
} BisectRequest;

/* A change from `parent` to the last candidate. With several candidates, all but the last could not be measured. */
typedef struct {
    const char *parent;
    GPtrArray *candidates; /* oldest first */
    const char *merge;     /* that brought it in from a branch, or NULL */
    bool only_in_good;     /* the ends have diverged, and BAD lacks this change */
    Ratio ratio;           /* for time, as are the next two */
    double before, after;  /* in the unit of the benchmark */
    char *detail;          /* for output: the first difference */
} Culprit;

/* One benchmark's change between the ends. */
typedef struct {
    const Change *change; /* one of the bisection's `ends` */
    Trait trait;
    Ratio total;              /* for time: BAD over GOOD */
    GPtrArray *culprits;      /* Culprit, the most telling first; none if no commit moved it enough by itself */
    const char *first, *last; /* most of the change lies between these */
} Trail;

typedef struct {
    const char *good, *bad;  /* swapped, if BAD was an ancestor of GOOD */
    Comparison *ends;        /* its notes are the whole bisection's */
    GPtrArray *trails;       /* Trail: wrong, then slower, then faster, and large before small */
    GPtrArray *inconclusive; /* names of those that stayed too noisy to call */
    GPtrArray *unusable;     /* Remark: commits that were skipped, by hash */
    GHashTable *subjects;    /* of each commit named above */
    guint commit_count;      /* on the line between the ends */
} Bisection;

/* Fails when the ends cannot be compared, or we are interrupted: the same request then resumes. */
Bisection *bisect(const BisectRequest *request, GError **error);
void bisection_free(Bisection *bisection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bisection, bisection_free)

const char *culprit_newest(const Culprit *culprit);

/* Slower or faster, for a change of the trail's benchmark. */
Verdict trail_verdict(const Trail *trail, Ratio ratio);

/* Whether the output differs or BAD is slower. */
bool trail_is_bad(const Trail *trail);

#endif
