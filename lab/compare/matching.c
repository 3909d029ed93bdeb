#include "compare/matching.h"

#include "base/text.h"

#include <harness/filter.h>

/* One set, less what the filters leave out. */
typedef struct {
    const ResultSet *set;
    const char *label;
    GPtrArray *results, *failed, *skipped;
    GHashTable *names, *metrics; /* a name that failed or was skipped is not missing, so `names` has those too */
} Selection;

static void selection_clear(Selection *selection) {
    g_ptr_array_unref(selection->results);
    g_ptr_array_unref(selection->failed);
    g_ptr_array_unref(selection->skipped);
    g_hash_table_unref(selection->names);
    g_hash_table_unref(selection->metrics);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

static GHashTable *text_set_new(void) { return g_hash_table_new(g_str_hash, g_str_equal); }

static GPtrArray *select_remarks(const GPtrArray *remarks, char *const *filters, GHashTable *names) {
    GPtrArray *taken = g_ptr_array_new();
    for (guint i = 0; i < remarks->len; i++) {
        Remark *remark = remarks->pdata[i];
        if (!filters_take(filters, remark->name)) continue;
        g_ptr_array_add(taken, remark);
        g_hash_table_add(names, remark->name);
    }
    return taken;
}

static Selection select_from(const ResultSet *set, const char *label, char *const *filters) {
    Selection selection = {set, label, g_ptr_array_new(), .names = text_set_new(), .metrics = text_set_new()};
    for (guint i = 0; i < set->results->len; i++) {
        Result *result = set->results->pdata[i];
        if (!filters_take(filters, result->name)) continue;
        g_ptr_array_add(selection.results, result);
        g_hash_table_add(selection.names, result->name);
        g_hash_table_add(selection.metrics, result->metric);
    }
    selection.failed = select_remarks(set->notes.failed, filters, selection.names);
    selection.skipped = select_remarks(set->notes.skipped, filters, selection.names);
    return selection;
}

static gboolean is_taken_by(gpointer name, gpointer unused, gpointer glob) {
    (void)unused;
    return glob_takes(glob, name);
}

static bool check_filters(const Selection *a, const Selection *b, char *const *filters, GError **error) {
    for (char *const *glob = filters; glob && *glob; glob++)
        if (!g_hash_table_find(a->names, is_taken_by, *glob) && !g_hash_table_find(b->names, is_taken_by, *glob))
            return lab_fail(error, "no benchmark matches --filter %s", *glob);
    return true;
}

static void note_lone(const Selection *own, const Selection *other, GPtrArray *lone, Notes *notes) {
    enum { MOST_WARNINGS = 5 };
    g_autoptr(GHashTable) names = text_set_new();
    g_autoptr(GHashTable) metrics = text_set_new();
    for (guint i = 0; i < own->results->len; i++) {
        const Result *result = own->results->pdata[i];
        if (!g_hash_table_contains(other->names, result->name)) {
            if (g_hash_table_add(names, result->name)) g_ptr_array_add(lone, g_strdup(result->name));
        } else if (other->results->len && !g_hash_table_contains(other->metrics, result->metric) &&
                   g_hash_table_size(metrics) < MOST_WARNINGS && g_hash_table_add(metrics, result->metric)) {
            notes_warn(notes, "only %s has %s, so that is not compared", own->label, result->metric);
        }
    }
}

static void note_remarks(const GPtrArray *remarks, const char *label, GHashTable *noted, GPtrArray *target) {
    for (guint i = 0; i < remarks->len; i++) {
        const Remark *remark = remarks->pdata[i];
        if (!g_hash_table_add(noted, remark->name)) continue;
        g_autofree char *reason = g_strdup_printf("in %s: %s", label, remark->reason);
        notes_remark(target, remark->name, reason);
    }
}

/* As in `ab`, a benchmark that stops being measured must not pass a gate. */
static void note_new_skips(const Selection *a, const Selection *b, GHashTable *noted, Notes *notes) {
    g_autoptr(GHashTable) measured = text_set_new();
    for (guint i = 0; i < a->results->len; i++) g_hash_table_add(measured, ((Result *)a->results->pdata[i])->name);
    for (guint i = 0; i < b->skipped->len; i++) {
        const Remark *skip = b->skipped->pdata[i];
        if (!g_hash_table_contains(measured, skip->name) || !g_hash_table_add(noted, skip->name)) continue;
        g_autofree char *reason = g_strdup_printf("only %s skips it: %s", b->label, skip->reason);
        notes_remark(notes->failed, skip->name, reason);
    }
}

static void note_trouble(const Selection *a, const Selection *b, Comparison *comparison) {
    g_autoptr(GHashTable) noted = text_set_new();
    g_autoptr(GHashTable) failed_before = text_set_new();
    for (guint i = 0; i < a->failed->len; i++) g_hash_table_add(failed_before, ((Remark *)a->failed->pdata[i])->name);
    comparison->old_failures = g_hash_table_size(failed_before);
    note_remarks(b->failed, b->label, noted, comparison->notes.failed);
    note_remarks(a->failed, a->label, noted, comparison->notes.failed);
    note_new_skips(a, b, noted, &comparison->notes);
    note_remarks(b->skipped, b->label, noted, comparison->notes.skipped);
    note_remarks(a->skipped, a->label, noted, comparison->notes.skipped);
    for (const Selection *side = a; side; side = side == a ? b : NULL)
        for (guint i = 0; i < side->set->notes.warnings->len; i++)
            notes_warn(&comparison->notes, "%s: %s", side->label, (char *)side->set->notes.warnings->pdata[i]);
}

static void note_unlike(Match match, Notes *notes, bool *warned) {
    g_autofree char *reason = g_strdup_printf("it gave %s in \"%s\", and now gives %s in \"%s\"", match.before->metric,
                                              match.before->unit, match.after->metric, match.after->unit);
    notes_remark(notes->skipped, match.after->name, reason);
    if (!*warned) notes_warn(notes, "units differ, so not all is compared; of %s, %s", match.after->name, reason);
    *warned = true;
}

static GArray *pair_up(const Selection *a, const Selection *b, Notes *notes) {
    g_autoptr(GHashTable) earlier = g_hash_table_new(result_hash, result_equal);
    g_autoptr(GHashTable) unmatched = text_set_new(); /* from a name to one of its earlier results */
    for (guint i = 0; i < a->results->len; i++) {
        g_hash_table_add(earlier, a->results->pdata[i]);
        g_hash_table_insert(unmatched, ((Result *)a->results->pdata[i])->name, a->results->pdata[i]);
    }
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(Match));
    bool warned = false;
    for (guint i = 0; i < b->results->len; i++) {
        Match match = {g_hash_table_lookup(earlier, b->results->pdata[i]), b->results->pdata[i]};
        if (!match.before) continue;
        g_hash_table_remove(unmatched, match.after->name);
        if (g_str_equal(match.before->unit, match.after->unit))
            g_array_append_val(matches, match);
        else
            note_unlike(match, notes, &warned);
    }
    for (guint i = 0; i < b->results->len; i++) {
        const Result *after = b->results->pdata[i], *before = g_hash_table_lookup(unmatched, after->name);
        if (g_hash_table_remove(unmatched, after->name)) note_unlike((Match){before, after}, notes, &warned);
    }
    return matches;
}

static const char *label_of(const ResultSet *set, const char *fallback) {
    return set->context.facts[FACT_LABEL] ? set->context.facts[FACT_LABEL] : fallback;
}

GArray *match_results(const ResultSet *before, const ResultSet *after, char *const *filters, Comparison *comparison,
                      GError **error) {
    g_auto(Selection) a = select_from(before, label_of(before, "A"), filters);
    g_auto(Selection) b = select_from(after, label_of(after, "B"), filters);
    if (!check_filters(&a, &b, filters, error)) return NULL;
    note_trouble(&a, &b, comparison);
    note_lone(&a, &b, comparison->removed, &comparison->notes);
    note_lone(&b, &a, comparison->added, &comparison->notes);
    return pair_up(&a, &b, &comparison->notes);
}
