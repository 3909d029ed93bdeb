#include "history/tracks.h"

#include <harness/filter.h>

static void group_free(gpointer data) {
    g_ptr_array_unref(((RunGroup *)data)->runs);
    g_free(data);
}

static bool has_names_of(const RunGroup *group, const Run *run) {
    for (Label label = LABEL_MACHINE; label <= LABEL_BRANCH; label++)
        if (group->labels[label] != run->labels[label]) return false;
    return true;
}

static bool conflicts(const RunGroup *group, const Run *run, Label label) {
    return group->labels[label] && run->labels[label] && group->labels[label] != run->labels[label];
}

/* A ratio's two sides share their processor and compiler, so those do not part ratios. */
static bool continues(const RunGroup *group, const Run *run) {
    if (run_is_paired(group->runs->pdata[0]) != run_is_paired(run)) return false;
    for (Label label = LABEL_CPU; label <= LABEL_COMPILER && !run_is_paired(run); label++)
        if (conflicts(group, run, label)) return false;
    return true;
}

static const char *name_apart(const GPtrArray *namesakes, const Run *run) {
    if (namesakes->len == 0) return run->labels[LABEL_MACHINE];
    g_autoptr(GString) differences = g_string_new(run_is_paired(run) ? ", paired" : "");
    for (Label label = LABEL_CPU; label <= LABEL_COMPILER && !run_is_paired(run); label++) {
        bool differs = false;
        for (guint i = 0; i < namesakes->len; i++) {
            const RunGroup *other = namesakes->pdata[i];
            differs |= !run_is_paired(other->runs->pdata[0]) && conflicts(other, run, label);
        }
        if (differs) g_string_append_printf(differences, ", %s", run->labels[label]);
    }
    g_autofree char *name =
        g_strdup_printf("%s (%s)", run->labels[LABEL_MACHINE], differences->len ? differences->str + 2 : "unpaired");
    return result_intern(name);
}

static RunGroup *group_of(GPtrArray *groups, const Run *run) {
    g_autoptr(GPtrArray) namesakes = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++) {
        RunGroup *group = groups->pdata[i];
        if (!has_names_of(group, run)) continue;
        if (continues(group, run)) return group;
        g_ptr_array_add(namesakes, group);
    }
    RunGroup *group = g_new(RunGroup, 1);
    *group = (RunGroup){.machine = name_apart(namesakes, run), .runs = g_ptr_array_new()};
    g_ptr_array_add(groups, group);
    return group;
}

static bool takes(const char *glob, const char *text) { return !glob || glob_takes(glob, text); }

static bool is_selected(const RunGroup *group, const Selection *selection) {
    return (takes(selection->machine, group->machine) || takes(selection->machine, group->labels[LABEL_MACHINE])) &&
           takes(selection->configuration, group->labels[LABEL_CONFIGURATION]) &&
           takes(selection->branch, group->labels[LABEL_BRANCH]);
}

GPtrArray *tracks_group(const GArray *runs, const Selection *selection) {
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    for (guint i = 0; i < runs->len; i++) {
        Run *run = &g_array_index(runs, Run, i);
        RunGroup *group = group_of(groups, run);
        g_ptr_array_add(group->runs, run);
        for (Label label = 0; label < LABEL_COUNT; label++)
            group->labels[label] = run->labels[label] ?: group->labels[label];
    }
    for (guint i = groups->len; selection && i > 0; i--)
        if (!is_selected(groups->pdata[i - 1], selection)) g_ptr_array_remove_index(groups, i - 1);
    return groups;
}

static const char *root_of(GHashTable *leaders, const char *commit) {
    const char *root = commit;
    for (const char *leader; (leader = g_hash_table_lookup(leaders, root));) root = leader;
    while (commit != root) {
        const char *next = g_hash_table_lookup(leaders, commit);
        g_hash_table_insert(leaders, (char *)commit, (char *)root);
        commit = next;
    }
    return root;
}

guint group_count_pieces(const RunGroup *group) {
    if (!run_is_paired(group->runs->pdata[0])) return 1;
    g_autoptr(GHashTable) leaders = g_hash_table_new(NULL, NULL), commits = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < group->runs->len; i++) {
        const Run *run = group->runs->pdata[i];
        if (run->excluded) continue;
        const char *from = root_of(leaders, run->labels[LABEL_BASELINE]),
                   *to = root_of(leaders, run->labels[LABEL_COMMIT]);
        g_hash_table_add(commits, (char *)from);
        g_hash_table_add(commits, (char *)to);
        if (from != to) g_hash_table_insert(leaders, (char *)to, (char *)from);
    }
    return g_hash_table_size(commits) - g_hash_table_size(leaders);
}
