#include "compare/level.h"

#include <math.h>
#include <string.h>

/* A harness that states a spread but no count took at least about this many samples. */
enum { ASSUMED_COUNT = 10 };

static const double margin_in_errors = 1.96;

static Level level_of_summary(const Result *result) {
    double value = isfinite(result->mean) ? result->mean : result->median;
    double error = result->noise * fabs(value) / margin_in_errors, deviation = result->deviation;
    double count = result->count;
    if (!isfinite(count)) count = deviation > 0 && error > 0 ? fmax(pow(deviation / error, 2), 2) : ASSUMED_COUNT;
    if (!isfinite(deviation)) deviation = error * sqrt(count);
    if (!(isfinite(deviation) && deviation >= 0 && count >= 2)) return (Level){value, BASIS_NONE, NAN, NAN, NAN};
    return (Level){value, BASIS_SUMMARY, deviation, count, count - 1};
}

Level level_of_result(const Result *result) {
    if (result->samples->len < 2) return level_of_summary(result);
    Variance error;
    double count = result->samples->len;
    double value = stats_trimmed_mean((const double *)result->samples->data, result->samples->len, &error);
    return (Level){value, result->sample_kind == SAMPLE_RESTART ? BASIS_RESTARTS : BASIS_BATCHES,
                   sqrt(error.value * count), count, error.degrees_of_freedom};
}

Level level_as_stated(const Result *result) {
    Level stated = level_of_summary(result);
    return isfinite(result->deviation) && stated.basis != BASIS_NONE ? stated : level_of_result(result);
}

Variance level_variance(Level level) {
    return (Variance){pow(level.deviation / level.value, 2), level.degrees_of_freedom};
}

bool result_is_clocked(const Result *result) {
    return g_str_equal(result->unit, "ns") || g_str_has_suffix(result->unit, "/s") ||
           strstr(result->metric, "per_second");
}
