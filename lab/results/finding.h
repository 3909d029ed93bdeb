/* What a history's watcher found. */
#ifndef LAB_FINDING_H
#define LAB_FINDING_H

#include "results/series.h"
#include "stats/steps.h"

/* FINDING_CHANGE is for a metric that is not known to be better higher or lower. */
typedef enum { FINDING_REGRESSION, FINDING_IMPROVEMENT, FINDING_CHANGE, FINDING_KIND_COUNT } FindingKind;

/* STATUS_RECOVERED comes from the data, and the others but STATUS_NEW from a person. */
typedef enum {
    STATUS_NEW,
    STATUS_CONFIRMED,
    STATUS_EXPECTED,
    STATUS_NOISE,
    STATUS_FIXED,
    STATUS_RECOVERED,
    STATUS_COUNT
} Status;

typedef struct Finding Finding;

struct Finding {
    char *id; /* short, and the same as data arrives */
    const Series *series;
    Step step; /* its indices are of the series' points */
    FindingKind kind;
    Status status;
    char *note;                 /* given with the mark, or NULL */
    const Commit *base, *first; /* the change came after `base`, and no later than `first` */
    const Finding *recovery;    /* the later step that undid this regression, or NULL */
    const Finding *undoes;      /* the reverse */
};

typedef struct {
    Timeline *timeline;
    GPtrArray *findings; /* Finding, newest first */
    StepOptions options;
    GPtrArray *warnings; /* char */
} Findings;

/* Takes over `timeline`. */
Findings *findings_new(Timeline *timeline, const StepOptions *options);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

const char *finding_kind_name(FindingKind kind);
const char *status_name(Status status);

/* A regression that is new or confirmed. */
bool finding_is_open(const Finding *finding);

#endif
