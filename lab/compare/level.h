/* What one stored result says: its value, and how well that is known. */
#ifndef LAB_LEVEL_H
#define LAB_LEVEL_H

#include "compare/comparison.h"

typedef struct {
    double value;
    Basis basis;
    double deviation;          /* of one sample, in the value's unit */
    double count;              /* the value's standard error is the deviation over the root of this */
    double degrees_of_freedom; /* of the deviation */
} Level;

/* From the samples if there are any, and otherwise from the summary. */
Level level_of_result(const Result *result);

/* The plain mean and standard deviation, as the harness printed them. */
Level level_as_stated(const Result *result);

/* The square of the deviation, as a share of the value. */
Variance level_variance(Level level);

/* A time or a rate, as against a count or a size. */
bool result_is_clocked(const Result *result);

#endif
