/* Runs, as they go into a history and come out of it. Every text is from result_intern. */
#ifndef LAB_RUNS_H
#define LAB_RUNS_H

#include "history/history.h"

/* In the order of their columns. Those from LABEL_CPU on may be NULL. */
typedef enum {
    LABEL_NAME,   /* what a person calls the run */
    LABEL_DIGEST, /* of all that makes it a different run of its commit */
    LABEL_COMMIT,
    LABEL_BASELINE, /* the commit that its ratios are against, or "" */
    LABEL_MACHINE,
    LABEL_CONFIGURATION,
    LABEL_BRANCH,
    LABEL_CPU,
    LABEL_ISA,
    LABEL_COMPILER,
    LABEL_FLAGS,
    LABEL_ENVIRONMENT, /* concealed */
    LABEL_OPTIONS,     /* what `record --range` was asked to measure, concealed */
    LABEL_SYSTEM,
    LABEL_ARCHITECTURE,
    LABEL_HOST, /* concealed */
    LABEL_COUNT
} Label;

const char *label_name(Label label);

/* The same for a point. Only the value is never NaN. */
typedef enum {
    FIGURE_VALUE,
    FIGURE_BASE, /* the baseline's value */
    FIGURE_RATIO,
    FIGURE_MEAN,
    FIGURE_DEVIATION,
    FIGURE_SAMPLES,
    FIGURE_NOISE,
    FIGURE_COUNT
} Figure;

const char *figure_name(Figure figure);

/* One metric of one benchmark in one run. */
typedef struct {
    const char *name, *metric, *unit, *family;
    Direction direction;
    double figures[FIGURE_COUNT];
} Measurement;

typedef struct {
    const char *labels[LABEL_COUNT];
    gint64 recorded;      /* microseconds since 1970 */
    GArray *measurements; /* Measurement; NULL from runs_list */
    GArray *series_ids;   /* or NULL. Runs of the same series can share one, at first empty, to look them up once. */

    /* From runs_list. */
    gint64 id;
    guint size;
    bool excluded;
} Run;

bool run_is_paired(const Run *run);

/* For a text that may hold a secret: a short digest, which only tells it from another. NULL stays NULL. */
const char *label_concealed(const char *text);

Context run_context(const Run *run);
void run_set_context(Run *run, const Context *context);

/* Gives it its name and digest. A machine that is only `guessed` is no part of them, so that the same results are the
 * same run wherever they are recorded. */
void run_seal(Run *run, bool guessed);

bool run_name_is_sound(const char *name);

/* The rest are for use between sql_begin and sql_end. */

/* Says whether it was new. Its commit and baseline take the history's labels for them, and are added if need be. */
bool runs_add(History *history, Run *run);

/* Every Run, in the order of their recording. */
GArray *runs_list(History *history);

/* Each Measurement of a listed run, by name and metric. */
GArray *runs_read(History *history, const Run *run);

/* How the database spells a direction, and the reverse. */
const char *direction_label(Direction direction);
Direction direction_labelled(const char *label);

#endif
