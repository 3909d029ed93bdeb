#include "measure/estimate.h"

#include <math.h>

/* The mean and the typical ratio may differ by this much before the difference matters. */
static const double negligible_gap = 0.005;

static const Timing *timing_at(const GArray *restarts, guint index, Clock clock) {
    return &g_array_index(restarts, Restart, index).by_clock[clock];
}

Clock estimate_clock(const GArray *restarts) {
    guint supplied = 0, blocked = 0, threaded = 0;
    for (guint i = 0; i < restarts->len; i++) {
        const Restart *restart = &g_array_index(restarts, Restart, i);
        supplied += restart->callers_clock;
        blocked += restart->habits.blocks;
        threaded += restart->habits.uses_threads;
    }
    if (supplied == restarts->len) return TIME_BY_CALLER;
    /* The kernel makes any program wait now and then; a benchmark that blocks does so restart after restart. */
    return threaded || blocked > MAX(1, restarts->len / 10) ? TIME_BY_WALL : TIME_BY_CPU;
}

static bool is_uneven(const GArray *restarts, size_t side, Clock clock) {
    g_autofree double *unevenness = g_new(double, restarts->len);
    for (guint i = 0; i < restarts->len; i++)
        unevenness[i] = timing_at(restarts, i, clock)->mean[side] / timing_at(restarts, i, clock)->typical[side];
    return stats_median(unevenness, restarts->len) > UNEVEN;
}

/* Medians shed interrupts, but also a side's own rare slow turns. So the means decide whenever they tell another
 * story, and each of the two gets half of the error rate. */
PairEstimate estimate_pair(const GArray *restarts, double error_rate) {
    Clock clock = estimate_clock(restarts);
    guint count = restarts->len;
    g_autofree double *values = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        const Timing *timing = timing_at(restarts, i, clock);
        values[i] = log(timing->mean[1] / timing->mean[0]) - timing->typical_log_ratio;
    }
    Interval gap = stats_trimmed_interval(values, count, error_rate / 2);
    bool by_means = fabs(gap.centre) > fmax(gap.margin, negligible_gap) || is_uneven(restarts, 0, clock) ||
                    is_uneven(restarts, 1, clock);

    g_autofree double *log_levels = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        const Timing *timing = timing_at(restarts, i, clock);
        const double *times = by_means ? timing->mean : timing->typical;
        values[i] = by_means ? log(times[1] / times[0]) : timing->typical_log_ratio;
        log_levels[i] = log(times[0] * times[1]) / 2;
    }
    /* Both times come from their common level and their ratio, so that the three figures agree. */
    Interval log_ratio = stats_trimmed_interval(values, count, error_rate / 2);
    double log_level = stats_median(log_levels, count);
    return (PairEstimate){log_ratio, exp(log_level - log_ratio.centre / 2), exp(log_level + log_ratio.centre / 2)};
}

GArray *estimate_samples(const GArray *restarts, Clock clock) {
    bool by_means = is_uneven(restarts, 0, estimate_clock(restarts));
    GArray *samples = g_array_sized_new(FALSE, FALSE, sizeof(double), restarts->len);
    for (guint i = 0; i < restarts->len; i++) {
        const Timing *timing = timing_at(restarts, i, clock);
        g_array_append_vals(samples, by_means ? timing->mean : timing->typical, 1);
    }
    return samples;
}
