#include "measure/estimate.h"

#include <math.h>

/* The mean and the typical ratio may differ by this much before the difference matters. */
static const double negligible_gap = 0.005;

/* Lenient, since a false hint costs only more restarts. */
static const double hint_error_rate = 0.05;

/* Below any figure, and yet its square and its ratios are doubles. */
static const double as_good_as_zero = 1e-100;

double estimate_log(double figure) { return log(fmax(figure, as_good_as_zero)); }

static double figure_from_log(double logarithm) { return exp(logarithm) < 2 * as_good_as_zero ? 0 : exp(logarithm); }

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

typedef double Figure(const Timing *timing);

static double typical_ratio(const Timing *timing) { return timing->typical_log_ratio; }
static double mean_ratio(const Timing *timing) { return estimate_log(timing->mean[1]) - estimate_log(timing->mean[0]); }
static double ratio_gap(const Timing *timing) { return mean_ratio(timing) - typical_ratio(timing); }
static double level_of(const double *pair) { return (estimate_log(pair[0]) + estimate_log(pair[1])) / 2; }
static double typical_level(const Timing *timing) { return level_of(timing->typical); }
static double mean_level(const Timing *timing) { return level_of(timing->mean); }

static Interval interval_of(const GArray *restarts, Clock clock, Figure *figure, double error_rate) {
    g_autofree double *values = g_new(double, restarts->len);
    for (guint i = 0; i < restarts->len; i++) values[i] = figure(timing_at(restarts, i, clock));
    return stats_trimmed_interval(values, restarts->len, error_rate);
}

/* Medians shed interrupts, but also a side's own rare slow turns. So the means decide whenever they tell another
 * story, and each of the two gets half of the error rate.
 * Of an uneven benchmark, or while the means hint at a change, only they can say "same". */
PairEstimate estimate_pair(const GArray *restarts, double threshold, double error_rate) {
    Clock clock = estimate_clock(restarts);
    Interval typical = interval_of(restarts, clock, typical_ratio, error_rate / 2);
    Interval mean = interval_of(restarts, clock, mean_ratio, error_rate / 2);
    Interval gap = interval_of(restarts, clock, ratio_gap, error_rate / 2);
    double hint_margin = interval_of(restarts, clock, ratio_gap, hint_error_rate).margin;
    bool disagree = fabs(gap.centre) > fmax(gap.margin, negligible_gap);
    bool uneven = is_uneven(restarts, 0, clock) || is_uneven(restarts, 1, clock);
    bool only_typical_moved = verdict_is_change(verdict_of(ratio_from_logs(typical), threshold)) &&
                              verdict_of(ratio_from_logs(mean), threshold) == VERDICT_INCONCLUSIVE;
    bool in_doubt = uneven || fabs(gap.centre) > fmax(hint_margin, fmax(threshold, negligible_gap));
    Interval ratio = disagree || (in_doubt && !only_typical_moved) ? mean : typical;

    /* Both times come from their common level and their ratio, so that the three figures agree. */
    double level = interval_of(restarts, clock, disagree || uneven ? mean_level : typical_level, error_rate).centre;
    PairEstimate estimate = {ratio_from_logs(ratio), figure_from_log(level - ratio.centre / 2),
                             figure_from_log(level + ratio.centre / 2)};
    if ((estimate.before == 0) != (estimate.after == 0)) {
        double limit = estimate.after == 0 ? 0 : INFINITY;
        estimate.ratio = (Ratio){limit, limit, limit};
    }
    return estimate;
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
