#include "compare/echo.h"
#include "measure/estimate.h"
#include "measure/measure.h"
#include "measure/schedule.h"
#include "measure/tally.h"

static PairEstimate estimate(const Subject *subject, const Suite *suite, double threshold) {
    double error_rate = FALSE_ALARM_BUDGET * subject->error_share / suite->size_of_all_shards;
    return estimate_pair(subject->restarts, threshold, error_rate);
}

static bool has_verdict(const Subject *subject, const Suite *suite, const Plan *plan) {
    return verdict_of(estimate(subject, suite, plan->threshold).ratio, plan->threshold) != VERDICT_INCONCLUSIVE;
}

static GArray *samples_of_side(const GArray *restarts, Clock clock, size_t side) {
    GArray *samples = g_array_sized_new(FALSE, FALSE, sizeof(double), restarts->len);
    for (guint i = 0; i < restarts->len; i++)
        g_array_append_val(samples, g_array_index(restarts, Restart, i).by_clock[clock].typical[side]);
    return samples;
}

static void add_change(Comparison *comparison, const Subject *subject, const Suite *suite, const Plan *plan) {
    PairEstimate figures = estimate(subject, suite, comparison->threshold);
    g_autoptr(ResultSet) set = result_set_new();
    Change *change = comparison_add_of(comparison, subject_add_result(subject, subject->metric, set), figures.ratio);
    change->before = figures.before;
    change->after = figures.after;
    change->clock = estimate_clock(subject->restarts);
    change->samples = subject->restarts->len;
    change->before_samples = samples_of_side(subject->restarts, change->clock, 0);
    change->after_samples = samples_of_side(subject->restarts, change->clock, 1);
    if (subject->is_exact) {
        change->basis = BASIS_EXACT;
        change->before = g_array_index(change->before_samples, double, 0);
        change->after = g_array_index(change->after_samples, double, 0);
    }
    change->output = subject->output;
    change->output_detail = g_strdup(subject->output_detail);
    suite_note_doubts(plan, subject, MIN(figures.before, figures.after), &comparison->notes);
    if (change->output == OUTPUT_UNCHECKED && change->output_detail)
        notes_warn(&comparison->notes, "%s: output is unchecked, as %s", change->name, change->output_detail);
}

static void add_changes(Comparison *comparison, const Subject *subject, const Suite *suite, const Plan *plan) {
    add_change(comparison, subject, suite, plan);
    g_autoptr(GPtrArray) counters = tally_subjects(subject, plan, &comparison->notes);
    for (guint i = 0; i < counters->len; i++) add_change(comparison, counters->pdata[i], suite, plan);
}

static void warn_if_identical(Comparison *comparison, const Suite *suite) {
    /* With different variables, one binary on both sides is what the user meant. */
    const char *variables_a = comparison->before.facts[FACT_ENVIRONMENT];
    if (suite->identical_binaries && g_strcmp0(variables_a, comparison->after.facts[FACT_ENVIRONMENT]) == 0)
        notes_warn(&comparison->notes, "the two binaries are identical, so no change in the code is being measured");
}

static gpointer copy_name(gconstpointer name, gpointer unused) {
    (void)unused;
    return g_strdup(name);
}

Comparison *measure_pair(const Plan *plan, GError **error) {
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(Suite) suite = suite_list(plan, error);
    if (!suite || !schedule_run(suite, plan, has_verdict, error)) return NULL;

    Comparison *comparison = comparison_new(plan->threshold);
    comparison->before = context_copy(&suite->contexts[0]);
    comparison->after = context_copy(&suite->contexts[1]);
    g_ptr_array_extend(comparison->removed, suite->only_on[0], copy_name, NULL);
    g_ptr_array_extend(comparison->added, suite->only_on[1], copy_name, NULL);
    if (!plan->sides_may_be_alike) warn_if_identical(comparison, suite);
    for (guint i = 0; i < suite->subjects->len; i++)
        if (suite_note_outcome(suite->subjects->pdata[i], &comparison->notes))
            add_changes(comparison, suite->subjects->pdata[i], suite, plan);
    comparison_mark_echoes(comparison);
    comparison->notes.seconds = g_timer_elapsed(timer, NULL);
    suite_note_shard(suite, plan, &comparison->notes);
    return comparison;
}
