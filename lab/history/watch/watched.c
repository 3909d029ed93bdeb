#include "history/watch/watched.h"

#include "base/order.h"
#include "history/watch/busy.h"

#include <math.h>
#include <string.h>

enum { NEARBY_POINTS = 7, ECHO_SLACK = 2 };

static void watched_clear(gpointer data) {
    Watched *watched = data;
    g_clear_pointer(&watched->findings, g_ptr_array_unref);
    g_clear_pointer(&watched->busy, g_rc_box_release);
}

GArray *watched_list(const Timeline *timeline) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Watched));
    g_array_set_clear_func(list, watched_clear);
    for (guint i = 0; i < timeline->tracks->len; i++) {
        const Track *track = timeline->tracks->pdata[i];
        const Series *const *series = (const Series *const *)track->series->pdata;
        for (guint start = 0, end = 0; start < track->series->len; start = end) {
            while (end < track->series->len && series[end]->name == series[start]->name) end++;
            Watched watched = {track,
                               series[start]->name,
                               series + start,
                               end - start,
                               g_ptr_array_new_with_free_func((GDestroyNotify)finding_free),
                               NULL};
            g_array_append_val(list, watched);
        }
    }
    return list;
}

guint watched_end_of_track(const GArray *list, guint start) {
    const Watched *all = (const Watched *)list->data;
    guint end = start;
    while (end < list->len && all[end].track == all[start].track) end++;
    return end;
}

const Series *watched_series(const Watched *watched, const char *metric) {
    for (guint i = 0; i < watched->series_count; i++)
        if (g_str_equal(watched->series[i]->metric, metric)) return watched->series[i];
    return NULL;
}

bool series_is_speed(const Series *series) {
    bool bare_number = !*series->track->machine;
    return bare_number || g_str_equal(series->unit, "ns") || series->direction == BETTER_HIGHER;
}

const Series *watched_speed(const Watched *watched) {
    const Series *speed = watched_series(watched, METRIC_TIME);
    for (guint i = 0; !speed && i < watched->series_count; i++)
        if (series_is_speed(watched->series[i])) speed = watched->series[i];
    return speed;
}

static const Series *watched_instructions(const Watched *watched) {
    for (guint i = 0; i < watched->series_count; i++) {
        const Series *series = watched->series[i];
        if (!g_ascii_strncasecmp(series->metric, "instructions", strlen("instructions")) &&
            series->direction != BETTER_HIGHER)
            return series;
    }
    return NULL;
}

/* "sort<int>" and "fib(10)" are of the families "sort" and "fib". */
bool families_add(GHashTable *families, const Series *series) {
    return g_hash_table_add(families,
                            g_strndup(series->family, strcspn(series->family, "(<[") ?: strlen(series->family)));
}

double series_slowdown(const Series *series, double ratio) {
    return g_str_equal(series->unit, "ns") || series->direction == BETTER_LOWER ? log(ratio) : -log(ratio);
}

double finding_slowdown(const Finding *finding) { return series_slowdown(finding->series, finding_ratio(finding)); }

bool series_levels_around(const Series *series, guint base, guint first, double levels[2]) {
    guint end = series_index_at(series, base + 1), begin = series_index_at(series, first);
    if (end == 0 || begin == series->points->len) return false;
    levels[0] = series_median(series, end - MIN(end, NEARBY_POINTS), end);
    levels[1] = series_median(series, begin, MIN(begin + NEARBY_POINTS, series->points->len));
    return true;
}

guint finding_position(const Finding *finding) {
    return g_array_index(finding->series->points, Point, finding->step.index).position;
}

bool finding_speaks_for(const Finding *finding, const char *metric) {
    return finding->series->metric == metric || (finding->echoes && g_ptr_array_find(finding->echoes, metric, NULL));
}

guint step_distance(const Step *step, guint earliest, guint latest) {
    return step->latest < earliest ? earliest - step->latest : latest < step->earliest ? step->earliest - latest : 0;
}

/* Each point on the wrong side costs half its squared distance from its level, in deviations. Real noise comes in
 * runs, so the allowance is wide. A gradual change has no one true place. */
bool step_could_stray(const Step *step, guint distance) {
    static const double allowance = 100;
    double deviations = fabs(step->after - step->before) / (step->noise * fmax(fabs(step->before), fabs(step->after)));
    guint room = MAX(step->index - step->begin, step->end - step->index);
    if (distance == 0) return true;
    if (2 * distance > room) return false;
    return distance * deviations * deviations <= allowance ||
           (!step->sharp && distance <= MAX(step->latest - step->earliest, NEARBY_POINTS));
}

static bool echoes(const Finding *echo, const Finding *source) {
    static const double rounding = 0.03;
    if (finding_speaks_for(source, echo->series->metric) || !series_is_speed(source->series)) return false;
    double own = finding_slowdown(echo), other = finding_slowdown(source);
    if (!(own * other > 0 && fabs(own - other) <= fmax(rounding, fmin(fabs(own), fabs(other))))) return false;
    const Track *track = source->series->track;
    guint distance = step_distance(&echo->step, series_index_at(echo->series, commit_position(track, source->base) + 1),
                                   series_index_at(echo->series, commit_position(track, source->first)));
    return distance <= ECHO_SLACK || step_could_stray(&echo->step, distance) ||
           step_could_stray(&source->step, distance);
}

/* True if an earlier metric's finding took it as an echo. */
static bool absorb(GPtrArray *findings, guint earlier, const Finding *finding) {
    if (!series_is_speed(finding->series) && finding->series->direction == BETTER_LOWER) return false;
    for (guint i = 0; i < earlier; i++) {
        Finding *source = findings->pdata[i];
        if (!echoes(finding, source)) continue;
        if (!source->echoes) source->echoes = g_ptr_array_new();
        g_ptr_array_add(source->echoes, (gpointer)finding->series->metric);
        return true;
    }
    return false;
}

static void detect_series(Watched *watched, const Series *series, const StepOptions *options) {
    g_autoptr(GArray) steps = busy_aware_steps(series, watched->busy, options);
    const Series *instructions = watched_instructions(watched);
    guint earlier = watched->findings->len;
    for (guint i = 0; i < steps->len; i++) {
        Finding *finding = finding_new(series, g_array_index(steps, Step, i));
        if (absorb(watched->findings, earlier, finding)) {
            finding_free(finding);
            continue;
        }
        if (instructions && instructions != series)
            series_levels_around(instructions, commit_position(watched->track, finding->base),
                                 commit_position(watched->track, finding->first), finding->instructions);
        g_ptr_array_add(watched->findings, finding);
    }
}

/* The time speaks first, then other times, then rates. */
static int precedence(const Series *series) {
    if (g_str_equal(series->metric, METRIC_TIME)) return 0;
    return g_str_equal(series->unit, "ns") ? 1 : series_is_speed(series) ? 2 : 3;
}

static int oldest_first(gconstpointer left, gconstpointer right) {
    guint a = finding_position(*(const Finding *const *)left), b = finding_position(*(const Finding *const *)right);
    return ORDER(a, b);
}

void watched_detect(Watched *watched, const StepOptions *options) {
    for (int turn = 0; turn <= 3; turn++)
        for (guint i = 0; i < watched->series_count; i++)
            if (precedence(watched->series[i]) == turn) detect_series(watched, watched->series[i], options);
    g_ptr_array_sort(watched->findings, oldest_first);
}
