#include "history/branch.h"

#include "base/git.h"
#include "results/results.h"

#include <string.h>

static const char local[] = "refs/heads/", remote[] = "refs/remotes/origin/";

static const char *name_of(const char *ref) {
    return result_intern(ref + strlen(g_str_has_prefix(ref, remote)  ? remote
                                      : g_str_has_prefix(ref, local) ? local
                                                                     : ""));
}

static const char *follow(const Settings *settings, const char *symbol) {
    g_autofree char *ref = git_output(settings->root, NULL, "symbolic-ref", "--quiet", symbol, NULL);
    return ref ? name_of(ref) : NULL;
}

/* CI checks out a bare commit. A pull request's branch comes first, since GITHUB_REF is then no branch. */
static const char *named_by_ci(void) {
    static const char *const variables[] = {
        "GITHUB_HEAD_REF", "CI_COMMIT_BRANCH", "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME",
        "BRANCH_NAME",     "BUILDKITE_BRANCH", "CIRCLE_BRANCH"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        if (*(g_getenv(variables[i]) ?: "")) return result_intern(g_getenv(variables[i]));
    const char *ref = g_getenv("GITHUB_REF") ?: "";
    return g_str_has_prefix(ref, local) ? name_of(ref) : NULL;
}

/* Whether the branch is there, here or on the remote, and has `hash` unless that is NULL. */
static bool branch_has(const Settings *settings, const char *branch, const char *hash) {
    g_autofree char *here = g_strconcat(local, branch, NULL), *there = g_strconcat(remote, branch, NULL);
    g_autofree char *refs = git_output(settings->root, NULL, "for-each-ref", "--format=%(refname)", here, there,
                                       hash ? "--contains" : NULL, hash, NULL);
    g_auto(GStrv) lines = g_strsplit(refs ?: "", "\n", -1);
    return g_strv_contains((const char *const *)lines, here) || g_strv_contains((const char *const *)lines, there);
}

const char *branch_of_project(const Settings *settings) {
    const char *named = result_intern(settings->branch) ?: follow(settings, "refs/remotes/origin/HEAD");
    if (named) return named;
    if (branch_has(settings, "main", NULL)) return result_intern("main");
    return result_intern(branch_has(settings, "master", NULL) ? "master" : follow(settings, "HEAD") ?: named_by_ci() ?: "main");
}

const char *branch_of_commit(const Settings *settings, const char *trunk, const char *hash) {
    if (branch_has(settings, trunk, hash)) return trunk;
    const char *current = follow(settings, "HEAD");
    if (current && branch_has(settings, current, hash)) return current;
    if (!current && named_by_ci()) return named_by_ci();
    g_autofree char *any = git_output(settings->root, NULL, "for-each-ref", "--count=1", "--format=%(refname)",
                                      "--contains", hash, local, remote, NULL);
    if (any && *any) return name_of(any);
    /* A clone of one commit has no branch at all. */
    return branch_has(settings, trunk, NULL) ? result_intern("detached") : trunk;
}

GHashTable *branch_commits(const Settings *settings, const char *branch) {
    g_autofree char *here = g_strconcat(local, branch, NULL), *there = g_strconcat(remote, branch, NULL);
    g_autofree char *list =
        git_output(settings->root, NULL, "rev-list", "--max-count=100000", "--ignore-missing", here, there, "--", NULL);
    GHashTable *commits = g_hash_table_new(NULL, NULL);
    for (char *rest = list, *hash; (hash = strsep(&rest, "\n")) && *hash;)
        g_hash_table_add(commits, (char *)result_intern(hash));
    return commits;
}
