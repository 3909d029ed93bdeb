#include "compare/explain.h"

#include "base/order.h"

#include <math.h>

enum { MOST_DEPTH = 3, MOST_CROSSED_AXES = 6, MOST_LISTED_VALUES = 4 };

typedef struct {
    const GPtrArray *members;
    const Group *group;
    Split split; /* the best so far, with its factor and classes */
    Factor *factor;
    bool *chosen;
} Node;

/* Takes `factor`. Benchmarks near each other in a run drift together, so a group that did not move as a whole is split
 * only if its parts surely differ by the threshold. */
static void try_factor(Node *node, Factor *factor, Tally whole, double error_rate, double threshold) {
    bool ordered = factor_has_amounts(factor);
    bool *chosen = g_new(bool, factor->tallies->len);
    Split split = split_find((Tally *)factor->tallies->data, factor->tallies->len, whole, ordered, error_rate, chosen);
    double gap = node->group->effect.verdict == VERDICT_SAME ? split.least_gap : split.gap;
    if (gap > log1p(threshold) && split.cost < node->split.cost) {
        Node beaten = *node;
        node->split = split;
        node->factor = factor;
        node->chosen = chosen;
        factor = beaten.factor;
        chosen = beaten.chosen;
    }
    if (factor) factor_free(factor);
    g_free(chosen);
}

static int widest_first(gconstpointer left, gconstpointer right) {
    size_t a = (*(Factor *const *)left)->covered, b = (*(Factor *const *)right)->covered;
    return ORDER(b, a);
}

/* Two axes can matter together though neither does alone, so pairs are tried when no single axis serves. */
static void find_split(Node *node, double threshold) {
    g_autoptr(GPtrArray) factors = factors_of(node->members);
    g_ptr_array_sort(factors, widest_first);
    g_ptr_array_set_free_func(factors, NULL);
    Tally whole = tally_of(node->members);
    const char *crossed[MOST_CROSSED_AXES];
    size_t count = 0, varied = 0;
    for (guint i = 0; i < factors->len; i++) {
        const Factor *factor = factors->pdata[i];
        varied += factor->values->len > 1 || factor->covered < node->members->len;
    }
    for (guint i = 0; i < factors->len; i++) {
        Factor *factor = factors->pdata[i];
        size_t classes = factor->values->len;
        if (count < MOST_CROSSED_AXES && classes > 1 && 4 * classes <= factor->covered)
            crossed[count++] = factor->axes.texts[0];
        try_factor(node, factor, whole, FALSE_ALARM_BUDGET / (double)MAX(varied, 1), threshold);
    }
    if (node->factor) return;
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < count; j++)
            try_factor(node, factor_of(node->members, crossed[i], crossed[j]), whole,
                       FALSE_ALARM_BUDGET / (double)(count * (count - 1)), threshold);
}

static GPtrArray *values_of_part(const Node *node, bool chosen) {
    GPtrArray *values = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < node->factor->values->len; i++)
        if (node->chosen[i] == chosen) g_ptr_array_add(values, texts_spell(node->factor->values->pdata[i]));
    return values;
}

static bool parts_are_ranges(const Node *node) {
    guint cuts = 0;
    for (guint i = 1; i < node->factor->values->len; i++) cuts += node->chosen[i] != node->chosen[i - 1];
    return cuts <= 1 && factor_has_amounts(node->factor);
}

static char *label_of(const char *axis, const char *relation, const GPtrArray *values, bool is_range) {
    if (is_range && values->len > MOST_LISTED_VALUES)
        return g_strconcat(axis, relation, values->pdata[0], "…", values->pdata[values->len - 1], NULL);
    GString *label = g_string_new(axis);
    for (guint i = 0; i < MIN(values->len, MOST_LISTED_VALUES); i++)
        g_string_append_printf(label, "%s%s", i ? "," : relation, (char *)values->pdata[i]);
    if (values->len > MOST_LISTED_VALUES) g_string_append_printf(label, ",… (%u values)", values->len);
    return g_string_free(label, FALSE);
}

static void describe_part(const Node *node, bool chosen, Group *part) {
    g_autofree char *axis = texts_spell(&node->factor->axes);
    g_autoptr(GPtrArray) own = values_of_part(node, chosen);
    g_autoptr(GPtrArray) others = values_of_part(node, !chosen);
    bool some_lack_it = !chosen && node->factor->covered < node->members->len, is_range = parts_are_ranges(node);
    bool by_exclusion = some_lack_it || (!is_range && own->len > MOST_LISTED_VALUES && others->len < own->len);
    /* Its own values say all that the parent's condition on the same axis did, but an exclusion does not. */
    group_inherit(part, node->group, by_exclusion ? (Texts){0} : node->factor->axes);
    char *label = label_of(axis, by_exclusion ? "≠" : "=", by_exclusion ? others : own, is_range);
    if (some_lack_it) g_ptr_array_add(own, NULL);
    g_ptr_array_extend_and_steal(group_add_condition(part, node->factor->axes, label)->values, g_steal_pointer(&own));
}

static double movement(const Group *group) { return fabs(log(group->effect.ratio.estimate)); }

static void add_parts(GPtrArray *groups, const GPtrArray *members, const Group *whole, guint depth, double threshold) {
    Node node = {members, whole, .split.cost = INFINITY};
    if (depth < MOST_DEPTH) find_split(&node, threshold);
    g_autoptr(Factor) factor = node.factor;
    g_autofree bool *chosen = node.chosen;
    if (!factor) return;

    GPtrArray *in_part[2] = {g_ptr_array_new(), g_ptr_array_new()};
    for (guint i = 0; i < members->len; i++) {
        int class = factor_class_of(factor, members->pdata[i]);
        g_ptr_array_add(in_part[class >= 0 && chosen[class]], members->pdata[i]);
    }
    Group *parts[2] = {group_new(in_part[0], threshold, depth), group_new(in_part[1], threshold, depth)};
    int first = movement(parts[1]) > movement(parts[0]);
    for (int turn = 0; turn < 2; turn++) {
        int part = first ^ turn;
        describe_part(&node, part, parts[part]);
        g_ptr_array_add(groups, parts[part]);
        add_parts(groups, in_part[part], parts[part], depth + 1, threshold);
        g_ptr_array_unref(in_part[part]);
    }
}

GPtrArray *explain(const GPtrArray *members, double threshold) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)group_free);
    if (members->len == 0) return groups;
    Group *everything = group_new(members, threshold, 0);
    add_parts(groups, members, everything, 0, threshold);
    group_free(everything);
    return groups;
}
