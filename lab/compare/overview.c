#include "compare/overview.h"

#include "base/order.h"
#include "compare/explain.h"
#include "compare/factor.h"

#include <math.h>
#include <string.h>

static const Change *first_of(gconstpointer place) { return (*(GPtrArray *const *)place)->pdata[0]; }

static int time_then_largest_first(gconstpointer left, gconstpointer right) {
    int time = g_str_equal(first_of(right)->metric, METRIC_TIME) - g_str_equal(first_of(left)->metric, METRIC_TIME);
    guint a = (*(GPtrArray *const *)left)->len, b = (*(GPtrArray *const *)right)->len;
    return time ? time : ORDER(b, a);
}

/* The judged changes whose ratios can be averaged, in an array for each metric and direction. */
static GPtrArray *members_by_metric(const Comparison *comparison) {
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) lower = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) higher = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < comparison->changes->len; i++) {
        Change *change = comparison->changes->pdata[i];
        if (change->role != ROLE_JUDGED || !isfinite(log(change->ratio.estimate))) continue;
        GHashTable *by_metric = change->direction == BETTER_LOWER ? lower : higher;
        GPtrArray *members = g_hash_table_lookup(by_metric, change->metric);
        if (!members) {
            g_ptr_array_add(all, members = g_ptr_array_new());
            g_hash_table_insert(by_metric, (gpointer)change->metric, members);
        }
        g_ptr_array_add(members, change);
    }
    g_ptr_array_sort(all, time_then_largest_first);
    return all;
}

/* Case does not matter, nor does a tag such as nvbench's {ct}. */
static bool is_like(const char *axis, const char *word) {
    size_t length = strcspn(axis, "{");
    return length == strcspn(word, "{") && g_ascii_strncasecmp(axis, word, length) == 0;
}

static const char *find_axis(const GPtrArray *factors, const char *word, GError **error) {
    enum { MOST_LISTED = 40 };
    const char *found = NULL;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < factors->len; i++) {
        const char *axis = ((Factor *)factors->pdata[i])->axes.texts[0];
        if (g_str_equal(axis, word) || (!found && is_like(axis, word))) found = axis;
        if (i <= MOST_LISTED) g_string_append_printf(names, "%s%s", i ? ", " : "", i < MOST_LISTED ? axis : "…");
    }
    if (!found) lab_fail(error, "--by %s: there is no such axis; the axes are %s", word, names->str);
    return found;
}

static bool find_axes(const GPtrArray *members, char *const *words, GPtrArray *axes, GError **error) {
    if (!words || members->len == 0) return true;
    g_autoptr(GPtrArray) factors = factors_of(members);
    for (; *words; words++) {
        const char *axis = find_axis(factors, *words, error);
        if (!axis) return false;
        if (!g_ptr_array_find(axes, axis, NULL)) g_ptr_array_add(axes, (gpointer)axis);
    }
    return true;
}

static void add_explaining_axes(GPtrArray *axes, const GPtrArray *explanation) {
    for (guint i = 0; i < explanation->len; i++) {
        const GPtrArray *conditions = ((Group *)explanation->pdata[i])->conditions;
        const Condition *latest = conditions->pdata[conditions->len - 1];
        for (size_t k = 0; k < 2 && latest->axes.texts[k]; k++) g_ptr_array_add(axes, (gpointer)latest->axes.texts[k]);
    }
}

Overview *overview_of(const Comparison *comparison, char *const *by, GError **error) {
    g_autoptr(GPtrArray) by_metric = members_by_metric(comparison);
    g_autoptr(GPtrArray) members = by_metric->len ? g_ptr_array_ref(by_metric->pdata[0]) : g_ptr_array_new();
    g_autoptr(GPtrArray) axes = g_ptr_array_new();
    if (!find_axes(members, by, axes, error)) return NULL;

    Overview *overview = g_new0(Overview, 1);
    overview->means = g_array_new(FALSE, FALSE, sizeof(Mean));
    for (guint i = 0; i < by_metric->len; i++) {
        const Change *first = first_of(&by_metric->pdata[i]);
        Mean mean = {first->metric, first->direction, effect_of(by_metric->pdata[i], comparison->threshold)};
        g_array_append_val(overview->means, mean);
    }
    overview->explanation = explain(members, comparison->threshold);
    if (axes->len) overview->groups = groups_by(members, axes, comparison->threshold);
    add_explaining_axes(axes, overview->explanation);
    overview->heat_map = heat_map_new(members, axes, comparison->threshold);
    return overview;
}

void overview_free(Overview *overview) {
    g_array_unref(overview->means);
    g_ptr_array_unref(overview->explanation);
    g_clear_pointer(&overview->groups, g_ptr_array_unref);
    g_clear_pointer(&overview->heat_map, heat_map_free);
    g_free(overview);
}
