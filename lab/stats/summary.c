#include "stats/summary.h"

#include "base/order.h"
#include "stats/student.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum { TRIMMED_PERCENT = 15, MOST_ROUNDS = 60 };

static int compare_values(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return ORDER(a, b);
}

/* Moves to the front the values below `pivot`, and with `or_equal` its equals too. Nothing here can be mispredicted. */
static size_t partition(double *values, size_t count, double pivot, bool or_equal) {
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        double value = values[i];
        values[i] = values[front];
        values[front] = value;
        front += or_equal ? value <= pivot : value < pivot;
    }
    return front;
}

/* Puts the value of that rank in its sorted place, with none larger before it and none smaller after. On a hundred
 * samples this is several times faster than qsort, which takes over if the pivots keep being bad. */
double stats_select(double *values, size_t count, size_t rank) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        double pivot = values[rank];
        size_t done = partition(values, count, pivot, false);
        if (rank < done) {
            count = done;
            continue;
        }
        if (done == 0) {
            done = partition(values, count, pivot, true);
            if (rank < done) return pivot;
        }
        values += done;
        count -= done;
        rank -= done;
    }
    qsort(values, count, sizeof *values, compare_values);
    return values[rank];
}

double stats_mean(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += values[i];
    return count ? sum / (double)count : NAN;
}

double stats_median(const double *values, size_t count) {
    if (count == 0) return NAN;
    g_autofree double *copy = g_memdup2(values, count * sizeof *values);
    double upper = stats_select(copy, count, count / 2), lower = count % 2 ? upper : -INFINITY;
    for (size_t i = 0; i < count / 2; i++) lower = MAX(lower, copy[i]);
    return (lower + upper) / 2;
}

double stats_midmean(double *values, size_t count) {
    size_t cut = (count + 1) / 4, kept = count - 2 * cut;
    double lowest = stats_select(values, count, cut), share = 1 / (double)kept, sum = 0;
    stats_select(values + cut, count - cut, kept - 1);
    for (size_t i = cut; i < cut + kept; i++) sum += values[i] * share - lowest * share;
    return lowest + sum;
}

/* Tukey and McLaughlin's error: the spread is that of the sample with its ends pulled in to the kept range. */
double stats_trimmed_mean(const double *values, size_t count, Variance *error) {
    *error = (Variance){NAN, NAN};
    if (count < 2) return stats_mean(values, count);
    g_autofree double *copy = g_memdup2(values, count * sizeof *values);
    size_t cut = count * TRIMMED_PERCENT / 100, kept = count - 2 * cut;
    double lowest = stats_select(copy, count, cut), highest = stats_select(copy + cut, count - cut, kept - 1);
    for (size_t i = 0; i < cut; i++) {
        copy[i] = lowest;
        copy[count - 1 - i] = highest;
    }
    /* Sums start from one of the values, so that equal values have exactly that mean and no error. */
    for (size_t i = 0; i < count; i++) copy[i] -= lowest;
    double pulled_in_mean = stats_mean(copy, count), squares = 0;
    for (size_t i = 0; i < count; i++) squares += (copy[i] - pulled_in_mean) * (copy[i] - pulled_in_mean);
    *error = (Variance){squares / ((double)kept * (double)(kept - 1)), (double)(kept - 1)};
    return lowest + stats_mean(copy + cut, kept);
}

Interval stats_trimmed_interval(const double *values, size_t count, double error_rate) {
    Variance error;
    double mean = stats_trimmed_mean(values, count, &error);
    if (count < 2) return (Interval){mean, INFINITY};
    return (Interval){mean, sqrt(error.value) * student_critical_value(error_rate, error.degrees_of_freedom)};
}
