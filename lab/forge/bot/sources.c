#include "forge/bot/sources.h"

#include "base/files.h"
#include "base/git.h"
#include "forge/bot/remote.h"

#include <string.h>

static const char submodule_mark[] = "160000 commit ";

static bool copy_repository(const char *source, const GPtrArray *commits, const char *destination, GError **error);

/* The source is the trusted checkout. If it is a partial clone, it must be let fetch the files that it lacks. */
static bool copy_commit(const char *source, const char *commit, const char *destination, GError **error) {
    g_autofree char *address = g_filename_to_uri(source, NULL, error);
    return address && remote_fetch_commit(source, commit, error) &&
           git_run(destination, error, "-c", "protocol.version=2", "-c", "maintenance.auto=false", "fetch", "--quiet",
                   "--depth=1", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules",
                   "--upload-pack=GIT_NO_LAZY_FETCH=0 git-upload-pack", address, commit, NULL);
}

/* A submodule comes from the address that the first commit gave it, whatever the others say. */
static bool copy_submodule(const char *source, const char *path, const GPtrArray *commits, const char *destination,
                           GError **error) {
    g_autofree char *inner = g_build_filename(source, path, NULL), *marker = g_build_filename(inner, ".git", NULL);
    g_autofree char *copy = g_build_filename(destination, path, NULL);
    if (!g_file_test(marker, G_FILE_TEST_EXISTS)) return true;
    g_autoptr(GPtrArray) pinned = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < commits->len; i++) {
        g_autofree char *entry =
            git_output(source, NULL, "--literal-pathspecs", "ls-tree", commits->pdata[i], "--", path, NULL);
        const char *hash = entry && g_str_has_prefix(entry, submodule_mark) ? entry + strlen(submodule_mark) : NULL;
        if (hash) g_ptr_array_add(pinned, g_strndup(hash, strcspn(hash, "\t")));
    }
    return pinned->len == 0 || copy_repository(inner, pinned, copy, error);
}

/* Only the first commit is trusted, and only its files are written. */
static bool copy_repository(const char *source, const GPtrArray *commits, const char *destination, GError **error) {
    if (!git_init_for(destination, commits->pdata[0], error)) return false;
    for (guint i = 0; i < commits->len; i++)
        if (!copy_commit(source, commits->pdata[i], destination, error)) return false;
    if (!git_run(destination, error, "-c", "filter.lfs.process=", "-c", "filter.lfs.smudge=", "-c",
                 "filter.lfs.required=false", "read-tree", "--reset", "-u", "--no-recurse-submodules",
                 commits->pdata[0], NULL))
        return false;
    g_autoptr(GPtrArray) entries = git_records(source, error, "ls-tree", "-r", "-z", commits->pdata[0], NULL);
    for (guint i = 0; entries && i < entries->len; i++)
        if (g_str_has_prefix(entries->pdata[i], submodule_mark) &&
            !copy_submodule(source, strchr(entries->pdata[i], '\t') + 1, commits, destination, error))
            return false;
    return entries != NULL;
}

static bool copy_current(const char *top, const char *path, const char *destination, GError **error) {
    if (!files_is_within(path, top) || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) return true;
    g_autofree char *copy = g_build_filename(destination, path + strlen(top), NULL);
    g_autofree char *folder = g_path_get_dirname(copy), *text = NULL;
    gsize size;
    return g_file_get_contents(path, &text, &size, error) && files_make_directory(folder, error) &&
           g_file_set_contents(copy, text, (gssize)size, error);
}

char *sources_copy(const Settings *settings, const char *const *commits, const char *destination, GError **error) {
    g_autofree char *top = git_top(settings->root, error);
    char *head = top ? git_head(top, error) : NULL;
    if (!head) return NULL;
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(all, head);
    for (; *commits; commits++) g_ptr_array_add(all, g_strdup(*commits));
    g_autofree char *bench = settings->bench ? g_canonicalize_filename(settings->bench, settings->root) : NULL;
    if (!copy_repository(top, all, destination, error) || !copy_current(top, settings->path, destination, error) ||
        (bench && !copy_current(top, bench, destination, error)))
        return NULL;
    return g_strconcat(".", settings->root + strlen(top), NULL);
}
