#include "compare/unpaired.h"

#include "stats/student.h"

#include <math.h>

/* Critical values are slow to find, so degrees of freedom are rounded down to a step and each is found once. */
enum { STEPS_PER_DEGREE = 4, MOST_DEGREES = 200, LARGE_SUITE = 50 };

struct Unpaired {
    double error_rate;
    bool is_large;
    double critical_values[2][STEPS_PER_DEGREE * MOST_DEGREES + 1]; /* at the whole rate, and at half of it */
};

Unpaired *unpaired_new(size_t count) {
    Unpaired *unpaired = g_new0(Unpaired, 1);
    unpaired->error_rate = FALSE_ALARM_BUDGET / (double)MAX(count, 1);
    unpaired->is_large = count >= LARGE_SUITE;
    return unpaired;
}

void unpaired_free(Unpaired *unpaired) { g_free(unpaired); }

static double margin_of(Unpaired *unpaired, Variance error, bool half_rate) {
    int step = (int)(STEPS_PER_DEGREE * fmin(fmax(error.degrees_of_freedom, 1), MOST_DEGREES));
    double *critical = &unpaired->critical_values[half_rate][step];
    if (*critical == 0)
        *critical = student_critical_value(unpaired->error_rate / (1 + half_rate), (double)step / STEPS_PER_DEGREE);
    return *critical * sqrt(error.value);
}

/* The suite may make a spread better known, or larger, but never smaller than its own samples show. */
static Variance relative_error(Level level, Variance prior) {
    Variance own = level_variance(level), pooled = variance_pool(own, prior);
    return (Variance){fmax(own.value, pooled.value) / level.count, pooled.degrees_of_freedom};
}

/* With like numbers of samples, Student's degrees of freedom hold up under unequal spreads. Welch's fewer guard better
 * against a disturbed run, which only a small suite can afford. */
static Variance error_of_ratio(const Unpaired *unpaired, Level before, Level after, Variance prior) {
    Variance a = relative_error(before, prior), b = relative_error(after, prior), sum = variance_sum(a, b);
    if (unpaired->is_large && fmax(before.count, after.count) <= 1.25 * fmin(before.count, after.count))
        sum.degrees_of_freedom = a.degrees_of_freedom + b.degrees_of_freedom;
    return sum;
}

/* Five samples say so little of their own spread that, in a large suite, Student's interval would hide 10%.
 * A steady benchmark among noisy ones is better off alone, so each way gets half of the error rate. */
static double sampling_margin(Unpaired *unpaired, Level before, Level after, Variance prior) {
    Variance alone = error_of_ratio(unpaired, before, after, (Variance){0, 0});
    if (prior.degrees_of_freedom == 0) return margin_of(unpaired, alone, false);
    Variance helped = error_of_ratio(unpaired, before, after, prior);
    return fmin(margin_of(unpaired, alone, true), margin_of(unpaired, helped, true));
}

double ratio_of_values(double before, double after) {
    if (before > 0) return after / before;
    return after == before ? 1 : 1 + (after - before) / fabs(before);
}

static Variance absolute_error(Level level) {
    return (Variance){level.deviation * level.deviation / level.count, level.degrees_of_freedom};
}

/* Zero and below have no log. */
static Ratio ratio_by_difference(Unpaired *unpaired, Level before, Level after) {
    double margin = margin_of(unpaired, variance_sum(absolute_error(before), absolute_error(after)), false);
    margin = fmax(margin, LEAST_DRIFT * fabs(before.value));
    return (Ratio){ratio_of_values(before.value, after.value), ratio_of_values(before.value, after.value - margin),
                   ratio_of_values(before.value, after.value + margin)};
}

/* Drift is allowed only as far as the difference that it would explain, or no two runs could ever be the same. */
Ratio unpaired_ratio(Unpaired *unpaired, Level before, Level after, Variance prior) {
    static const double rounding = 1e-9;
    if (before.value <= 0 || after.value <= 0) return ratio_by_difference(unpaired, before, after);
    double ratio = after.value / before.value, difference = fabs(log(ratio)) + rounding;
    double spread = sqrt((level_variance(before).value + level_variance(after).value) / 2);
    double drift = CLAMP(difference, LEAST_DRIFT, USUAL_DRIFT);
    double margin = fmax(hypot(sampling_margin(unpaired, before, after, prior), drift),
                         fmin(difference, fmin(DRIFT_IN_SPREADS * spread, MOST_DRIFT)));
    return (Ratio){ratio, ratio * exp(-margin), ratio * exp(margin)};
}
