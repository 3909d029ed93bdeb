#include "forge/bot/branch.h"

#include "base/files.h"
#include "base/git.h"
#include "base/signals.h"
#include "measure/cache.h"

#include <string.h>

enum { MOST_RACES = 20, LONGEST_PAUSE_MICROSECONDS = 500000 };

/* A scratch repository. */
typedef struct {
    CacheEntry *scratch;
    char *folder, *address, *ref;
    char *message; /* for a commit */
    char *tip;     /* of the branch when it was fetched; "" if there was none */
} Clone;

static void clone_clear(Clone *clone) {
    char *texts[] = {clone->folder, clone->address, clone->ref, clone->message, clone->tip};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
    g_clear_pointer(&clone->scratch, cache_entry_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clone, clone_clear)

static bool clone_start(Clone *clone, const char *repository, const char *name, GError **error) {
    g_autofree char *top = git_top(repository, error);
    g_autofree char *head = top ? git_head(top, error) : NULL;
    g_autofree char *address = head ? git_origin(top, error) : NULL;
    if (!address || !(clone->scratch = cache_open_scratch(error))) return false;
    clone->address = strchr(address, ':') ? g_strdup(address) : g_canonicalize_filename(address, top);
    clone->folder = g_build_filename(clone->scratch->path, "branch", NULL);
    clone->ref = g_strconcat("refs/heads/", name, NULL);
    clone->message = g_strdup_printf("Update after %.12s", head);
    return git_init_for(clone->folder, head, error) &&
           git_run(clone->folder, error, "remote", "add", "--", "origin", clone->address, NULL);
}

static char *remote_tip(const Clone *clone, GError **error) {
    g_autofree char *line = git_output(clone->folder, error, "ls-remote", "origin", clone->ref, NULL);
    return line ? g_strndup(line, strcspn(line, "\t")) : NULL;
}

static bool clone_fetch(Clone *clone, GError **error) {
    if (!(clone->tip = remote_tip(clone, error))) return false;
    return !*clone->tip || (git_run(clone->folder, error, "-c", "maintenance.auto=false", "fetch", "--quiet",
                                    "--depth=1", "--no-tags", "origin", clone->ref, NULL) &&
                            git_run(clone->folder, error, "-c", "core.symlinks=false", "reset", "--quiet", "--hard",
                                    "FETCH_HEAD", NULL));
}

static bool commit_all(const Clone *clone, const char *files, bool *changed, GError **error) {
    if (!git_run(clone->folder, error, "--work-tree", files, "add", "--all", "--force", NULL)) return false;
    *changed = !git_run(clone->folder, NULL, "diff", "--cached", "--quiet", NULL);
    return !*changed ||
           git_run(clone->folder, error, "-c", "user.name=lanelab", "-c", "user.email=lanelab@noreply.invalid", "-c",
                   "commit.gpgSign=false", "-c", "maintenance.auto=false", "commit", "--quiet", "--no-verify",
                   "--message", clone->message, NULL);
}

static bool push(const Clone *clone, const char *force, GError **error) {
    g_autofree char *what = g_strconcat(force, "HEAD:", clone->ref, NULL);
    return git_run(clone->folder, error, "push", "--quiet", "--no-verify", "origin", what, NULL);
}

bool branch_read(const char *repository, const char *name, BranchVisitor *visit, void *data, GError **error) {
    g_auto(Clone) clone = {0};
    return clone_start(&clone, repository, name, error) && clone_fetch(&clone, error) &&
           visit(clone.folder, !*clone.tip, data, error);
}

bool branch_update(const char *repository, const char *name, BranchVisitor *visit, void *data, bool *changed,
                   GError **error) {
    for (int races = 0; signals_carry_on(error); races++) {
        g_auto(Clone) clone = {0};
        g_autoptr(GError) refusal = NULL;
        if (!clone_start(&clone, repository, name, error) || !clone_fetch(&clone, error) ||
            !visit(clone.folder, !*clone.tip, data, error) || !commit_all(&clone, clone.folder, changed, error))
            return false;
        if (!*changed || push(&clone, "", &refusal)) return true;
        g_usleep((gulong)g_random_int_range(LONGEST_PAUSE_MICROSECONDS / 5, LONGEST_PAUSE_MICROSECONDS));
        g_autofree char *tip = remote_tip(&clone, NULL);
        if (races < MOST_RACES && tip && !g_str_equal(tip, clone.tip)) continue;
        g_propagate_prefixed_error(error, g_steal_pointer(&refusal), "cannot push the branch %s: ", name);
        break;
    }
    return false;
}

bool branch_replace(const char *repository, const char *name, const char *folder, GError **error) {
    g_auto(Clone) clone = {0};
    g_autofree char *files = files_absolute(folder);
    bool has_files = false;
    return clone_start(&clone, repository, name, error) && commit_all(&clone, files, &has_files, error) &&
           (has_files || lab_fail(error, "%s is empty", folder)) && push(&clone, "+", error);
}
