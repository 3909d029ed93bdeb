#include "compare/comparison.h"

static void change_free(gpointer data) {
    Change *change = data;
    g_free(change->name);
    g_array_unref(change->axes);
    g_free(change->output_detail);
    g_free(change);
}

Comparison *comparison_new(double threshold) {
    Comparison *comparison = g_new0(Comparison, 1);
    comparison->changes = g_ptr_array_new_with_free_func(change_free);
    comparison->added = g_ptr_array_new_with_free_func(g_free);
    comparison->removed = g_ptr_array_new_with_free_func(g_free);
    comparison->notes = notes_new();
    comparison->threshold = threshold;
    return comparison;
}

void comparison_free(Comparison *comparison) {
    context_clear(&comparison->before);
    context_clear(&comparison->after);
    g_ptr_array_unref(comparison->changes);
    g_ptr_array_unref(comparison->added);
    g_ptr_array_unref(comparison->removed);
    notes_clear(&comparison->notes);
    g_free(comparison);
}

Change *comparison_add_of(Comparison *comparison, const Result *result, Ratio ratio) {
    Change *change = g_new(Change, 1);
    *change = (Change){.name = g_strdup(result->name),
                       .metric = g_intern_string(result->metric),
                       .unit = g_intern_string(result->unit),
                       .family = result->family,
                       .axes = g_array_ref(result->axes),
                       .direction = result->direction,
                       .ratio = ratio,
                       .verdict = verdict_towards(result->direction, verdict_of(ratio, comparison->threshold)),
                       .clock = result->clock,
                       .output = OUTPUT_UNCHECKED};
    g_ptr_array_add(comparison->changes, change);
    return change;
}

Change *comparison_add(Comparison *comparison, const char *name, Ratio ratio) {
    g_autoptr(ResultSet) set = result_set_new();
    return comparison_add_of(comparison, result_set_add(set, name, METRIC_TIME, "ns"), ratio);
}

size_t comparison_count_verdict(const Comparison *comparison, Verdict verdict) {
    size_t count = 0;
    for (guint i = 0; i < comparison->changes->len; i++)
        count += ((const Change *)comparison->changes->pdata[i])->verdict == verdict;
    return count;
}

size_t comparison_count_output(const Comparison *comparison, OutputMatch match) {
    size_t count = 0;
    for (guint i = 0; i < comparison->changes->len; i++)
        count += ((const Change *)comparison->changes->pdata[i])->output == match;
    return count;
}
