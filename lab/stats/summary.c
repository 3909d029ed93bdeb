#include "stats/summary.h"

#include "stats/student.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

enum { TRIMMED_PERCENT = 15 };

static int compare_values(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double *sorted_copy(const double *values, size_t count) {
    double *sorted = g_memdup2(values, count * sizeof *values);
    qsort(sorted, count, sizeof *sorted, compare_values);
    return sorted;
}

double stats_mean(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += values[i];
    return count ? sum / (double)count : NAN;
}

double stats_median(const double *values, size_t count) {
    if (count == 0) return NAN;
    g_autofree double *sorted = sorted_copy(values, count);
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
}

/* Tukey and McLaughlin's error: the spread is that of the sample with its ends pulled in to the kept range. */
double stats_trimmed_mean(const double *values, size_t count, Variance *error) {
    *error = (Variance){NAN, NAN};
    if (count < 2) return stats_mean(values, count);
    g_autofree double *sorted = sorted_copy(values, count);
    size_t cut = count * TRIMMED_PERCENT / 100, kept = count - 2 * cut;
    for (size_t i = 0; i < cut; i++) {
        sorted[i] = sorted[cut];
        sorted[count - 1 - i] = sorted[count - 1 - cut];
    }
    double pulled_in_mean = stats_mean(sorted, count), squares = 0;
    for (size_t i = 0; i < count; i++) squares += (sorted[i] - pulled_in_mean) * (sorted[i] - pulled_in_mean);
    *error = (Variance){squares / ((double)kept * (double)(kept - 1)), (double)(kept - 1)};
    return stats_mean(sorted + cut, kept);
}

Interval stats_trimmed_interval(const double *values, size_t count, double error_rate) {
    Variance error;
    double mean = stats_trimmed_mean(values, count, &error);
    if (count < 2) return (Interval){mean, INFINITY};
    return (Interval){mean, sqrt(error.value) * student_critical_value(error_rate, error.degrees_of_freedom)};
}
