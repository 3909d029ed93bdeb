/* Levels decide, and not sizes of steps, so several steps can undo one regression, and one step several. */
#include "history/watch/recovery.h"

#include <math.h>

bool regression_is_undone_at(const Finding *regression, double level) {
    static const double least_tolerance = 0.02;
    const Step *step = &regression->step;
    double size = step->after - step->before, remaining = size > 0 ? level - step->before : step->before - level;
    return remaining <= fmin(fabs(size) / 3, fabs(step->before) * fmax(least_tolerance, step->noise));
}

/* Of `series`, for which the finding may only stand. */
static double level_after(const Finding *finding, const Series *series) {
    if (finding->series == series) return finding->step.after;
    guint last = g_array_index(finding->series->points, Point, finding->step.end - 1).position;
    return series_median(series, series_index_at(series, finding_position(finding)), series_index_at(series, last + 1));
}

/* A faster machine recovers nothing, and a slower one hides no recovery. */
static Finding *find_recovery(const GPtrArray *findings, guint start) {
    const Finding *regression = findings->pdata[start];
    const Series *series = regression->series;
    double machine_slowdown = 0;
    for (guint i = start + 1; i < findings->len; i++) {
        Finding *later = findings->pdata[i];
        if (!finding_speaks_for(later, series->metric)) continue;
        double slowdown = finding_slowdown(later);
        if (later->status == STATUS_MACHINE && !regression->shift && isfinite(slowdown)) {
            machine_slowdown += slowdown;
        } else if (later->kind == FINDING_IMPROVEMENT) {
            double machine_ratio = exp(series_slowdown(series, exp(machine_slowdown)));
            if (regression_is_undone_at(regression, level_after(later, series) / machine_ratio)) return later;
        }
    }
    return NULL;
}

void watched_find_recoveries(const Watched *watched) {
    for (guint i = 0; i < watched->findings->len; i++) {
        Finding *regression = watched->findings->pdata[i];
        Finding *recovery = regression->kind == FINDING_REGRESSION ? find_recovery(watched->findings, i) : NULL;
        if (!recovery) continue;
        regression->recovery = recovery;
        if (!recovery->undoes) recovery->undoes = regression;
        if (finding_is_open(regression)) regression->status = STATUS_RECOVERED;
    }
}
