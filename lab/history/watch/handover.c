#include "history/watch/handover.h"

#include "history/watch/watched.h"
#include "stats/summary.h"

#include <math.h>

enum { YOUNG_COMMITS = 20, NEARBY_POINTS = 7 };

static bool hands_over(const Track *old, const Track *track) {
    return !old->paired && old->origin == track->origin && old->configuration == track->configuration &&
           old->branch == track->branch && !g_strcmp0(old->context.facts[FACT_CPU], track->context.facts[FACT_CPU]) &&
           track_last_commit(old)->date <= g_array_index(track->commits, Commit, 0).date;
}

/* How much slower `series` starts than `old` ended, as a log; 0 if that is small, or if any of their points overlap. */
static double slowdown_since(const Series *old, const Series *series) {
    static const double least = 0.05;
    guint end = old->points->len, begin = end - MIN(end, NEARBY_POINTS),
          count = MIN(series->points->len, NEARBY_POINTS);
    g_autofree double *before = series_values(old, begin, end), *after = series_values(series, 0, count);
    for (guint i = 0; i < end - begin; i++)
        for (guint j = 0; j < count; j++)
            if (!(series_slowdown(series, after[j] / before[i]) > 0)) return 0;
    double slowdown = series_slowdown(series, stats_median(after, count) / stats_median(before, end - begin));
    return isfinite(slowdown) && slowdown >= least ? slowdown : 0;
}

static void warn_of(const Track *old, const Track *track, const GArray *list, GPtrArray *warnings) {
    g_autoptr(GHashTable) before = g_hash_table_new(NULL, NULL);
    guint compared = 0, slower = 0;
    const char *worst = NULL;
    double most = 0;
    for (guint i = 0; i < list->len; i++) {
        const Watched *watched = &g_array_index(list, Watched, i);
        const Series *speed = watched_speed(watched);
        if (watched->track == old) g_hash_table_insert(before, (gpointer)watched->name, (gpointer)speed);
        const Series *earlier = watched->track == track ? g_hash_table_lookup(before, watched->name) : NULL;
        if (!speed || !earlier || speed->metric != earlier->metric || speed->unit != earlier->unit) continue;
        double slowdown = slowdown_since(earlier, speed);
        compared++;
        slower += slowdown > 0;
        if (slowdown > most) worst = watched->name;
        most = fmax(most, slowdown);
    }
    if (worst)
        g_ptr_array_add(warnings,
                        g_strdup_printf("\"%s\" took over from \"%s\" at %.10s, and %u of %u benchmarks are slower in "
                                        "it, %s by %.0f%%; tracks are not compared, so that is no finding",
                                        track->machine, old->machine, g_array_index(track->commits, Commit, 0).hash,
                                        slower, compared, worst, 100 * expm1(most)));
}

void handovers_warn(Findings *findings) {
    const GPtrArray *tracks = findings->timeline->tracks;
    g_autoptr(GArray) list = NULL;
    for (guint i = 0; i < tracks->len; i++) {
        const Track *track = tracks->pdata[i];
        if (track->paired || track->commits->len > YOUNG_COMMITS) continue;
        guint after = i;
        while (after > 0 && !hands_over(tracks->pdata[after - 1], track)) after--;
        if (after == 0) continue;
        if (!list) list = watched_list(findings->timeline);
        warn_of(tracks->pdata[after - 1], track, list, findings->warnings);
    }
}
