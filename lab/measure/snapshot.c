#include "measure/snapshot.h"

#include "base/files.h"
#include "base/git.h"
#include "base/signals.h"
#include "measure/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool holds(const char *directory, const char *name) {
    g_autofree char *path = g_build_filename(directory, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Absolute paths, or NULL where git has no say: outside a repository, or in a folder that it ignores whole. */
static GHashTable *ignored_by_git(const char *directory) {
    g_autofree char *itself = git_output(directory, NULL, "check-ignore", ".", NULL);
    g_autoptr(GPtrArray) records = itself ? NULL
                                          : git_records(directory, NULL, "ls-files", "-z", "--others", "--ignored",
                                                        "--directory", "--exclude-standard", "--exclude=*.o", NULL);
    if (!records) return NULL;
    GHashTable *ignored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < records->len; i++)
        g_hash_table_add(ignored, g_canonicalize_filename(records->pdata[i], directory));
    return ignored;
}

/* Absolute paths of the files, and of the folders that lead to them. */
static GHashTable *tracked_by_git(const char *top, GError **error) {
    g_autoptr(GPtrArray) records = git_records(top, error, "ls-files", "-z", "--recurse-submodules", NULL);
    if (!records) return NULL;
    GHashTable *tracked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < records->len; i++) {
        g_autofree char *path = g_build_filename(top, records->pdata[i], NULL);
        while (strlen(path) > strlen(top) && g_hash_table_add(tracked, g_strdup(path))) *strrchr(path, '/') = '\0';
    }
    return tracked;
}

static bool is_left_out(const Snapshot *snapshot, const char *path, const char *name, GHashTable *ignored) {
    if (files_is_within(snapshot->project, path)) return false;
    if (!files_is_within(path, snapshot->project)) return !g_hash_table_contains(snapshot->tracked, path);
    if (g_str_equal(name, ".git") || g_str_equal(name, "CMakeCache.txt") || holds(path, "CMakeCache.txt")) return true;
    if (g_str_equal(name, ".lanelab") || g_str_equal(path, snapshot->cache)) return true;
    return ignored ? g_hash_table_contains(ignored, path) : g_str_has_suffix(name, ".o");
}

static void note_stamp(Snapshot *snapshot, const struct stat *status) {
    gint64 stamp[] = {status->st_mode, status->st_size, (gint64)status->st_ino, status->st_ctim.tv_sec,
                      status->st_ctim.tv_nsec};
    g_checksum_update(snapshot->digest, (const guchar *)stamp, sizeof stamp);
}

static void note_file(Snapshot *snapshot, const char *relative, const struct stat *status) {
    g_ptr_array_add(snapshot->paths, g_strdup(relative));
    g_checksum_update(snapshot->digest, (const guchar *)relative, (gssize)strlen(relative) + 1);
    if (!S_ISDIR(status->st_mode)) note_stamp(snapshot, status);
}

/* What a link leads to may lie outside the tree. We do not search a folder there, and take it to have changed. */
static void note_link_target(Snapshot *snapshot, const char *path) {
    g_autofree char *target = realpath(path, NULL);
    struct stat status;
    if (!target || files_is_within(target, snapshot->root) || stat(target, &status) != 0) return;
    if (S_ISDIR(status.st_mode)) status.st_size = g_get_real_time();
    note_stamp(snapshot, &status);
}

/* An editor's or another run's passing file. */
static bool is_gone(const char *path) { return lstat(path, &(struct stat){0}) != 0 && errno == ENOENT; }

static bool walk(Snapshot *snapshot, const char *relative, GHashTable *ignored, GError **error) {
    g_autofree char *directory = g_build_filename(snapshot->root, relative, NULL);
    bool has_rules = g_str_equal(directory, snapshot->project) ||
                     (files_is_within(directory, snapshot->project) && holds(directory, ".git"));
    g_autoptr(GHashTable) own_rules = has_rules ? ignored_by_git(directory) : NULL;
    g_autoptr(GPtrArray) names = signals_carry_on(error) ? files_list(directory, error) : NULL;
    if (own_rules) ignored = own_rules;
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(directory, names->pdata[i], NULL);
        g_autofree char *child = g_build_filename(relative, names->pdata[i], NULL);
        struct stat status;
        if (is_left_out(snapshot, path, names->pdata[i], ignored)) continue;
        if (lstat(path, &status) != 0) {
            if (is_gone(path)) continue;
            return lab_fail_errno(error, path);
        }
        if (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode) && !S_ISLNK(status.st_mode)) continue;
        note_file(snapshot, child, &status);
        if (S_ISLNK(status.st_mode)) note_link_target(snapshot, path);
        if (S_ISDIR(status.st_mode) && !walk(snapshot, child, ignored, error)) return false;
    }
    return names != NULL;
}

Snapshot *snapshot_take_from_top(const char *folder, const char *place, GError **error) {
    g_autoptr(Snapshot) snapshot = g_new(Snapshot, 1);
    *snapshot = (Snapshot){.root = g_strndup(folder, strlen(folder) - strlen(place)),
                           .project = g_strdup(folder),
                           .cache = cache_root(),
                           .paths = g_ptr_array_new_with_free_func(g_free),
                           .digest = g_checksum_new(G_CHECKSUM_SHA256)};
    if (*place && !(snapshot->tracked = tracked_by_git(snapshot->root, error))) return NULL;
    return walk(snapshot, "", NULL, error) ? g_steal_pointer(&snapshot) : NULL;
}

Snapshot *snapshot_take(const char *root, GError **error) { return snapshot_take_from_top(root, "", error); }

void snapshot_free(Snapshot *snapshot) {
    g_free(snapshot->root);
    g_free(snapshot->project);
    g_clear_pointer(&snapshot->tracked, g_hash_table_unref);
    g_free(snapshot->cache);
    g_ptr_array_unref(snapshot->paths);
    g_checksum_free(snapshot->digest);
    g_free(snapshot);
}

/* A link into the tree must lead into the copy, or the build could write through it. Any other keeps its target. */
static bool copy_link(const char *source, const char *target, const char *root, const char *destination,
                      GError **error) {
    g_autofree char *text = g_file_read_link(source, error);
    if (!text) return false;
    g_autofree char *directory = g_path_get_dirname(source);
    g_autofree char *leads_to = g_canonicalize_filename(text, directory);
    g_autofree char *copied =
        files_is_within(leads_to, root) ? g_build_filename(destination, leads_to + strlen(root), NULL) : NULL;
    return symlink(copied ? copied : leads_to, target) == 0 || lab_fail_errno(error, target);
}

/* Times are kept, so that make judges the copy as it would the original. But programs and libraries may have been
 * built with other flags, so they are made old: make then rebuilds those that it has a rule for. */
static bool copy_file(const char *source, const char *target, GError **error) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(source, FALSE, error);
    struct stat status;
    if (!file) return false;
    if (stat(source, &status) != 0) return lab_fail_errno(error, source);
    if (files_is_elf(source) || g_str_has_suffix(source, ".a"))
        status.st_mtim = (struct timespec){.tv_sec = SNAPSHOT_OLD_SECONDS};
    gssize size = (gssize)g_mapped_file_get_length(file);
    if (!g_file_set_contents_full(target, size ? g_mapped_file_get_contents(file) : "", size, G_FILE_SET_CONTENTS_NONE,
                                  (int)(status.st_mode & 0777), error))
        return false;
    return utimensat(AT_FDCWD, target, (struct timespec[]){status.st_atim, status.st_mtim}, 0) == 0 ||
           lab_fail_errno(error, target);
}

bool snapshot_copy(const Snapshot *snapshot, const char *destination, GError **error) {
    bool copied = files_make_directory(destination, error);
    for (guint i = 0; copied && i < snapshot->paths->len; i++) {
        g_autofree char *source = g_build_filename(snapshot->root, snapshot->paths->pdata[i], NULL);
        g_autofree char *target = g_build_filename(destination, snapshot->paths->pdata[i], NULL);
        if (!signals_carry_on(error)) return false;
        if (g_file_test(source, G_FILE_TEST_IS_SYMLINK))
            copied = copy_link(source, target, snapshot->root, destination, error);
        else if (g_file_test(source, G_FILE_TEST_IS_DIR))
            copied = files_make_directory(target, error);
        else
            copied = copy_file(source, target, error);
        if (copied || !is_gone(source)) continue;
        g_clear_error(error);
        copied = true;
    }
    return copied;
}
