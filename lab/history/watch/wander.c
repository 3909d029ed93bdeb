/* Judged one by one, a hundred benchmarks give the machine's wander a hundred chances to pass for a step. So a move
 * that nearly all of them made is judged once, in their median. */
#include "history/watch/wander.h"

#include "history/watch/busy.h"
#include "history/watch/spell.h"
#include "stats/summary.h"
#include "stats/unrest.h"

#include <math.h>

/* A larger move of everything is a shift, and is reported as one. */
static const double widest_wander = 0.05;
static const double sharing_witnesses = 0.8;

typedef struct {
    const GPtrArray *witnesses; /* Series */
    const double *busy;
    const StepOptions *options;
    Series median; /* of their slowdowns, as a ratio; it has no points until a step asks for it */
    GArray *steps; /* the median's */
} Suite;

static void find_median(Suite *suite) {
    guint width = suite->witnesses->len;
    const Track *track = ((const Series *)suite->witnesses->pdata[0])->track;
    g_autofree double *logs = witnesses_tabulate(suite->witnesses), *usual = g_new(double, width);
    for (guint column = 0; column < width; column++) {
        const Series *series = suite->witnesses->pdata[column];
        usual[column] = series_slowdown(series, series_median(series, 0, series->points->len));
    }
    suite->median = (Series){.track = track, .unit = "ns", .points = g_array_new(FALSE, FALSE, sizeof(Point))};
    for (guint position = 0; position < track->commits->len; position++) {
        double *row = logs + (size_t)position * width;
        guint count = 0;
        for (guint column = 0; column < width; column++) count += isfinite(row[count] = row[column] - usual[column]);
        if (count < UNREST_LEAST_SERIES) continue;
        g_array_append_vals(suite->median.points, &(Point){exp(stats_median(row, count)), position}, 1);
    }
    suite->steps = busy_aware_steps(&suite->median, suite->busy, suite->options);
}

static bool nearly_all_shared(const Suite *suite, const Finding *finding, Spell spell) {
    guint measured = 0, moved = 0, count = suite->witnesses->len;
    for (guint i = 0; i < count && measured - moved <= (1 - sharing_witnesses) * count; i++) {
        const Series *series = suite->witnesses->pdata[i];
        double share = series_slowdown(series, spell_ratio(spell, series)) / finding_slowdown(finding);
        measured += isfinite(share);
        moved += isfinite(share) && share >= 0.5;
    }
    return moved >= UNREST_LEAST_SERIES && moved >= sharing_witnesses * measured;
}

static guint points_between(const Series *series, guint begin, guint end) {
    return series_index_at(series, end) - series_index_at(series, begin);
}

/* Where benchmarks take turns, too few may meet at a commit to have a median. */
static bool median_covers(const Series *median, const Series *series, Spell spell) {
    return 2 * points_between(median, spell.begin, spell.earliest) >
               points_between(series, spell.begin, spell.earliest) &&
           2 * points_between(median, spell.latest, spell.end) > points_between(series, spell.latest, spell.end);
}

static bool median_steps_there(const Suite *suite, const Finding *finding) {
    const Track *track = suite->median.track;
    guint earliest = series_index_at(&suite->median, commit_position(track, finding->base) + 1);
    guint latest = series_index_at(&suite->median, commit_position(track, finding->first));
    for (guint i = 0; i < suite->steps->len; i++) {
        const Step *step = &g_array_index(suite->steps, Step, i);
        guint distance = step_distance(step, earliest, latest);
        if ((step->after > step->before) == (finding_slowdown(finding) > 0) &&
            (step_could_stray(step, distance) || step_could_stray(&finding->step, distance)))
            return true;
    }
    return false;
}

static bool is_wander(Suite *suite, const Finding *finding) {
    if (!series_is_speed(finding->series) || !(finding_size(finding) < widest_wander) ||
        !isnan(finding->instructions[0]))
        return false;
    Spell spell = finding->step.evidence.drift ? spell_of_drift(finding) : spell_of(finding);
    if (!nearly_all_shared(suite, finding, spell)) return false;
    if (!suite->steps) find_median(suite);
    return median_covers(&suite->median, finding->series, spell) && !median_steps_there(suite, finding);
}

void wander_discount(GArray *list, const StepOptions *options) {
    const Watched *all = (const Watched *)list->data;
    for (guint start = 0, end; start < list->len; start = end) {
        end = watched_end_of_track(list, start);
        g_autoptr(GPtrArray) witnesses = witnesses_choose(all + start, end - start);
        if (!witnesses) continue;
        Suite suite = {.witnesses = witnesses, .busy = all[start].busy, .options = options};
        for (const Watched *watched = all + start; watched < all + end; watched++)
            for (guint i = watched->findings->len; i-- > 0;)
                if (is_wander(&suite, watched->findings->pdata[i])) g_ptr_array_remove_index(watched->findings, i);
        g_clear_pointer(&suite.median.points, g_array_unref);
        g_clear_pointer(&suite.steps, g_array_unref);
    }
}
