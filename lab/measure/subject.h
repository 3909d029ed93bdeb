/* One metric of one benchmark under measurement, on one side or two. */
#ifndef LAB_SUBJECT_H
#define LAB_SUBJECT_H

#include "measure/restart.h"

typedef struct {
    char *name;
    const char *metric, *unit, *family; /* interned */
    GArray *axes;                       /* Axis; NULL when the name spells them, as name/axis=value */
    Direction direction;

    Home home;                    /* on our harness or on Google Benchmark */
    gpointer details[MOST_SIDES]; /* what the driver keeps on each side, from its listing on; a g_rc_box */
    const char *group;            /* interned, and the same for all that share launches; NULL when alone */
    bool prepared;
    GError *error; /* why it was skipped or has failed */
    protocol_finished work;
    OutputMatch output;
    char *output_detail;
    Pace pace;
    GArray *restarts;   /* Restart */
    GPtrArray *tallies; /* see tally.h; NULL when it has no counter */
    bool is_exact;      /* a counter that is the same in every launch of a side */
    double seconds;     /* spent on it so far */
    bool settled;
    double error_share; /* of its error budget, that the latest look may spend */
} Subject;

STARTS_AS_RESULT(Subject);

/* Its metric is time. */
Subject *subject_new(const char *name);
void subject_free(gpointer data);

/* One that `executable` calls `name`. The suite gives it its program on the other side. */
Subject *subject_in(const char *executable, const char *name);

/* A name that several programs have becomes "program:name". */
void subjects_qualify_shared_names(const GPtrArray *subjects);

bool subject_is_open(const Subject *subject);

/* Of a group, those that are given the same `part` stay together. */
void subject_regroup(Subject *subject, guint part);

/* Takes the metric and the axes from what a program wrote. */
void subject_describe(Subject *subject, const Result *result);

/* A result without figures, but with all that describes the subject. */
Result *subject_add_result(const Subject *subject, const char *metric, ResultSet *set);

#endif
