/* The rule of the .NET performance lab's reports, as far as they state it. docs/detection.md says what is ours. */
#include "base/text.h"
#include "stats/steps/rules.h"
#include "stats/student.h"
#include "stats/summary.h"

#include <math.h>

enum { CHECK_BUILDS = 3, WINDOW = 20, MOST_BEFORE = 299, MOST_AFTER = 40, RANGE = 2 };

static const double THRESHOLD = 0.05;
static const double TOO_SMALL = 1e-3; /* the base, as a share of the value compared with it */

static double threshold_of(double least_change) { return isnan(least_change) ? THRESHOLD : least_change; }

static Moments moments_of(const double *values, int count) {
    double mean = stats_mean(values, count), squares = 0;
    for (int i = 0; i < count; i++) squares += (values[i] - mean) * (values[i] - mean);
    return (Moments){mean, count > 1 ? squares / (count - 1) : 0, count};
}

DotnetTest dotnet_test(Moments before, Moments after) {
    return (DotnetTest){(before.mean - after.mean) /
                            sqrt(before.variance / before.count + after.variance / after.count),
                        student_critical_value(0.05, before.count + after.count - 2)};
}

/* One build that may be the first of a new level. */
typedef struct {
    const double *values;
    int begin, index, end;
    double threshold;
} Suspect;

/* From `base` to `value` as a share, positive when it goes the way that the suspect build went. */
static double change_of(const Suspect *suspect, double base, double value) {
    double change = (value - base) / fabs(base);
    return suspect->values[suspect->index] > suspect->values[suspect->index - 1] ? change : -change;
}

static double base_change(const Suspect *suspect, int later) {
    return change_of(suspect, suspect->values[suspect->index - 1], suspect->values[suspect->index + later]);
}

static bool base_passes(const Suspect *suspect) {
    const double *value = suspect->values + suspect->index;
    return fabs(value[-1]) > TOO_SMALL * fabs(*value) && base_change(suspect, 0) > suspect->threshold;
}

static double least_check_change(const Suspect *suspect) {
    double least = INFINITY;
    for (int later = 1; later <= CHECK_BUILDS && suspect->index + later < suspect->end; later++)
        least = lesser(least, base_change(suspect, later));
    return least;
}

static int window_length(const Suspect *suspect) { return MIN(WINDOW, suspect->index - suspect->begin); }

static double window_change(const Suspect *suspect) {
    const double *value = suspect->values + suspect->index;
    return change_of(suspect, stats_mean(value - window_length(suspect), window_length(suspect)), *value);
}

static bool stands_out(const Suspect *suspect) {
    return base_passes(suspect) && least_check_change(suspect) > suspect->threshold &&
           window_change(suspect) > suspect->threshold;
}

/* How far from the suspect least squares would cut the builds around it in two. */
static int change_point_distance(const Suspect *suspect) {
    int first = MAX(suspect->begin, suspect->index - MOST_AFTER),
        count = MIN(suspect->end, suspect->index + MOST_AFTER) - first;
    double mean = stats_mean(suspect->values + first, count), sum = 0, best = 0;
    int cut = 0;
    for (int left = 1; left < count; left++) {
        sum += suspect->values[first + left - 1] - mean;
        double gain = fabs(sum) / sqrt(left * (count - left));
        cut = gain > best ? left : cut;
        best = greater(gain, best);
    }
    return ABS(first + cut - suspect->index);
}

static Moments moments_before(const Suspect *suspect) {
    int count = MIN(MOST_BEFORE, suspect->index - suspect->begin);
    return moments_of(suspect->values + suspect->index - count, count);
}

static Moments moments_after(const Suspect *suspect) {
    return moments_of(suspect->values + suspect->index, MIN(MOST_AFTER, suspect->end - suspect->index));
}

static bool means_differ(const Suspect *suspect, Moments before, Moments after) {
    if (!(change_of(suspect, before.mean, after.mean) > suspect->threshold)) return false;
    DotnetTest test = dotnet_test(before, after);
    return fabs(test.t) > test.critical;
}

/* The new level is taken to last until the next build that stands out from it. */
static int level_end(const Suspect *suspect, int count) {
    Suspect next = {suspect->values, suspect->index, suspect->index + FEWEST_POINTS, count, suspect->threshold};
    for (; next.index + CHECK_BUILDS < count && next.index < suspect->index + MOST_AFTER; next.index++)
        if (stands_out(&next)) return next.index;
    return MIN(count, suspect->index + MOST_AFTER);
}

void dotnet_find(const Trace *trace, double least_change, GArray *steps) {
    int begin = 0;
    for (int index = FEWEST_POINTS; index + CHECK_BUILDS < trace->count; index++) {
        Suspect suspect = {trace->values, begin, index, trace->count, threshold_of(least_change)};
        if (!stands_out(&suspect)) continue;
        suspect.end = level_end(&suspect, trace->count);
        if (change_point_distance(&suspect) > RANGE) continue;
        Moments before = moments_before(&suspect), after = moments_after(&suspect);
        if (!means_differ(&suspect, before, after)) continue;
        if (steps->len > 0) {
            Step *last = &g_array_index(steps, Step, steps->len - 1);
            last->end = MIN(last->end, (guint)index);
            last->latest = MIN(last->latest, last->end - 1);
        }
        Step step = {.index = index, .begin = begin, .end = suspect.end, .before = before.mean, .after = after.mean};
        edge_describe(trace, &step);
        g_array_append_val(steps, step);
        begin = index;
        index += CHECK_BUILDS;
    }
}

void dotnet_explain(const double *values, const Step *step, double least_change, GArray *checks) {
    Suspect suspect = {values, (int)step->begin, (int)step->index, (int)step->end, threshold_of(least_change)};
    const char *way = values[step->index] > values[step->index - 1] ? "above" : "below";
    double needed = 100 * suspect.threshold, check = 100 * least_check_change(&suspect),
           window = 100 * window_change(&suspect);
    checks_add(checks, "base", base_passes(&suspect),
               "The build is %.1f%% %s the one before it, whose value is not too small; over %g%% is needed.",
               100 * base_change(&suspect, 0), way, needed);
    checks_add(checks, "later builds", check > needed,
               "The next %d builds are each at least %.1f%% %s that base; over %g%% is needed.", CHECK_BUILDS, check,
               way, needed);
    checks_add(checks, "window", window > needed,
               "The build is %.1f%% %s the mean of the %d before it; over %g%% is needed.", window, way,
               window_length(&suspect), needed);
    int distance = change_point_distance(&suspect);
    checks_add(checks, "change point", distance <= RANGE,
               "Least squares puts the change %d build%s from this one; up to %d is in range.", distance,
               text_plural(distance), RANGE);
    Moments before = moments_before(&suspect), after = moments_after(&suspect);
    DotnetTest test = dotnet_test(before, after);
    checks_add(
        checks, "t-test", means_differ(&suspect, before, after),
        "T = (%.6g - %.6g) / sqrt(%.6g / %g + %.6g / %g) = %.2f, against Student's %.4f at 0.975 with %g degrees "
        "of freedom. The means differ by %.1f%%; over %g%% is needed.",
        before.mean, after.mean, before.variance, before.count, after.variance, after.count, test.t, test.critical,
        before.count + after.count - 2, 100 * change_of(&suspect, before.mean, after.mean), needed);
    checks_add_edge(checks, step);
}
