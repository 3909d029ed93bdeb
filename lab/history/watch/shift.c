#include "history/watch/shift.h"

#include "history/watch/spell.h"
#include "stats/summary.h"

#include <math.h>

enum { LEAST_FAMILIES = 5, FEW_BENCHMARKS = 10, LEAST_STEPS_OF_FEW = 3, SLACK = 2 };

/* Of a track's benchmarks: those that must have a step, and those that must have moved, with one or without. On a pool
 * of machines most series take a slow spell for their usual noise, and only a few for a step. */
static const double stepped_share = 0.03, moved_share = 0.8;

typedef struct {
    const Watched *watched;
    guint count;
} Benchmarks;

static bool is_candidate(const Finding *finding) {
    return !finding->shift && series_is_speed(finding->series) && isfinite(finding_slowdown(finding));
}

static Finding *step_near(const Watched *watched, guint position) {
    Finding *nearest = NULL;
    guint least = G_MAXUINT;
    for (guint i = 0; i < watched->findings->len; i++) {
        Finding *finding = watched->findings->pdata[i];
        if (!is_candidate(finding)) continue;
        guint index = series_index_at(finding->series, position);
        guint distance = step_distance(&finding->step, index, index);
        if (distance >= least || index == 0 || index == finding->series->points->len) continue;
        if (!step_could_stray(&finding->step, distance)) continue;
        nearest = finding;
        least = distance;
    }
    return nearest;
}

/* A benchmark with no step has moved if its median went at least half as far, the same way. `slowdowns` gets
 * those of all that moved. */
static bool nearly_all_moved(Benchmarks benchmarks, Spell spell, Shift *shift, GArray *slowdowns) {
    g_array_set_size(slowdowns, 0);
    g_autoptr(GHashTable) measured = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) moved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint measured_count = 0;
    double typical = log(shift->ratio);
    for (const Watched *watched = benchmarks.watched; watched < benchmarks.watched + benchmarks.count; watched++) {
        if (measured_count - slowdowns->len > (1 - moved_share) * benchmarks.count + 1) return false;
        const Series *speed = watched_speed(watched);
        if (!speed) continue;
        const Finding *step = step_near(watched, commit_position(shift->track, shift->first));
        double slowdown = step ? finding_slowdown(step) : series_slowdown(speed, spell_ratio(spell, speed));
        if (!isfinite(slowdown)) continue;
        measured_count++;
        families_add(measured, speed);
        if (!step && !(slowdown / typical >= 0.5)) continue;
        g_array_append_val(slowdowns, slowdown);
        families_add(moved, speed);
    }
    shift->moved = g_hash_table_size(moved);
    shift->measured = g_hash_table_size(measured);
    return shift->moved >= LEAST_FAMILIES && shift->moved >= moved_share * shift->measured &&
           slowdowns->len >= moved_share * measured_count;
}

/* The few benchmarks that slowed far more than the others have regressions of their own. */
static void enlist(const GPtrArray *members, GArray *all, Shift shift, GPtrArray *shifts) {
    static const double least_excess = 0.25, excess_in_deviations = 6;
    double *slowdowns = (double *)all->data, typical = stats_median(slowdowns, all->len);
    for (guint i = 0; i < all->len; i++) slowdowns[i] = fabs(slowdowns[i] - typical);
    double most = fmax(0, typical + fmax(least_excess, excess_in_deviations * stats_median(slowdowns, all->len)));
    guint beyond = 0;
    for (guint i = 0; i < members->len; i++) beyond += finding_slowdown(members->pdata[i]) > most;
    if (beyond == members->len) return;
    if (5 * beyond > all->len) most = INFINITY;
    shift.ratio = exp(typical);
    g_ptr_array_add(shifts, g_memdup2(&shift, sizeof shift));
    for (guint i = 0; i < members->len; i++)
        if (finding_slowdown(members->pdata[i]) <= most)
            ((Finding *)members->pdata[i])->shift = shifts->pdata[shifts->len - 1];
}

static void try_position(Benchmarks benchmarks, guint position, guint measured, GPtrArray *shifts) {
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (guint i = 0; i < benchmarks.count; i++) {
        Finding *finding = step_near(&benchmarks.watched[i], position);
        if (finding) g_ptr_array_add(members, finding);
    }
    if (members->len < (measured < FEW_BENCHMARKS ? LEAST_STEPS_OF_FEW : 1) || members->len < stepped_share * measured)
        return;
    g_autofree double *slowdowns = g_new(double, members->len);
    for (guint i = 0; i < members->len; i++) slowdowns[i] = finding_slowdown(members->pdata[i]);
    const Track *track = benchmarks.watched->track;
    const Commit *first = &g_array_index(track->commits, Commit, position);
    Shift shift = {
        .track = track, .base = first - 1, .first = first, .ratio = exp(stats_median(slowdowns, members->len))};
    const Finding *typical = members->pdata[0];
    for (guint i = 1; i < members->len; i++)
        if (fabs(slowdowns[i] - log(shift.ratio)) < fabs(finding_slowdown(typical) - log(shift.ratio)))
            typical = members->pdata[i];
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(double));
    if (nearly_all_moved(benchmarks, spell_of(typical), &shift, all) ||
        (typical->step.evidence.drift && nearly_all_moved(benchmarks, spell_of_drift(typical), &shift, all)))
        enlist(members, all, shift, shifts);
}

typedef struct {
    guint position;
    int measured; /* benchmarks with points on both sides */
    int stepped;  /* steps within SLACK */
    int exactly;
} Tally;

static int likeliest_first(gconstpointer left, gconstpointer right) {
    const Tally *a = left, *b = right;
    return b->exactly - a->exactly ?: (a->position > b->position) - (a->position < b->position);
}

static void tally_benchmark(Tally *tallies, guint count, const Watched *watched) {
    const Series *speed = watched_speed(watched);
    if (!speed || !speed->points->len) return;
    tallies[g_array_index(speed->points, Point, 0).position + 1].measured++;
    tallies[g_array_index(speed->points, Point, speed->points->len - 1).position + 1].measured--;
    for (guint i = 0; i < watched->findings->len; i++) {
        if (!is_candidate(watched->findings->pdata[i])) continue;
        guint position = finding_position(watched->findings->pdata[i]);
        tallies[position].exactly++;
        for (guint near = position - MIN(position, SLACK); near <= MIN(position + SLACK, count); near++)
            tallies[near].stepped++;
    }
}

static void find_in_track(Benchmarks benchmarks, GPtrArray *shifts) {
    guint count = benchmarks.watched->track->commits->len;
    g_autofree Tally *tallies = g_new0(Tally, count + 1);
    for (guint i = 0; i < benchmarks.count; i++) tally_benchmark(tallies, count, &benchmarks.watched[i]);
    for (guint position = 1; position < count; position++) {
        tallies[position].position = position;
        tallies[position].measured += tallies[position - 1].measured;
    }
    qsort(tallies, count, sizeof *tallies, likeliest_first);
    for (const Tally *tally = tallies; tally < tallies + count && tally->exactly; tally++)
        if (tally->stepped >= stepped_share * tally->measured)
            try_position(benchmarks, tally->position, (guint)tally->measured, shifts);
}

void shifts_find(const GArray *list, GPtrArray *shifts) {
    const Watched *all = (const Watched *)list->data;
    for (guint start = 0, end; start < list->len; start = end) {
        end = watched_end_of_track(list, start);
        if (end - start >= LEAST_FAMILIES) find_in_track((Benchmarks){all + start, end - start}, shifts);
    }
}
