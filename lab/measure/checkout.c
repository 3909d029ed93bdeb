#include "measure/checkout.h"

#include "base/files.h"
#include "base/git.h"
#include "base/process.h"

#include <string.h>

static char *git_path(const char *repository, const char *name, GError **error) {
    return git_output(repository, error, "rev-parse", "--path-format=absolute", "--git-path", name, NULL);
}

/* Git wants no file rather than an empty one, and an end to its last line. */
static bool write_git_file(const char *destination, const char *name, const char *lines, GError **error) {
    if (!*lines) return true;
    g_autofree char *path = g_build_filename(destination, ".git", name, NULL);
    g_autofree char *text = g_strconcat(lines, g_str_has_suffix(lines, "\n") ? "" : "\n", NULL);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, error);
}

/* Unlike `git worktree`, this leaves no trace in the repository; unlike `git clone`, it reaches any commit. */
static bool borrow_objects(const char *repository, const char *commit, const char *destination, GError **error) {
    g_autofree char *objects = git_init_for(destination, commit, error) ? git_path(repository, "objects", error) : NULL;
    g_autofree char *shallow_path = objects ? git_path(repository, "shallow", error) : NULL;
    if (!shallow_path) return false;
    g_autofree char *shallow = NULL;
    g_file_get_contents(shallow_path, &shallow, NULL, NULL);
    g_autofree char *tags =
        git_output(repository, error, "for-each-ref", "--format=%(objectname) %(refname)", "refs/tags", NULL);
    return tags && write_git_file(destination, "objects/info/alternates", objects, error) &&
           write_git_file(destination, "shallow", shallow ? shallow : "", error) &&
           write_git_file(destination, "packed-refs", tags, error) &&
           write_git_file(destination, "HEAD", commit, error);
}

/* The original repository does the writing, so that its filters apply and a partial clone fetches what it lacks. */
static bool write_files(const char *repository, const char *commit, const char *destination, GError **error) {
    g_autofree char *index = g_build_filename(destination, ".git", "index", NULL);
    g_auto(GStrv) environment = g_environ_setenv(process_environment(), "GIT_INDEX_FILE", index, TRUE);
    const char *argv[] = {"git",
                          "--work-tree",
                          destination,
                          "-c",
                          "core.splitIndex=false",
                          "-c",
                          "core.fsmonitor=false",
                          "-c",
                          "index.sparse=false",
                          "read-tree",
                          "--reset",
                          "-u",
                          "--no-sparse-checkout",
                          "--no-recurse-submodules",
                          commit,
                          NULL};
    g_autoptr(GString) output =
        process_run(&(Command){.argv = argv, .directory = repository, .environment = environment}, error);
    if (!output) g_prefix_error(error, "cannot check out %s of %s: git ", commit, repository);
    return output != NULL;
}

static bool checkout_submodule(const char *repository, const char *path, const char *commit, const char *destination,
                               Progress *progress, GError **error) {
    g_autofree char *source = g_build_filename(repository, path, NULL);
    g_autofree char *marker = g_build_filename(source, ".git", NULL);
    g_autofree char *target = g_build_filename(destination, path, NULL);
    if (g_file_test(marker, G_FILE_TEST_EXISTS)) return checkout_commit(source, commit, target, progress, error);
    g_autofree char *warning =
        g_strdup_printf("submodule %s is left empty; `git submodule update --init` fetches it", path);
    progress_warn(progress, warning);
    return true;
}

bool checkout_commit(const char *repository, const char *commit, const char *destination, Progress *progress,
                     GError **error) {
    static const char submodule_prefix[] = "160000 commit ";
    if (!borrow_objects(repository, commit, destination, error) || !write_files(repository, commit, destination, error))
        return false;
    g_autoptr(GPtrArray) entries = git_records(repository, error, "ls-tree", "-r", "-z", commit, NULL);
    for (guint i = 0; entries && i < entries->len; i++) {
        if (!g_str_has_prefix(entries->pdata[i], submodule_prefix)) continue;
        g_auto(GStrv) fields = g_strsplit((char *)entries->pdata[i] + strlen(submodule_prefix), "\t", 2);
        if (!checkout_submodule(repository, fields[1], fields[0], destination, progress, error)) return false;
    }
    return entries != NULL;
}
