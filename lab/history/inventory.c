#include "history/inventory.h"

#include "base/git.h"
#include "history/ancestry.h"
#include "history/commits.h"
#include "history/sql.h"

Inventory *inventory_take(History *history, const Selection *selection) {
    Inventory *inventory = g_new0(Inventory, 1);
    inventory->path = result_intern(history->path);
    inventory->commits = commits_in_order(history);
    inventory->runs = runs_list(history);
    inventory->groups = tracks_group(inventory->runs, selection);
    inventory->positions = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < inventory->commits->len; i++)
        g_hash_table_insert(inventory->positions, (char *)g_array_index(inventory->commits, Commit, i).hash,
                            GUINT_TO_POINTER(i));
    g_autoptr(Query) address = sql_query(history, "SELECT value FROM project WHERE key = 'repository'", NULL);
    if (sql_next(history, address)) inventory->repository = sql_text(address, 0);
    return inventory;
}

Inventory *history_inventory(History *history, const Selection *selection, GError **error) {
    ancestry_catch_up(history);
    sql_begin(history, SQL_READ);
    g_autoptr(Inventory) inventory = inventory_take(history, selection);
    return sql_end(history, error) ? g_steal_pointer(&inventory) : NULL;
}

void inventory_free(Inventory *inventory) {
    g_hash_table_unref(inventory->positions);
    g_ptr_array_unref(inventory->groups);
    g_array_unref(inventory->runs);
    g_array_unref(inventory->commits);
    g_free(inventory);
}

guint inventory_position(const Inventory *inventory, const char *hash) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(inventory->positions, hash));
}

const Commit *inventory_commit(const Inventory *inventory, const char *hash) {
    return &g_array_index(inventory->commits, Commit, inventory_position(inventory, hash));
}

static guint exclude(History *history, const GPtrArray *groups, const char *name, bool excluded) {
    const char *commit = commits_find(history, name);
    g_autofree char *revision = commit ? NULL : git_commit(history->settings->root, name);
    if (revision) commit = commits_find(history, revision);
    guint named = 0, changed = 0;
    for (guint g = 0; g < groups->len; g++) {
        const GPtrArray *runs = ((const RunGroup *)groups->pdata[g])->runs;
        for (guint i = 0; i < runs->len; i++) {
            Run *run = runs->pdata[i];
            if (run->labels[LABEL_COMMIT] != commit && !g_str_equal(run->labels[LABEL_NAME], name)) continue;
            named++;
            if (run->excluded == excluded) continue;
            run->excluded = excluded;
            changed += sql_run(history,
                               "INSERT INTO exclusions VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE"
                               " SET excluded = ?2, changed = max(changed + 1, ?3)",
                               "tii", run->labels[LABEL_NAME], (gint64)excluded, g_get_real_time());
        }
    }
    if (!named && !history->failure)
        lab_fail(&history->failure, "%s: no run has this name or commit; `lanelab history --all` lists them", name);
    return changed;
}

bool history_exclude(History *history, const Selection *selection, const char *const *names, bool excluded,
                     guint *changed, GError **error) {
    sql_begin(history, SQL_WRITE);
    g_autoptr(Inventory) inventory = inventory_take(history, selection);
    for (*changed = 0; *names; names++) *changed += exclude(history, inventory->groups, *names, excluded);
    return sql_end(history, error);
}
