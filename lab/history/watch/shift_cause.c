/* What the data can tell of a shift's cause, the surest evidence first. */
#include "base/order.h"
#include "base/text.h"
#include "history/history.h"
#include "history/watch/shift.h"

#include <math.h>
#include <string.h>

enum { MOST_WITNESSES = 25, LEAST_VOTES = 3, LEAST_RECURRENCES = 3 };

/* The array of Finding of each Shift. */
static GHashTable *members_by_shift(const GArray *list) {
    GHashTable *table = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < list->len; i++) {
        const GPtrArray *findings = g_array_index(list, Watched, i).findings;
        for (guint j = 0; j < findings->len; j++) {
            Finding *finding = findings->pdata[j];
            if (!finding->shift) continue;
            GPtrArray *members = g_hash_table_lookup(table, finding->shift);
            if (!members) g_hash_table_insert(table, (gpointer)finding->shift, members = g_ptr_array_new());
            g_ptr_array_add(members, finding);
        }
    }
    return table;
}

static guint witness_stride(const GPtrArray *members) { return members->len / MOST_WITNESSES + 1; }

GStrv shifts_witness_names(const GArray *list) {
    g_autoptr(GHashTable) table = members_by_shift(list);
    g_autoptr(GStrvBuilder) globs = g_strv_builder_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, table);
    for (GPtrArray *members; g_hash_table_iter_next(&iterator, NULL, (gpointer *)&members);) {
        for (guint i = 0; i < members->len; i += witness_stride(members)) {
            const char *name = ((const Finding *)members->pdata[i])->series->name;
            g_autofree char *glob = text_glob_of(name);
            if (g_hash_table_add(seen, (gpointer)name)) g_strv_builder_add(globs, glob);
        }
    }
    return g_strv_builder_end(globs);
}

typedef struct {
    guint moved, still;
} Votes;

/* CAUSE_CODE if most moved, and CAUSE_MACHINE if most did not. */
static Cause outcome(Votes votes) {
    if (votes.moved + votes.still < LEAST_VOTES) return CAUSE_UNKNOWN;
    return votes.moved >= votes.still ? CAUSE_CODE : CAUSE_MACHINE;
}

static bool find_commit(const Track *track, const char *hash, guint *position) {
    for (*position = 0; *position < track->commits->len; ++*position)
        if (g_array_index(track->commits, Commit, *position).hash == hash) return true;
    return false;
}

static const Series *same_series_in(const Track *track, const Series *like) {
    for (guint i = 0; i < track->series->len; i++) {
        const Series *series = track->series->pdata[i];
        if (series->name == like->name && series->metric == like->metric) return series;
    }
    return NULL;
}

static void ask_track(const Track *track, const Shift *shift, const GPtrArray *members, Votes *votes) {
    guint first;
    if (!find_commit(track, shift->first->hash, &first) || first == 0) return;
    for (guint i = 0; i < members->len; i += witness_stride(members)) {
        const Finding *member = members->pdata[i];
        const Series *series = same_series_in(track, member->series);
        double levels[2];
        if (!series || !series_levels_around(series, first - 1, first, levels)) continue;
        bool moved = series_slowdown(series, levels[1] / levels[0]) / finding_slowdown(member) >= 0.5;
        *(moved ? &votes->moved : &votes->still) += 1;
    }
}

static Cause ask_tracks(const Timeline *witnesses, bool paired, const Shift *shift, const GPtrArray *members) {
    Votes votes = {0};
    for (guint i = 0; i < witnesses->tracks->len; i++) {
        const Track *track = witnesses->tracks->pdata[i];
        bool is_witness =
            paired ? track->configuration == shift->track->configuration : track->machine != shift->track->machine;
        if (track->paired == paired && is_witness) ask_track(track, shift, members, &votes);
    }
    return outcome(votes);
}

/* Time grows less than in step with instructions, or more, so a quarter of its change will do. */
static bool instructions_moved(const Finding *finding) {
    return log(finding->instructions[1] / finding->instructions[0]) / finding_slowdown(finding) >= 0.25;
}

static Cause ask_instructions(const GPtrArray *members) {
    Votes votes = {0};
    for (guint i = 0; i < members->len; i++)
        if (!isnan(((const Finding *)members->pdata[i])->instructions[0]))
            *(instructions_moved(members->pdata[i]) ? &votes.moved : &votes.still) += 1;
    return outcome(votes);
}

static bool goes_both_ways(const GPtrArray *members) {
    guint slower = 0;
    for (guint i = 0; i < members->len; i++) slower += finding_slowdown(members->pdata[i]) > 0;
    return 5 * MIN(slower, members->len - slower) >= members->len;
}

static bool is_alike(double likeness) { return fabs(fabs(likeness) - 1) <= 0.3; }

/* A slowdown and its revert are two shifts; a pool of machines makes more, and may go part of the way at a time.
 * `shifts` are in order. */
static bool recurs(double size, const Track *track, const GPtrArray *shifts) {
    guint alike = 0, opposite = 0;
    double so_far = 0;
    for (guint i = 0; i < shifts->len; i++) {
        const Shift *other = shifts->pdata[i];
        if (other->track != track) continue;
        double likeness = log(other->ratio) / size;
        so_far = so_far * likeness > 0 ? so_far + likeness : likeness;
        if (!is_alike(likeness) && !is_alike(so_far)) continue;
        alike++;
        opposite += likeness < 0;
        so_far = 0;
    }
    return alike >= LEAST_RECURRENCES && opposite > 0;
}

/* With the shifts next to it that went the same way. */
static double whole_way(const Shift *shift, const GPtrArray *shifts) {
    double way = 0;
    bool reached = false;
    for (guint i = 0; i < shifts->len; i++) {
        const Shift *other = shifts->pdata[i];
        if (other->track != shift->track) continue;
        bool same_way = (other->ratio > 1) == (shift->ratio > 1);
        if (reached && !same_way) break;
        way = same_way ? way + log(other->ratio) : 0;
        reached |= other == shift;
    }
    return way;
}

static bool comes_and_goes(const Shift *shift, const GPtrArray *shifts) {
    return recurs(log(shift->ratio), shift->track, shifts) || recurs(whole_way(shift, shifts), shift->track, shifts);
}

static int oldest_first(gconstpointer left, gconstpointer right) {
    const Shift *a = *(const Shift *const *)left, *b = *(const Shift *const *)right;
    return ORDER(commit_position(a->track, a->first), commit_position(b->track, b->first));
}

/* Google Benchmark gives a count of CPUs and no model, so only its host says that the machine is the same. */
static bool changed_host(const Shift *shift) {
    gpointer *hosts = shift->track->hosts->pdata;
    return hosts[commit_position(shift->track, shift->base)] != hosts[commit_position(shift->track, shift->first)];
}

static bool conclude(Shift *shift, Cause cause, const char *for_code, const char *for_machine) {
    const char *evidence = cause == CAUSE_CODE ? for_code : cause == CAUSE_MACHINE ? for_machine : NULL;
    if (!evidence) return false;
    shift->cause = cause;
    shift->evidence = evidence;
    return true;
}

static void judge(Shift *shift, const GPtrArray *members, const GPtrArray *shifts, const Timeline *witnesses) {
    const Track *track = shift->track;
    bool same_host = !changed_host(shift), is_named = !g_str_equal(track->origin, ACTION_MACHINE);
    if (conclude(shift, track->paired ? CAUSE_CODE : ask_tracks(witnesses, true, shift, members),
                 "Paired runs, which time both commits on one machine, show it.",
                 "Paired runs, which time both commits on one machine, do not show it.") ||
        conclude(shift, ask_tracks(witnesses, false, shift, members), "Another machine moved at the same commit.",
                 NULL) ||
        conclude(shift, ask_instructions(members), "The instruction counts moved with the times.",
                 "The instruction counts did not move.") ||
        conclude(shift, same_host && track->context.facts[FACT_CPU] ? CAUSE_CODE : CAUSE_UNKNOWN,
                 "The runs on both sides name the same CPU.", NULL) ||
        conclude(shift, goes_both_ways(members) ? CAUSE_MACHINE : CAUSE_UNKNOWN, NULL,
                 "Some got slower and others faster, as on another CPU.") ||
        conclude(shift, comes_and_goes(shift, shifts) ? CAUSE_MACHINE : CAUSE_UNKNOWN, NULL,
                 "Everything goes back and forth by this much, as on a pool of machines.") ||
        conclude(shift, same_host && is_named ? CAUSE_CODE : CAUSE_UNKNOWN,
                 "The runs on both sides were recorded for one machine.", NULL))
        return;
    shift->evidence = same_host
                          ? "The runs name no machine, and no instruction counts or paired runs tell one from the code."
                          : "The host changed there, and no instruction counts or paired runs tell that from the code.";
}

void shifts_judge(const GArray *list, const GPtrArray *shifts, const Timeline *witnesses) {
    g_autoptr(GHashTable) table = members_by_shift(list);
    g_autoptr(GPtrArray) in_order = g_ptr_array_new();
    g_ptr_array_extend(in_order, (GPtrArray *)shifts, NULL, NULL);
    g_ptr_array_sort(in_order, oldest_first);
    for (guint i = 0; i < shifts->len; i++) {
        Shift *shift = shifts->pdata[i];
        const GPtrArray *members = g_hash_table_lookup(table, shift);
        judge(shift, members, in_order, witnesses);
        for (guint j = 0; shift->cause != CAUSE_CODE && j < members->len; j++) {
            Finding *member = members->pdata[j];
            if (instructions_moved(member))
                member->shift = NULL;
            else if (member->status == STATUS_NEW)
                member->status = STATUS_MACHINE;
        }
    }
}
