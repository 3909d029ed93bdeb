#include "measure/cache.h"

#include "base/files.h"
#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ENTRIES_KEPT = 16 };

/* Its time of change is the entry's last use. */
static const char complete_mark[] = "complete";

static const char *node_directory; /* interned */

static const char advice[] = "point XDG_CACHE_HOME at a folder to build in";

char *cache_root(void) {
    if (node_directory) return g_strdup(node_directory);
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "lanelab", NULL);
    return realpath(path, NULL) ?: g_canonicalize_filename(path, NULL);
}

static char *cache_directory(void) {
    g_autofree char *root = cache_root();
    return g_build_filename(root, node_directory ? NULL : "builds", NULL);
}

char *cache_make_folder(const char *name, GError **error) {
    g_autofree char *root = cache_root(), *path = g_build_filename(root, name, NULL);
    if (g_mkdir_with_parents(path, 0700) == 0 && access(path, W_OK) == 0) return g_steal_pointer(&path);
    lab_fail(error, "%s: %s; %s", path, g_strerror(errno), advice);
    return NULL;
}

/* A compiler that fails removes its files, so the disk may have room again. Git leaves them, and names no cause. */
bool cache_check_room(const char *log, GError **error) {
    g_autofree char *directory = cache_directory();
    const char *signs[] = {g_strerror(ENOSPC), g_strerror(EDQUOT), g_strerror(EFBIG), g_strsignal(SIGXFSZ)};
    const char *cause = NULL;
    for (size_t i = G_N_ELEMENTS(signs); i-- > 0;)
        if (strstr(log, signs[i])) cause = signs[i];
    if (files_disk_is_full(directory)) cause = signs[0];
    if (cause)
        g_set_error(error, LAB_ERROR, LAB_ERROR_NO_ROOM, "%s: %s; make room, or point %s at another folder to build in",
                    directory, cause, node_directory ? "TMPDIR" : "XDG_CACHE_HOME");
    return !cause;
}

/* Anyone can make a folder of this name first, and so choose what we run. */
bool cache_keep_on_this_node(GError **error) {
    g_autofree char *name = g_strdup_printf("lanelab-%u-%s", getuid(), g_get_host_name());
    g_autofree char *top = files_absolute(g_get_tmp_dir()), *path = g_canonicalize_filename(name, top);
    struct stat status;
    if ((mkdir(path, 0700) != 0 && errno != EEXIST) || lstat(path, &status) != 0) return lab_fail_errno(error, path);
    if (!S_ISDIR(status.st_mode) || status.st_uid != getuid() || (status.st_mode & 077))
        return lab_fail(error, "%s is not a folder of yours alone; point TMPDIR at another place to build in", path);
    node_directory = g_intern_string(path);
    return true;
}

static char *entry_path(const char *key) {
    g_autofree char *directory = cache_directory();
    return g_build_filename(directory, key, NULL);
}

/* The folder may have been removed, and made anew, between our opening and our locking it. */
static bool try_lock(int fd, const char *path, int kind) {
    struct stat opened, named;
    if (flock(fd, kind | LOCK_NB) != 0 || fstat(fd, &opened) != 0 || stat(path, &named) != 0) return false;
    errno = ENOENT;
    return opened.st_ino == named.st_ino;
}

/* The mark goes first, so that a half-removed entry is never taken for a whole one. */
static void remove_locked(int fd, const char *path) {
    unlinkat(fd, complete_mark, 0);
    files_empty_directory(path);
    rmdir(path);
}

/* 0 for an entry that is not complete. */
static gint64 last_use(const char *path) {
    g_autofree char *mark = g_build_filename(path, complete_mark, NULL);
    struct stat status;
    return stat(mark, &status) == 0 ? status.st_mtim.tv_sec * G_GINT64_CONSTANT(1000000000) + status.st_mtim.tv_nsec
                                    : 0;
}

static void remove_if_unused_since(const char *path, gint64 time) {
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0) return;
    if (last_use(path) <= time && try_lock(fd, path, LOCK_EX) && last_use(path) <= time) remove_locked(fd, path);
    close(fd);
}

void cache_discard(const char *key) {
    g_autofree char *path = entry_path(key);
    remove_if_unused_since(path, G_MAXINT64);
}

static int newest_first(gconstpointer left, gconstpointer right) {
    gint64 a = *(const gint64 *)left, b = *(const gint64 *)right;
    return (a < b) - (a > b);
}

/* Removes what killed runs left, and the least recently used builds. */
static void sweep(void) {
    g_autofree char *directory = cache_directory();
    g_autoptr(GPtrArray) keys = files_list(directory, NULL);
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(gint64));
    for (guint i = 0; keys && i < keys->len; i++) {
        g_autofree char *path = entry_path(keys->pdata[i]);
        g_array_append_vals(uses, &(gint64){last_use(path)}, 1);
    }
    g_array_sort(uses, newest_first);
    gint64 too_old = uses->len > ENTRIES_KEPT ? g_array_index(uses, gint64, ENTRIES_KEPT) : 0;
    for (guint i = 0; keys && i < keys->len; i++) {
        g_autofree char *path = entry_path(keys->pdata[i]);
        remove_if_unused_since(path, too_old);
    }
}

static bool try_claim(CacheEntry *entry) {
    if (!try_lock(entry->lock, entry->path, LOCK_SH)) return false;
    if (!last_use(entry->path) && !try_lock(entry->lock, entry->path, LOCK_EX)) return false;
    entry->complete = last_use(entry->path) != 0;
    if (entry->complete) {
        flock(entry->lock, LOCK_SH);
        utimensat(entry->lock, complete_mark, NULL, 0);
    } else {
        files_empty_directory(entry->path);
    }
    return true;
}

CacheEntry *cache_open(const char *key, Progress *progress, GError **error) {
    enum { QUIET_TRIES = 3 };
    g_autofree char *directory = node_directory ? g_strdup(node_directory) : cache_make_folder("builds", error);
    if (!directory) return NULL;
    g_autofree char *path = entry_path(key);
    for (int tries = 0; signals_carry_on(error); tries++) {
        bool made = g_mkdir_with_parents(path, 0700) == 0;
        CacheEntry entry = {.path = path, .lock = made ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1};
        if (entry.lock >= 0 && try_claim(&entry)) {
            entry.path = g_steal_pointer(&path);
            signals_hold();
            sweep();
            return g_memdup2(&entry, sizeof entry);
        }
        int cause = errno;
        if (entry.lock >= 0) close(entry.lock);
        if (!made || (cause != EWOULDBLOCK && cause != ENOENT)) {
            lab_fail(error, "%s: %s; %s", path, g_strerror(cause), advice);
            return NULL;
        }
        if (progress && tries == QUIET_TRIES) progress_step(progress, "waiting for another run to finish this build");
        g_usleep((gulong)g_random_int_range(50000, 150000)); /* at random, so that two waiters fall out of step */
    }
    return NULL;
}

CacheEntry *cache_open_scratch(GError **error) {
    g_autofree char *key = g_strdup_printf("scratch-%08x%08x", g_random_int(), g_random_int());
    return cache_open(key, NULL, error);
}

bool cache_complete(CacheEntry *entry, GError **error) {
    g_autofree char *mark = g_build_filename(entry->path, complete_mark, NULL);
    /* A build may pass over a write that failed. */
    entry->complete = cache_check_room("", error) && files_save(mark, "", error);
    if (entry->complete) flock(entry->lock, LOCK_SH);
    return entry->complete;
}

void cache_entry_free(CacheEntry *entry) {
    if (!entry->complete) remove_locked(entry->lock, entry->path);
    close(entry->lock);
    signals_release();
    g_free(entry->path);
    g_free(entry);
}

/* clang puts a random letter in place of each % in the whole path. A quote keeps CMake from reading gcc's link line,
 * and so from finding any of the system's libraries. */
const char *cache_for_temporaries(const CacheEntry *scratch) {
    return strpbrk(scratch->path, "%'\"") ? P_tmpdir : scratch->path;
}
