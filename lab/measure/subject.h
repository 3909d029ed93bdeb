/* One benchmark under measurement, on one side or two. */
#ifndef LAB_SUBJECT_H
#define LAB_SUBJECT_H

#include "measure/restart.h"

typedef struct {
    char *name;
    GError *error; /* why it was skipped or has failed */
    protocol_finished work;
    bool has_own_clock[MOST_SIDES];
    OutputMatch output;
    char *output_detail;
    Pace pace;
    GArray *restarts; /* Restart */
    double seconds;   /* spent on it so far */
    bool settled;
    double error_share; /* of its error budget, that the latest look may spend */
} Subject;

Subject *subject_new(const char *name);
void subject_free(gpointer data);

/* The first call compares the sides' outputs and finds the pace; each later one adds a restart.
 * Trouble is kept in `subject->error`. */
void subject_advance(Subject *subject, const Plan *plan);

#endif
