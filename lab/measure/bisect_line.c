#include "measure/bisect_line.h"

#include "base/git.h"
#include "results/results.h"

#include <string.h>

const char *line_resolve(const char *repository, const char *revision, GError **error) {
    g_autofree char *commit = git_commit(repository, revision);
    g_autofree char *advice = commit ? NULL : git_advice_on_revision(repository, revision);
    if (!commit) lab_fail(error, "%s: no such git revision%s", revision, advice);
    return result_intern(commit);
}

/* Appends `tip` and its ancestors down to `base`, which is left out. */
static bool walk_back(const char *repository, const char *tip, const char *base, GPtrArray *commits, GError **error) {
    g_autofree char *range = g_strconcat(base, "..", tip, NULL);
    g_autofree char *listing =
        git_output(repository, error, "rev-list", "--ancestry-path", "--parents", range, "--", NULL);
    if (!listing) return false;
    g_auto(GStrv) rows = g_strsplit(listing, "\n", -1);
    g_autoptr(GHashTable) families = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_strfreev);
    for (char **row = rows; *row; row++) {
        char **family = g_strsplit(*row, " ", -1);
        g_hash_table_insert(families, family[0], family);
    }
    for (const char *commit = tip; strcmp(commit, base) != 0;) {
        g_ptr_array_add(commits, (char *)result_intern(commit));
        char **parent = g_hash_table_lookup(families, commit);
        if (parent) parent++;
        while (parent && *parent && strcmp(*parent, base) != 0 && !g_hash_table_contains(families, *parent)) parent++;
        if (!parent || !*parent) return lab_fail(error, "git gives no way from %.7s back to %.7s", commit, base);
        commit = *parent;
    }
    return true;
}

static const char *fork_of(const char *repository, const char *a, const char *b, GError **error) {
    g_autofree char *base = git_output(repository, NULL, "merge-base", a, b, NULL);
    if (!base) lab_fail(error, "%.7s and %.7s have no history in common%s", a, b, git_advice_if_shallow(repository));
    return result_intern(base);
}

Line *line_between(const char *repository, const char *from, const char *to, GError **error) {
    g_autoptr(Line) line = g_new0(Line, 1);
    line->commits = g_ptr_array_new();
    g_autoptr(GPtrArray) forward = g_ptr_array_new();
    const char *base = fork_of(repository, from, to, error);
    if (!base || !walk_back(repository, from, base, line->commits, error) ||
        !walk_back(repository, to, base, forward, error))
        return NULL;
    line->oldest = line->commits->len;
    g_ptr_array_add(line->commits, (char *)base);
    for (guint i = forward->len; i > 0; i--) g_ptr_array_add(line->commits, forward->pdata[i - 1]);
    return g_steal_pointer(&line);
}

void line_free(Line *line) {
    g_ptr_array_unref(line->commits);
    g_free(line);
}

const char *line_commit(const Line *line, guint position) { return line->commits->pdata[position]; }

GPtrArray *lines_merged_by(const char *repository, const char *commit, const char *parent, GError **error) {
    g_autofree char *all_parents = g_strconcat(commit, "^@", NULL);
    g_autofree char *listing = git_output(repository, error, "rev-parse", all_parents, NULL);
    if (!listing) return NULL;
    g_auto(GStrv) parents = g_strsplit(listing, "\n", -1);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)line_free);
    for (char **other = parents; *other; other++) {
        const char *base = fork_of(repository, parent, *other, error);
        if (base && g_str_equal(base, *other)) continue; /* `parent` itself, or an ancestor of it */
        Line *line = base ? line_between(repository, base, *other, error) : NULL;
        if (!line) return NULL;
        g_ptr_array_add(lines, line);
    }
    return g_steal_pointer(&lines);
}
