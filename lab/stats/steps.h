/* Where a series of numbers changes level. */
#ifndef LAB_STEPS_H
#define LAB_STEPS_H

#include <glib.h>
#include <stdbool.h>

typedef enum { STEP_RULE_ROBUST, STEP_RULE_DOTNET, STEP_RULE_COUNT } StepRule;

typedef struct {
    StepRule rule;
    double least_change; /* as a share; NaN for the rule's own */
} StepOptions;

/* What the robust rule saw, for steps_explain to put in words. */
typedef struct {
    double least_change; /* that counted here, as a share */
    double strength;     /* the change in standard errors, or Student's t of a drift's increments */
    double least_strength;
    double memory;     /* how many points in a row are worth one independent point */
    double prominence; /* the jump at the edge, over the largest jump nearby that is no step */
    double separation; /* the change in deviations of one point */
    guint visits;      /* other stays nearby at the briefer of the two levels */
    guint most_visits; /* that would not make a habit */
    bool drift;        /* no one edge was found, but the level crept from `earliest` to `latest` */
} StepEvidence;

typedef struct {
    guint index;            /* the first point of the new level */
    guint begin, end;       /* the old level is [begin, index), and the new one [index, end) */
    guint earliest, latest; /* the values of `index` that fit the data about as well */
    double before, after;   /* the two levels */
    double noise;           /* of one point, as a share of its level */
    bool sharp;             /* it happened between two points, and not over several */
    StepEvidence evidence;
} Step;

/* One reason to believe a step, or to doubt it. */
typedef struct {
    const char *name; /* static */
    bool passed;
    char *words; /* a sentence, with its numbers */
} Check;

const char *step_rule_name(StepRule rule);

/* An array of Step, in order. The values are finite, and may be zero or negative. Thread-safe. */
GArray *steps_find(const double *values, guint count, const StepOptions *options);

/* An array of Check, which frees their words. */
GArray *steps_explain(const double *values, guint count, const Step *step, const StepOptions *options);

#endif
