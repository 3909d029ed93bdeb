#include "history/watch.h"

#include "base/parallel.h"
#include "base/signals.h"
#include "base/text.h"
#include "history/watch/busy.h"
#include "history/watch/fresh.h"
#include "history/watch/handover.h"
#include "history/watch/identity.h"
#include "history/watch/recovery.h"
#include "history/watch/shift.h"
#include "history/watch/wander.h"

#include <harness/filter.h>

typedef struct {
    GArray *list;
    const StepOptions *options;
} Work;

static bool detect_one(guint index, void *data, GError **error) {
    const Work *work = data;
    watched_detect(&g_array_index(work->list, Watched, index), work->options);
    return signals_carry_on(error);
}

/* An array of Watched, with their steps. */
static GArray *detect_all(const Findings *findings, GError **error) {
    g_autoptr(GArray) list = watched_list(findings->timeline);
    const StepOptions *options = &findings->options;
    if (options->rule == STEP_RULE_ROBUST) busy_runs_find(list, findings->warnings);
    if (!parallel_for(list->len, g_get_num_processors(), detect_one, &(Work){list, options}, error)) return NULL;
    if (options->rule == STEP_RULE_ROBUST) wander_discount(list, options);
    return g_steal_pointer(&list);
}

Findings *watch_timeline(Timeline *timeline, const StepOptions *options, GError **error) {
    g_autoptr(Findings) findings = findings_new(timeline, options);
    g_autoptr(GArray) list = detect_all(findings, error);
    if (!list) return NULL;
    for (guint i = 0; i < list->len; i++) {
        Watched *watched = &g_array_index(list, Watched, i);
        watched_find_recoveries(watched);
        g_ptr_array_extend_and_steal(findings->findings, g_steal_pointer(&watched->findings));
    }
    return g_steal_pointer(&findings);
}

/* The tracks that were not selected are witnesses too, so that a selection changes no verdict. */
static bool judge_shifts(History *history, const Selection *tracks, const GArray *list, Findings *findings,
                         GError **error) {
    shifts_find(list, findings->shifts);
    if (!findings->shifts->len) return true;
    g_autoptr(Timeline) witnesses = NULL;
    if (tracks->machine || tracks->configuration || tracks->branch) {
        g_auto(GStrv) names = shifts_witness_names(list);
        if (!(witnesses = history_load(history, &(Selection){.names = names}, error))) return false;
    }
    shifts_judge(list, findings->shifts, witnesses ?: findings->timeline);
    return true;
}

static bool takes_metric(const Selection *selection, const char *metric) {
    return !selection->metric || glob_takes(selection->metric, metric);
}

static bool takes_finding(const Selection *selection, const Finding *finding) {
    for (guint i = 0; finding->echoes && i < finding->echoes->len; i++)
        if (takes_metric(selection, finding->echoes->pdata[i])) return true;
    return takes_metric(selection, finding->series->metric);
}

/* A selected metric that is an echo brings in the finding that speaks for it, and that one's series. */
static void keep_selected(Watched *watched, const Selection *selection, Findings *findings, GHashTable *kept) {
    if (!filters_take(selection->names, watched->name)) return;
    for (guint i = 0; i < watched->series_count; i++)
        if (takes_metric(selection, watched->series[i]->metric)) g_hash_table_add(kept, (gpointer)watched->series[i]);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < watched->findings->len; i++)
        if (takes_finding(selection, watched->findings->pdata[i])) g_hash_table_add(taken, watched->findings->pdata[i]);
    for (guint i = 0; i < watched->findings->len; i++) {
        Finding *finding = watched->findings->pdata[i];
        if (!g_hash_table_contains(taken, finding)) continue;
        if (!g_hash_table_contains(taken, finding->recovery)) finding->recovery = NULL;
        if (!g_hash_table_contains(taken, finding->undoes)) finding->undoes = NULL;
        g_hash_table_add(kept, (gpointer)finding->series);
        g_ptr_array_add(findings->findings, g_steal_pointer(&watched->findings->pdata[i]));
    }
}

static void drop_other_series(Track *track, GHashTable *kept) {
    guint count = 0;
    for (guint i = 0; i < track->series->len; i++) {
        gpointer series = track->series->pdata[i];
        if (!g_hash_table_contains(kept, series)) continue;
        track->series->pdata[i] = track->series->pdata[count];
        track->series->pdata[count++] = series;
    }
    g_ptr_array_set_size(track->series, (gint)count);
}

static void drop_empty_tracks(Findings *findings) {
    for (guint i = findings->shifts->len; i-- > 0;)
        if (!((const Shift *)findings->shifts->pdata[i])->track->series->len)
            g_ptr_array_remove_index(findings->shifts, i);
    GPtrArray *tracks = findings->timeline->tracks;
    for (guint i = tracks->len; i-- > 0;)
        if (!((const Track *)tracks->pdata[i])->series->len) g_ptr_array_remove_index(tracks, i);
}

static int newest_first(gconstpointer left, gconstpointer right) {
    const Finding *a = *(const Finding *const *)left, *b = *(const Finding *const *)right;
    if (a->first->date != b->first->date) return a->first->date > b->first->date ? -1 : 1;
    guint here = commit_position(a->series->track, a->first), there = commit_position(b->series->track, b->first);
    return (here < there) - (here > there);
}

/* Every benchmark and metric of a track is watched whatever the selection, since each bears on the others: an echo is
 * known by its time, and a change of machine by all of them. */
Findings *watch_history(History *history, const Selection *selection, const StepOptions *options, GError **error) {
    Selection chosen = selection ? *selection : (Selection){0}, tracks = chosen;
    tracks.names = NULL;
    tracks.metric = NULL;
    Timeline *timeline = history_load(history, &tracks, error);
    if (!timeline) return NULL;
    g_autoptr(Findings) findings = findings_new(timeline, options);
    g_autoptr(GArray) list = detect_all(findings, error);
    GPtrArray *entries = list ? ledger_load(history, error) : NULL;
    if (!entries) return NULL;
    g_autoptr(Registry) registry = registry_new(entries);
    for (guint i = 0; i < list->len; i++) registry_identify(registry, &g_array_index(list, Watched, i));
    if (!judge_shifts(history, &tracks, list, findings, error)) return NULL;

    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < list->len; i++) {
        Watched *watched = &g_array_index(list, Watched, i);
        watched_find_recoveries(watched);
        registry_restore_marked(registry, watched);
        keep_selected(watched, &chosen, findings, kept);
    }
    for (guint i = 0; i < timeline->tracks->len; i++) drop_other_series(timeline->tracks->pdata[i], kept);
    drop_empty_tracks(findings);
    handovers_warn(findings);
    fresh_slowdowns_warn(findings);
    g_ptr_array_sort(findings->findings, newest_first);

    /* The other rule is a baseline to compare with, and must not settle where findings are. */
    const GPtrArray *changes = registry_changes(registry);
    g_autoptr(GError) trouble = NULL;
    if (options->rule == STEP_RULE_ROBUST && changes->len && !ledger_save(history, changes, &trouble))
        g_ptr_array_add(findings->warnings,
                        g_strdup_printf("%s, so new findings are not remembered", trouble->message));
    return signals_carry_on(error) ? g_steal_pointer(&findings) : NULL;
}

bool watch_mark_all(History *history, const GPtrArray *findings, Status status, const char *note, GError **error) {
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        Entry entry = entry_of(finding);
        g_autofree char *valid = g_utf8_make_valid(note ?: finding->note ?: "", -1);
        entry.mark = result_intern(status_name(status));
        entry.note = result_intern(valid);
        g_ptr_array_add(entries, g_memdup2(&entry, sizeof entry));
    }
    return ledger_mark(history, entries, error);
}
