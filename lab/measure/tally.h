/* The counters that a Google Benchmark reports beside its time. */
#ifndef LAB_TALLY_H
#define LAB_TALLY_H

#include "measure/subject.h"

/* Keeps a counter's value from a launch of `turns` a repetition, or 0 if they are unknown. Once the subject is
 * prepared, that launch is part of the restart that it gets next. */
void tally_note(Subject *subject, size_t side, const Result *counter, double turns);

/* A Subject for each counter that every side gave in every restart. We choose how many turns a launch has, so one that
 * grows with them is taken per turn, and one that depends on them otherwise is left out, with a warning. */
GPtrArray *tally_subjects(const Subject *subject, const Plan *plan, Notes *notes);

#endif
