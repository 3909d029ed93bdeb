#include "compare/procs.h"

#include <string.h>

/* "-8", or "" if the names do not all end in one. Go leaves it out when it is 1. */
static char *common_suffix(const ResultSet *set) {
    const char *procs = result_intern("procs"), *common = NULL;
    for (guint i = 0; i < set->results->len; i++) {
        const Result *result = set->results->pdata[i];
        const Axis *last = result->axes->len ? &g_array_index(result->axes, Axis, result->axes->len - 1) : NULL;
        const char *dash = strrchr(result->name, '-');
        if (!last || last->name != procs || !dash || !g_str_equal(dash + 1, last->value)) return g_strdup("");
        if (common && !g_str_equal(common, dash)) return g_strdup("");
        common = dash;
    }
    return g_strdup(common ? common : "");
}

static bool share_a_name(const ResultSet *a, const char *a_suffix, const ResultSet *b, const char *b_suffix) {
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < a->results->len; i++) {
        const char *name = ((const Result *)a->results->pdata[i])->name;
        g_hash_table_add(stems, g_strndup(name, strlen(name) - strlen(a_suffix)));
    }
    for (guint i = 0; i < b->results->len; i++) {
        const char *name = ((const Result *)b->results->pdata[i])->name;
        g_autofree char *stem = g_strndup(name, strlen(name) - strlen(b_suffix));
        if (g_hash_table_contains(stems, stem)) return true;
    }
    return false;
}

static void cut(char *name, const char *suffix) {
    if (g_str_has_suffix(name, suffix)) name[strlen(name) - strlen(suffix)] = '\0';
}

static void cut_all(ResultSet *set, const char *suffix) {
    for (guint i = 0; i < set->results->len; i++) cut(((Result *)set->results->pdata[i])->name, suffix);
    for (guint i = 0; i < set->notes.failed->len; i++) cut(((Remark *)set->notes.failed->pdata[i])->name, suffix);
    for (guint i = 0; i < set->notes.skipped->len; i++) cut(((Remark *)set->notes.skipped->pdata[i])->name, suffix);
}

void procs_reconcile(ResultSet *before, ResultSet *after) {
    g_autofree char *old = common_suffix(before), *new = common_suffix(after);
    if (g_str_equal(old, new) || share_a_name(before, "", after, "") || !share_a_name(before, old, after, new)) return;
    cut_all(before, old);
    cut_all(after, new);
    notes_warn(&after->notes,
               "GOMAXPROCS differs from the other side's, so a change may not be the code's; names are matched without "
               "Go's %s%s%s",
               old, *old && *new ? " and " : "", new);
}
