#include "measure/estimate.h"
#include "measure/measure.h"
#include "measure/schedule.h"
#include "measure/tally.h"

#include <math.h>

/* Results give what a user waits for, never CPU time in its place. */
static Clock clock_of_results(const Subject *subject) {
    return estimate_clock(subject->restarts) == TIME_BY_CALLER ? TIME_BY_CALLER : TIME_BY_WALL;
}

static double noise_of(const GArray *samples) {
    Interval interval = stats_trimmed_interval(&g_array_index(samples, double, 0), samples->len, 0.05);
    return interval.margin == 0 ? 0 : interval.margin / interval.centre;
}

static bool is_steady(const Subject *subject, const Suite *suite, const Plan *plan) {
    (void)suite;
    g_autoptr(GArray) samples = estimate_samples(subject->restarts, clock_of_results(subject));
    return noise_of(samples) <= plan->noise;
}

static Result *add_result(ResultSet *set, const Subject *subject, const char *metric, Clock clock) {
    g_autoptr(GArray) samples = estimate_samples(subject->restarts, clock);
    Result *result = subject_add_result(subject, metric, set);
    g_array_append_vals(result->samples, samples->data, samples->len);
    result->sample_kind = SAMPLE_RESTART;
    result_summarise(result);
    result->noise = noise_of(samples);
    result->clock = clock;
    return result;
}

static void add_results(ResultSet *set, const Subject *subject, const Plan *plan) {
    Result *time = add_result(set, subject, subject->metric, clock_of_results(subject));
    const protocol_finished *work = &subject->work;
    if (work->items > 0) time->items_per_second = 1e9 * work->items / time->median;
    if (work->bytes > 0) time->bytes_per_second = 1e9 * work->bytes / time->median;
    if (work->copy_per_second > 0) time->copy_share = time->bytes_per_second / work->copy_per_second;
    suite_note_doubts(plan, subject, time->median, &set->notes);
    const Restart *first = &g_array_index(subject->restarts, Restart, 0);
    if (!isnan(first->by_clock[TIME_BY_CPU].typical[0])) add_result(set, subject, METRIC_CPU_TIME, TIME_BY_CPU);
    g_autoptr(GPtrArray) counters = tally_subjects(subject, plan, &set->notes);
    for (guint i = 0; i < counters->len; i++)
        add_result(set, counters->pdata[i], ((const Subject *)counters->pdata[i])->metric, TIME_BY_CALLER);
}

ResultSet *measure_side(const Plan *plan, GError **error) {
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(Suite) suite = suite_list(plan, error);
    if (!suite || !schedule_run(suite, plan, is_steady, error)) return NULL;

    ResultSet *set = result_set_new();
    set->context = context_copy(&suite->contexts[0]);
    for (guint i = 0; i < suite->subjects->len; i++)
        if (suite_note_outcome(suite->subjects->pdata[i], &set->notes))
            add_results(set, suite->subjects->pdata[i], plan);
    set->notes.seconds = g_timer_elapsed(timer, NULL);
    suite_note_shard(suite, plan, &set->notes);
    return set;
}
