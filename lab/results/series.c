#include "results/series.h"

#include "stats/summary.h"

static void series_free(gpointer data) {
    Series *series = data;
    g_array_unref(series->points);
    g_free(series);
}

static void track_free(gpointer data) {
    Track *track = data;
    context_clear(&track->context);
    g_array_unref(track->commits);
    g_ptr_array_unref(track->hosts);
    g_ptr_array_unref(track->series);
    g_free(track);
}

Timeline *timeline_new(void) {
    Timeline *timeline = g_new0(Timeline, 1);
    timeline->tracks = g_ptr_array_new_with_free_func(track_free);
    return timeline;
}

void timeline_free(Timeline *timeline) {
    g_ptr_array_unref(timeline->tracks);
    g_free(timeline);
}

Track *timeline_add_track(Timeline *timeline, const char *machine, const char *configuration, const char *branch) {
    Track *track = g_new0(Track, 1);
    track->machine = result_intern(machine);
    track->configuration = result_intern(configuration);
    track->branch = result_intern(branch);
    track->commits = g_array_new(FALSE, FALSE, sizeof(Commit));
    track->hosts = g_ptr_array_new();
    track->series = g_ptr_array_new_with_free_func(series_free);
    g_ptr_array_add(timeline->tracks, track);
    return track;
}

Series *track_add_series(Track *track, const char *name, const char *metric, const char *unit) {
    Series *series = g_new0(Series, 1);
    series->track = track;
    series->family = series->name = result_intern(name);
    series->metric = result_intern(metric);
    series->unit = result_intern(unit);
    series->points = g_array_new(FALSE, FALSE, sizeof(Point));
    g_ptr_array_add(track->series, series);
    return series;
}

const Commit *track_last_commit(const Track *track) {
    return &g_array_index(track->commits, Commit, track->commits->len - 1);
}

gint64 timeline_latest_date(const Timeline *timeline) {
    gint64 latest = 0;
    for (guint i = 0; i < timeline->tracks->len; i++) {
        const Track *track = timeline->tracks->pdata[i];
        if (track->commits->len) latest = MAX(latest, track_last_commit(track)->date);
    }
    return latest;
}

const Commit *series_commit(const Series *series, guint index) {
    return &g_array_index(series->track->commits, Commit, g_array_index(series->points, Point, index).position);
}

void points_take_medians(GArray *points) {
    Point *all = (Point *)points->data;
    guint kept = 0;
    for (guint begin = 0, end = 0; begin < points->len; begin = end) {
        while (end < points->len && all[end].position == all[begin].position) end++;
        Point point = all[begin];
        if (end - begin > 1) {
            g_autofree double *values = g_new(double, end - begin);
            for (guint i = begin; i < end; i++) values[i - begin] = all[i].value;
            point.value = stats_median(values, end - begin);
        }
        all[kept++] = point;
    }
    g_array_set_size(points, kept);
}
