/* What a history's watcher found. */
#ifndef LAB_FINDING_H
#define LAB_FINDING_H

#include "results/series.h"
#include "stats/steps.h"

/* FINDING_CHANGE is for a metric that is not known to be better higher or lower. */
typedef enum { FINDING_REGRESSION, FINDING_IMPROVEMENT, FINDING_CHANGE, FINDING_KIND_COUNT } FindingKind;

/* STATUS_RECOVERED and STATUS_MACHINE come from the data, and the others but STATUS_NEW from a person. */
typedef enum {
    STATUS_NEW,
    STATUS_CONFIRMED,
    STATUS_EXPECTED,
    STATUS_NOISE,
    STATUS_FIXED,
    STATUS_RECOVERED,
    STATUS_MACHINE, /* part of a Shift that the code is not known to have caused */
    STATUS_COUNT
} Status;

typedef enum { CAUSE_UNKNOWN, CAUSE_MACHINE, CAUSE_CODE } Cause;

/* Nearly all of a track's families of benchmarks moved at one commit. */
typedef struct {
    const Track *track;
    const Commit *base, *first;
    guint moved, measured; /* families */
    double ratio;          /* the median of their times, after over before */
    Cause cause;
    const char *evidence; /* static: a sentence on the cause */
} Shift;

typedef struct Finding Finding;

struct Finding {
    char *id; /* short, and the same as data arrives */
    const Series *series;
    Step step; /* its indices are of the series' points */
    FindingKind kind;
    Status status;
    char *note;                 /* given with the mark, or NULL */
    const Commit *base, *first; /* the change came after `base`, and no later than `first` */
    const Finding *recovery;    /* the later step that undid this regression; NULL too if it was too brief for one */
    const Finding *undoes;      /* the reverse: the oldest, if there are several */
    const Shift *shift;         /* or NULL */
    GPtrArray *echoes;          /* the other metrics that say the same, interned; or NULL */
    double instructions[2];     /* the benchmark's count before and after, or NaN */
};

typedef struct {
    Timeline *timeline;
    GPtrArray *findings; /* Finding, newest first */
    GPtrArray *shifts;   /* Shift */
    StepOptions options;
    GPtrArray *warnings; /* char */
} Findings;

/* Takes over `timeline`. */
Findings *findings_new(Timeline *timeline, const StepOptions *options);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

/* It has no id yet. */
Finding *finding_new(const Series *series, Step step);
void finding_free(Finding *finding);

/* Sets the range from the step's `earliest` and `latest`. */
void finding_set_step(Finding *finding, Step step);

/* The status that a mark gives it, with its recovery and its shift as they are. A NULL `note` keeps the last. */
void finding_take_mark(Finding *finding, Status mark, const char *note);

const char *finding_kind_name(FindingKind kind);
const char *status_name(Status status);
const char *cause_name(Cause cause);

/* The status of this name, in any case, if a person can give it; otherwise STATUS_COUNT. */
Status mark_named(const char *name);

/* After over before; infinite for a step from 0. */
double finding_ratio(const Finding *finding);

/* How far it moved in either direction, as a log; infinite from or through 0. */
double finding_size(const Finding *finding);

/* Whether its range is too wide to say anything of one commit, as a drift's is. */
bool finding_is_vague(const Finding *finding);

/* Whether the commit is in its range and near the likeliest. */
bool finding_suspects(const Finding *finding, const Commit *commit);

/* steps_explain of its step. */
GArray *finding_checks(const Finding *finding, const StepOptions *options);

/* The commit's place among its track's. */
guint commit_position(const Track *track, const Commit *commit);

/* The index of the first point at or after a position, or the count of points. */
guint series_index_at(const Series *series, guint position);

/* Of the points [begin, end), for g_free. */
double *series_values(const Series *series, guint begin, guint end);
double series_median(const Series *series, guint begin, guint end);

/* A regression that is new or confirmed, or part of a shift that nothing lays to the machine. */
bool finding_is_open(const Finding *finding);
guint findings_count_open(const GPtrArray *findings);

/* Findings of one track and kind that one commit could have caused. */
typedef struct {
    const Track *track;
    FindingKind kind;
    const Commit *base, *first; /* the range that all of them share */
    const Shift *shift;         /* that any of them is part of, or NULL */
    GPtrArray *findings;        /* Finding, not its own: family by family, the largest change first */
} FindingGroup;

/* An array of FindingGroup: regressions first, and the newest first. */
GPtrArray *findings_group(const GPtrArray *findings);

#endif
