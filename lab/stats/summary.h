/* Summaries of samples. None changes its input; each gives NaN for no values. */
#ifndef LAB_SUMMARY_H
#define LAB_SUMMARY_H

#include <stddef.h>

typedef struct {
    double centre;
    double margin; /* to either side; infinite for a single value */
} Interval;

double stats_mean(const double *values, size_t count);
double stats_median(const double *values, size_t count);

/* The mean without the highest and lowest 15%, and an interval that misses the truth with probability `error_rate`.
 * A few disturbed samples neither move nor widen it. */
Interval stats_trimmed_interval(const double *values, size_t count, double error_rate);

#endif
