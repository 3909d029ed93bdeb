#include "history/baseline.h"

#include "base/git.h"
#include "history/runs.h"
#include "history/sql.h"

enum { MOST_USES = 20 };

static bool is_on_track(const Run *run, const char *machine, const char *branch) {
    return !run->excluded && run_is_paired(run) && (!machine || g_str_equal(run->labels[LABEL_MACHINE], machine)) &&
           (!branch || g_str_equal(run->labels[LABEL_BRANCH], branch));
}

/* Says whether `label` is an ancestor. */
static bool offer(GPtrArray *baselines, const char *root, const char *label, const char *commit) {
    g_autofree char *hash = git_commit(root, label);
    if (!hash || g_str_equal(hash, commit) || !git_run(root, NULL, "merge-base", "--is-ancestor", hash, commit, NULL))
        return false;
    if (!g_ptr_array_find_with_equal_func(baselines, hash, g_str_equal, NULL))
        g_ptr_array_add(baselines, g_steal_pointer(&hash));
    return true;
}

static guint count_uses(const GArray *runs, const Run *latest) {
    guint uses = 0;
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = &g_array_index(runs, Run, i);
        uses += run->labels[LABEL_BASELINE] == latest->labels[LABEL_BASELINE] &&
                is_on_track(run, latest->labels[LABEL_MACHINE], latest->labels[LABEL_BRANCH]);
    }
    return uses;
}

GPtrArray *baselines_for(History *history, const char *commit, const char *machine, const char *branch,
                         GError **error) {
    sql_begin(history, SQL_READ);
    g_autoptr(GArray) runs = runs_list(history);
    if (!sql_end(history, error)) return NULL;
    const char *root = history->settings->root;
    GPtrArray *baselines = g_ptr_array_new_with_free_func(g_free);
    for (guint i = runs->len, tried = 0; i-- > 0 && tried < MOST_USES;) {
        const Run *run = &g_array_index(runs, Run, i);
        if (!is_on_track(run, machine, branch)) continue;
        tried++;
        if (count_uses(runs, run) < MOST_USES) offer(baselines, root, run->labels[LABEL_BASELINE], commit);
        if (offer(baselines, root, run->labels[LABEL_COMMIT], commit)) break;
    }
    g_autofree char *parent = g_strconcat(commit, "^", NULL);
    offer(baselines, root, parent, commit);
    return baselines;
}
