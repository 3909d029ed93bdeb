#include "compare/echo.h"

#include <math.h>

/* Rates are often printed to two digits, and taken from another statistic than the time. */
static const double mirror_tolerance = 0.03;

static bool mirrors(const Change *rate, const Change *time) {
    if (!time) return false;
    double margin = fmax(log(time->ratio.high / time->ratio.low), log(rate->ratio.high / rate->ratio.low)) / 2;
    return fabs(log(rate->ratio.estimate * time->ratio.estimate)) <= fmax(margin, mirror_tolerance);
}

/* As when threads are added, and finish no sooner. */
static bool tells_another_story(const Change *other, const Change *time) {
    bool overlap = other->ratio.low <= time->ratio.high && time->ratio.low <= other->ratio.high;
    return other->moved && other->verdict != time->verdict && !overlap;
}

/* A rate that has no spread of its own is as sure as the time that it came from. */
static void borrow_verdict(Change *rate, const Change *time) {
    double ratio = rate->ratio.estimate, scale = ratio * time->ratio.estimate;
    rate->ratio = (Ratio){ratio, scale / time->ratio.high, scale / time->ratio.low};
    rate->basis = time->basis;
    rate->moved = time->moved;
    if (rate->direction == BETTER_HIGHER) rate->verdict = time->verdict;
}

static void mark_echo(Change *change, const Change *time, const Change *cpu_time, Rule rule) {
    if (g_str_equal(change->unit, "ns")) {
        if (rule == RULE_NOISE || !tells_another_story(change, time)) change->role = ROLE_ECHO;
    } else if (change->direction != BETTER_LOWER && change->basis != BASIS_EXACT) {
        const Change *source = mirrors(change, time) ? time : mirrors(change, cpu_time) ? cpu_time : NULL;
        if (source) change->role = ROLE_ECHO;
        if (source && change->basis == BASIS_NONE) borrow_verdict(change, source);
    }
}

static GHashTable *changes_by_name(const GPtrArray *changes, const char *metric) {
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < changes->len; i++) {
        Change *change = changes->pdata[i];
        if (g_str_equal(change->metric, metric)) g_hash_table_insert(table, change->name, change);
    }
    return table;
}

static void drop_echoes(GPtrArray *changes) {
    guint kept = 0;
    for (guint i = 0; i < changes->len; i++) {
        Change *change = changes->pdata[i];
        if (change->role == ROLE_ECHO) continue;
        changes->pdata[i] = changes->pdata[kept];
        changes->pdata[kept++] = change;
    }
    g_ptr_array_set_size(changes, (gint)kept);
}

void comparison_mark_echoes(Comparison *comparison) {
    g_autoptr(GHashTable) times = changes_by_name(comparison->changes, METRIC_TIME);
    g_autoptr(GHashTable) cpu_times = changes_by_name(comparison->changes, METRIC_CPU_TIME);
    for (guint i = 0; i < comparison->changes->len; i++) {
        Change *change = comparison->changes->pdata[i];
        const Change *time = g_hash_table_lookup(times, change->name);
        if (time && change->metric != time->metric)
            mark_echo(change, time, g_hash_table_lookup(cpu_times, change->name), comparison->rule);
    }
    if (comparison->rule == RULE_NOISE) drop_echoes(comparison->changes);
}
