#include "compare/group.h"

#include "compare/unpaired.h"
#include "stats/student.h"

#include <math.h>

enum { FEWEST_FOR_SCATTER = 5 };

static double shared_drift(Basis basis) {
    if (basis == BASIS_PAIRS || basis == BASIS_EXACT) return 0;
    return basis == BASIS_NONE ? MOST_DRIFT : SHARED_DRIFT;
}

/* The members' scatter is their noise and their true differences together, so it bounds the noise too. */
static double margin_by_scatter(Tally logs) {
    if (logs.count < FEWEST_FOR_SCATTER) return NAN;
    double variance = fmax(logs.squares - logs.sum * logs.sum / logs.count, 0) / (logs.count - 1);
    return sqrt(variance / logs.count) * student_critical_value(FALSE_ALARM_BUDGET, fmin(logs.count - 1, 200));
}

Effect effect_of(const GPtrArray *members, double threshold) {
    Effect effect = {.count = members->len};
    double squared_margins = 0, drift = 0;
    for (guint i = 0; i < members->len; i++) {
        const Change *change = members->pdata[i];
        effect.verdicts[change->verdict]++;
        squared_margins += pow(log(change->ratio.high / change->ratio.estimate), 2);
        drift += shared_drift(change->basis);
    }
    Tally logs = tally_of(members);
    double margin = fmin(sqrt(squared_margins) / logs.count, margin_by_scatter(logs));
    if (margin < drift / logs.count) margin = drift / logs.count;
    effect.ratio = ratio_from_logs((Interval){logs.sum / logs.count, margin});
    effect.verdict = verdict_towards(((Change *)members->pdata[0])->direction, verdict_of(effect.ratio, threshold));
    return effect;
}

static void condition_clear(gpointer data) {
    Condition *condition = data;
    g_free(condition->label);
    g_ptr_array_unref(condition->values);
}

static void condition_release(gpointer condition) { g_rc_box_release_full(condition, condition_clear); }

Group *group_new(const GPtrArray *members, double threshold, guint depth) {
    Group *group = g_new(Group, 1);
    *group = (Group){g_ptr_array_new_with_free_func(condition_release), depth, effect_of(members, threshold)};
    return group;
}

void group_free(Group *group) {
    g_ptr_array_unref(group->conditions);
    g_free(group);
}

Condition *group_add_condition(Group *group, Texts axes, char *label) {
    Condition *condition = g_rc_box_new(Condition);
    *condition = (Condition){axes, label, g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(group->conditions, condition);
    return condition;
}

void group_inherit(Group *group, const Group *parent, Texts except) {
    for (guint i = 0; i < parent->conditions->len; i++) {
        Condition *condition = parent->conditions->pdata[i];
        if (!texts_equal(&condition->axes, &except)) g_ptr_array_add(group->conditions, g_rc_box_acquire(condition));
    }
}

char *group_name(const Group *group) {
    GString *name = g_string_new(NULL);
    for (guint i = 0; i < group->conditions->len; i++)
        g_string_append_printf(name, "%s%s", i ? " & " : "", ((Condition *)group->conditions->pdata[i])->label);
    return g_string_free(name, FALSE);
}

static Group *group_of_equals(const GPtrArray *members, const GPtrArray *axes, double threshold) {
    Group *group = group_new(members, threshold, 0);
    for (guint i = 0; i < axes->len; i++) {
        const char *axis = axes->pdata[i], *value = change_value_on(members->pdata[0], axis);
        char *label = value ? g_strconcat(axis, "=", value, NULL) : g_strconcat("no ", axis, NULL);
        g_ptr_array_add(group_add_condition(group, (Texts){{axis}}, label)->values, g_strdup(value));
    }
    return group;
}

static void add_groups(GPtrArray *groups, const GPtrArray *members, const GPtrArray *axes, guint next,
                       double threshold) {
    if (next == axes->len) {
        g_ptr_array_add(groups, group_of_equals(members, axes, threshold));
        return;
    }
    g_autoptr(Factor) factor = factor_of(members, axes->pdata[next], NULL);
    guint lacking = factor->values->len;
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i <= lacking; i++) g_ptr_array_add(parts, g_ptr_array_new());
    for (guint i = 0; i < members->len; i++) {
        int class = factor_class_of(factor, members->pdata[i]);
        g_ptr_array_add(parts->pdata[class < 0 ? lacking : (guint) class], members->pdata[i]);
    }
    for (guint i = 0; i <= lacking; i++)
        if (((GPtrArray *)parts->pdata[i])->len) add_groups(groups, parts->pdata[i], axes, next + 1, threshold);
}

GPtrArray *groups_by(const GPtrArray *members, const GPtrArray *axes, double threshold) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)group_free);
    if (members->len) add_groups(groups, members, axes, 0, threshold);
    return groups;
}
