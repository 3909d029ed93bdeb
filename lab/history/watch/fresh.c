#include "history/watch/fresh.h"

#include "history/watch/watched.h"
#include "stats/steps/trace.h"

#include <math.h>

enum { EARLIER_POINTS = 20 };

typedef struct {
    const Series *series;
    guint index;     /* of its first slow point */
    double slowdown; /* as a log; 0 if there is none */
} Jump;

/* The least and the greatest slowdown of the points [begin, end) against `level`. */
static void find_extremes(const Series *series, guint begin, guint end, double level, double extremes[2]) {
    extremes[0] = INFINITY;
    extremes[1] = -INFINITY;
    for (guint i = begin; i < end; i++) {
        double slowdown = series_slowdown(series, g_array_index(series->points, Point, i).value / level);
        extremes[0] = fmin(extremes[0], slowdown);
        extremes[1] = fmax(extremes[1], slowdown);
    }
}

/* So few points cannot show their noise, so each must clear all the earlier ones by more than those ever differed. */
static Jump find_jump(const Series *series, double least) {
    guint count = series->points->len;
    for (guint fresh = FEWEST_POINTS - 1; fresh > 0; fresh--) {
        if (count < fresh + FEWEST_POINTS) continue;
        guint index = count - fresh, begin = index - MIN(index, EARLIER_POINTS);
        double level = series_median(series, begin, index), before[2], after[2];
        find_extremes(series, begin, index, level, before);
        find_extremes(series, index, count, level, after);
        if (isfinite(after[1]) && after[0] - before[1] >= fmax(least, before[1] - before[0]))
            return (Jump){series, index, series_slowdown(series, series_median(series, index, count) / level)};
    }
    return (Jump){0};
}

void fresh_slowdowns_warn(Findings *findings) {
    static const double usual_change = 0.2;
    if (findings->options.rule != STEP_RULE_ROBUST) return;
    double least = log1p(fmax(usual_change, findings->options.least_change));
    gint64 newest = timeline_latest_date(findings->timeline);
    g_autoptr(GArray) list = watched_list(findings->timeline);
    Jump worst = {0};
    guint slower = 0;
    for (guint i = 0; i < list->len; i++) {
        const Series *speed = watched_speed(&g_array_index(list, Watched, i));
        if (!speed || !speed->points->len || series_commit(speed, speed->points->len - 1)->date != newest) continue;
        Jump jump = find_jump(speed, least);
        slower += jump.slowdown > 0;
        if (jump.slowdown > worst.slowdown) worst = jump;
    }
    if (!worst.series) return;
    g_autofree char *others = slower > 1 ? g_strdup_printf(" (the worst of %u)", slower) : g_strdup("");
    const char *base = series_commit(worst.series, worst.index - 1)->hash;
    const char *first = series_commit(worst.series, worst.index)->hash;
    g_ptr_array_add(
        findings->warnings,
        g_strdup_printf("%s%s has been %.0f%% slower since %.10s, but a finding takes %d points, and it has "
                        "%u; `lanelab ab %.10s %.10s` tells now",
                        worst.series->name, others, 100 * expm1(worst.slowdown), first, FEWEST_POINTS,
                        worst.series->points->len - worst.index, base, first));
}
