/* Summaries of samples. None changes its input; each gives NaN for no values. */
#ifndef LAB_SUMMARY_H
#define LAB_SUMMARY_H

#include "stats/variance.h"

#include <stddef.h>

typedef struct {
    double centre;
    double margin; /* to either side; infinite for a single value */
} Interval;

double stats_mean(const double *values, size_t count);
double stats_median(const double *values, size_t count);

/* These two reorder `values`, of which there is at least one. A rank counts from 0, and the midmean is the mean of the
 * middle half. */
double stats_select(double *values, size_t count, size_t rank);
double stats_midmean(double *values, size_t count);

/* The mean without the highest and lowest 15%. A few disturbed samples neither move it nor add to its `error`, the
 * square of its standard error. That needs two values. */
double stats_trimmed_mean(const double *values, size_t count, Variance *error);

/* That mean, and an interval that misses the truth with probability `error_rate`. */
Interval stats_trimmed_interval(const double *values, size_t count, double error_rate);

#endif
