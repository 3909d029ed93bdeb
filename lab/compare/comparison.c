#include "compare/comparison.h"

#include "base/order.h"

#include <math.h>

const char *basis_name(Basis basis) {
    static const char *const names[BASIS_COUNT] = {"pairs", "restarts", "batches", "summary", "exact", "none"};
    return names[basis];
}

const char *role_name(Role role) {
    static const char *const names[ROLE_COUNT] = {"judged", "echo", "neutral"};
    return names[role];
}

const char *rule_name(Rule rule) {
    static const char *const names[RULE_COUNT] = {"interval", "noise"};
    return names[rule];
}

static void change_free(gpointer data) {
    Change *change = data;
    g_free(change->name);
    g_array_unref(change->axes);
    g_clear_pointer(&change->before_samples, g_array_unref);
    g_clear_pointer(&change->after_samples, g_array_unref);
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

void change_set_verdict(Change *change, Verdict verdict) {
    change->moved = verdict_is_change(verdict);
    change->verdict = verdict_towards(change->direction, verdict);
}

Change *comparison_add_of(Comparison *comparison, const Result *result, Ratio ratio) {
    Change *change = g_new(Change, 1);
    *change = (Change){.name = g_strdup(result->name),
                       .metric = result_intern(result->metric),
                       .unit = result_intern(result->unit),
                       .family = result->family,
                       .axes = g_array_ref(result->axes),
                       .direction = result->direction,
                       .ratio = ratio,
                       .role = result->direction == BETTER_UNKNOWN ? ROLE_NEUTRAL : ROLE_JUDGED,
                       .clock = result->clock,
                       .output = OUTPUT_UNCHECKED};
    change_set_verdict(change, verdict_of(ratio, comparison->threshold));
    g_ptr_array_add(comparison->changes, change);
    return change;
}

/* From "family/axis=value/axis=value". A value may hold a slash. */
static void read_axes(Result *result) {
    g_auto(GStrv) parts = g_regex_split_simple("/([^/=]+)=", result->name, G_REGEX_RAW, 0);
    if (!parts[0]) return;
    result->family = result_intern(parts[0]);
    for (char **part = parts + 1; part[0]; part += part[1] ? 2 : 1) {
        Axis axis = {result_intern(part[0]), result_intern(part[1] ? part[1] : "")};
        g_array_append_val(result->axes, axis);
    }
}

Change *comparison_add(Comparison *comparison, const char *name, Ratio ratio) {
    g_autoptr(ResultSet) set = result_set_new();
    Result *result = result_set_add(set, name, METRIC_TIME, "ns");
    read_axes(result);
    return comparison_add_of(comparison, result, ratio);
}

const Change *comparison_find(const Comparison *comparison, const char *name, const char *metric) {
    guint at;
    bool found =
        g_ptr_array_find_with_equal_func(comparison->changes, (const char *[]){name, metric}, result_equal, &at);
    return found ? comparison->changes->pdata[at] : NULL;
}

size_t comparison_count_verdict(const Comparison *comparison, Verdict verdict) {
    size_t count = 0;
    for (guint i = 0; i < comparison->changes->len; i++) {
        const Change *change = comparison->changes->pdata[i];
        count += change->role == ROLE_JUDGED && change->verdict == verdict;
    }
    return count;
}

size_t comparison_count_output(const Comparison *comparison, OutputMatch match) {
    size_t count = 0;
    for (guint i = 0; i < comparison->changes->len; i++)
        count += ((const Change *)comparison->changes->pdata[i])->output == match;
    return count;
}

bool comparison_is_incomplete(const Comparison *comparison) {
    return comparison->changes->len == 0 || comparison->notes.failed->len > comparison->old_failures;
}

bool comparison_has_finding(const Comparison *comparison, bool strict) {
    return comparison_count_verdict(comparison, VERDICT_SLOWER) ||
           comparison_count_output(comparison, OUTPUT_DIFFERENT) ||
           (strict && comparison_count_verdict(comparison, VERDICT_INCONCLUSIVE));
}

int changes_worst_first(gconstpointer left, gconstpointer right) {
    const Change *a = *(Change *const *)left, *b = *(Change *const *)right;
    if (a->verdict != b->verdict) return (int)a->verdict - (int)b->verdict;
    double size_a = fabs(log(a->ratio.estimate)), size_b = fabs(log(b->ratio.estimate));
    return ORDER(size_b, size_a);
}
