#include "history/watch/busy.h"

#include "stats/summary.h"
#include "stats/unrest.h"

#include <math.h>

GPtrArray *witnesses_choose(const Watched *watched, guint count) {
    enum { SPARSEST = 8 };
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_autoptr(GHashTable) families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < count; i++) {
        const Series *speed = watched_speed(&watched[i]);
        if (speed && speed->points->len > watched->track->commits->len / SPARSEST && families_add(families, speed))
            g_ptr_array_add(candidates, (gpointer)speed);
    }
    if (watched->track->paired || candidates->len < UNREST_LEAST_SERIES) return NULL;
    GPtrArray *witnesses = g_ptr_array_new();
    guint wanted = MIN(candidates->len, UNREST_MOST_SERIES);
    for (size_t i = 0; i < wanted; i++) g_ptr_array_add(witnesses, candidates->pdata[i * candidates->len / wanted]);
    return witnesses;
}

double *witnesses_tabulate(const GPtrArray *witnesses) {
    size_t runs = ((const Series *)witnesses->pdata[0])->track->commits->len, width = witnesses->len;
    double *logs = g_malloc_n(width * runs, sizeof *logs);
    for (size_t i = 0; i < runs * width; i++) logs[i] = NAN;
    for (guint column = 0; column < width; column++) {
        const Series *series = witnesses->pdata[column];
        for (guint i = 0; i < series->points->len; i++) {
            Point point = g_array_index(series->points, Point, i);
            if (point.value > 0) logs[point.position * width + column] = series_slowdown(series, point.value);
        }
    }
    return logs;
}

static void warn_of_latest(const Track *track, const double *busy, GPtrArray *warnings) {
    guint latest = 0;
    while (latest < track->commits->len && busy[track->commits->len - 1 - latest] > 0) latest++;
    if (latest)
        g_ptr_array_add(warnings, g_strdup_printf("in the last %u runs%s%s, most benchmarks were slower and unsteady "
                                                  "together, as on a busy machine; small changes wait for calmer runs",
                                                  latest, *track->machine ? " on " : "", track->machine));
}

void busy_runs_find(GArray *list, GPtrArray *warnings) {
    Watched *all = (Watched *)list->data;
    for (guint start = 0, end; start < list->len; start = end) {
        end = watched_end_of_track(list, start);
        const Track *track = all[start].track;
        g_autoptr(GPtrArray) witnesses = witnesses_choose(all + start, end - start);
        if (!witnesses) continue;
        g_autofree double *logs = witnesses_tabulate(witnesses);
        g_autofree double *busy = unrest_find(logs, track->commits->len, witnesses->len);
        warn_of_latest(track, busy, warnings);
        double *shared = g_rc_box_dup(track->commits->len * sizeof *busy, busy);
        for (guint i = start; i < end; i++) all[i].busy = g_rc_box_acquire(shared);
        g_rc_box_release(shared);
    }
}

/* Load slows some benchmarks several times as much as the median one. What goes further than that is the code's. */
static bool load_explains(const Series *series, double ratio, double rise) {
    static const double most_sensitivity = 4, allowance = 0.1;
    double slowdown = series_slowdown(series, ratio);
    return slowdown > -allowance && slowdown < allowance + most_sensitivity * rise;
}

/* The indices of the points to judge. */
static GArray *points_to_judge(const Series *series, const double *busy) {
    enum { LEVEL_POINTS = 7 };
    GArray *kept = g_array_sized_new(FALSE, FALSE, sizeof(guint), series->points->len + 1);
    double calm[LEVEL_POINTS];
    guint calm_count = 0;
    for (guint i = 0; i < series->points->len; i++) {
        Point point = g_array_index(series->points, Point, i);
        double rise = busy[point.position];
        if (rise == 0)
            calm[calm_count++ % LEVEL_POINTS] = point.value;
        else if (!calm_count ||
                 load_explains(series, point.value / stats_median(calm, MIN(calm_count, LEVEL_POINTS)), rise))
            continue;
        g_array_append_val(kept, i);
    }
    return kept;
}

GArray *busy_aware_steps(const Series *series, const double *busy, const StepOptions *options) {
    g_autofree double *values = series_values(series, 0, series->points->len);
    if (!busy || !series_is_speed(series)) return steps_find(values, series->points->len, options);
    g_autoptr(GArray) kept = points_to_judge(series, busy);
    const guint *index = (const guint *)kept->data;
    for (guint i = 0; i < kept->len; i++) values[i] = values[index[i]];
    GArray *steps = steps_find(values, kept->len, options);
    for (guint i = 0; i < steps->len; i++) {
        Step *step = &g_array_index(steps, Step, i);
        step->begin = step->begin ? index[step->begin] : 0;
        step->earliest = index[step->earliest - 1] + 1; /* it may have come during the spell */
        step->index = index[step->index];
        step->latest = index[step->latest];
        step->end = step->end < kept->len ? index[step->end] : series->points->len;
    }
    return steps;
}
