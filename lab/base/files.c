#include "base/files.h"

#include "base/signals.h"
#include "base/text.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

GPtrArray *files_list(const char *directory, GError **error) {
    g_autoptr(GDir) listing = g_dir_open(directory, 0, error);
    if (!listing) return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));) g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, text_order);
    return names;
}

bool files_is_executable(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_test(path, G_FILE_TEST_IS_EXECUTABLE);
}

GPtrArray *files_find(const char *directory, bool (*is_wanted)(const char *path)) {
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) names = files_list(directory, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(directory, names->pdata[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) continue;
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            g_ptr_array_extend_and_steal(found, files_find(path, is_wanted));
        else if (is_wanted(path))
            g_ptr_array_add(found, g_steal_pointer(&path));
    }
    return found;
}

/* Waits in poll and not in read, which a signal would not end. */
bool files_read_more(int descriptor, const char *source, GString *text, bool *ended, GError **error) {
    char piece[1 << 16];
    if (!signals_carry_on(error)) return false;
    if (poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, -1) < 0) return true;
    ssize_t got = read(descriptor, piece, sizeof piece);
    if (got < 0) return errno == EAGAIN || lab_fail_errno(error, source);
    g_string_append_len(text, piece, got);
    *ended = got == 0;
    return true;
}

bool files_make_directory(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 || lab_fail_errno(error, path);
}

/* The file that saving to `path` replaces, or NULL if it is written through. /dev/stdout may lead to a plain file too,
 * but to one that our caller holds open. */
static char *file_to_replace(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode)) return g_strdup(path);
    bool is_descriptor = g_regex_match_simple("^/(dev/(std|fd/)|proc/)", path, G_REGEX_RAW, 0);
    return !is_descriptor && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? realpath(path, NULL) : NULL;
}

bool files_check_writable(const char *path, GError **error) {
    if (!*path || g_file_test(path, G_FILE_TEST_IS_DIR)) return lab_fail(error, "\"%s\" is not a file's name", path);
    if (access(path, W_OK) != 0 && errno != ENOENT) return lab_fail_errno(error, path);
    g_autofree char *file = file_to_replace(path), *folder = file ? g_path_get_dirname(file) : NULL;
    return !folder || access(folder, W_OK) == 0 || lab_fail_errno(error, path);
}

bool files_write(int descriptor, const char *data, size_t size) {
    for (ssize_t written; size; data += written, size -= (size_t)written)
        if ((written = write(descriptor, data, size)) < 0) return false;
    return true;
}

static bool write_through(const char *path, const char *text) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOCTTY | O_CLOEXEC, 0666);
    bool written = descriptor >= 0 && files_write(descriptor, text, strlen(text));
    return descriptor >= 0 && close(descriptor) == 0 && written;
}

static bool give_name(int descriptor, const char *path) {
    g_autofree char *self = g_strdup_printf("/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* The new file has no name until it is whole, so a kill leaves no part of it, as it would of g_file_set_contents's.
 * Only on a file system such as NFS must it have one from the start. */
static bool replace(const char *path, const char *text) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *draft = g_strdup_printf("%s/.lanelab-%08x%08x", folder, g_random_int(), g_random_int());
    int descriptor = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    bool is_named = descriptor < 0;
    if (is_named && (descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) < 0) return false;
    struct stat old;
    bool is_new = stat(path, &old) != 0;
    if (!is_new) fchmod(descriptor, old.st_mode & 0777);
    bool whole = files_write(descriptor, text, strlen(text)) && ((is_new && !is_named) || fsync(descriptor) == 0);
    bool placed = whole && ((!is_named && give_name(descriptor, path)) ||
                            ((is_named || give_name(descriptor, draft)) && rename(draft, path) == 0));
    int cause = errno;
    if (!placed) unlink(draft);
    close(descriptor);
    errno = cause;
    return placed;
}

bool files_save(const char *path, const char *text, GError **error) {
    g_autofree char *file = file_to_replace(path);
    if (!file) return write_through(path, text) || lab_fail_errno(error, path);
    signals_hold();
    bool saved = replace(file, text) || lab_fail_errno(error, path);
    signals_release();
    return saved;
}

bool files_disk_is_full(const char *path) {
    enum { LEAST_FREE_BYTES = 1 << 16 };
    struct statvfs disk;
    return statvfs(path, &disk) == 0 &&
           ((disk.f_blocks && disk.f_bavail * disk.f_frsize < LEAST_FREE_BYTES) || (disk.f_files && !disk.f_favail));
}

int files_lock_folder(const char *path, GError **error) {
    enum { PAUSE_MICROSECONDS = 20000 };
    int lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (signals_sleep_until(g_get_monotonic_time() + PAUSE_MICROSECONDS, error)) continue;
        close(lock);
        return -1;
    }
    if (lock < 0) lab_fail_errno(error, path);
    return lock;
}

void files_empty_directory(const char *path) {
    chmod(path, 0700);
    g_autoptr(GPtrArray) names = files_list(path, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *entry = g_build_filename(path, names->pdata[i], NULL);
        struct stat status;
        if (lstat(entry, &status) == 0 && S_ISDIR(status.st_mode)) {
            files_empty_directory(entry);
            rmdir(entry);
        } else {
            unlink(entry);
        }
    }
}

bool files_is_within(const char *path, const char *directory) {
    size_t length = strlen(directory);
    return g_str_has_prefix(path, directory) && (path[length] == '/' || path[length] == '\0' || length == 1);
}

bool files_has_suffix(const char *path, const char *const *suffixes) {
    const char *dot = strrchr(path, '.');
    return dot && g_strv_contains(suffixes, dot);
}

bool files_is_c(const char *path) { return g_str_has_suffix(path, ".c"); }

bool files_is_cxx(const char *path) { return files_has_suffix(path, (const char *[]){".cc", ".cpp", ".cxx", NULL}); }

bool files_is_shared_library(const char *path) {
    return g_regex_match_simple("\\.so(\\.[\\d.]+)?$", path, G_REGEX_RAW, 0);
}

bool files_is_elf(const char *path) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file && g_mapped_file_get_length(file) >= sizeof(Elf64_Ehdr) &&
           memcmp(g_mapped_file_get_contents(file), ELFMAG, SELFMAG) == 0;
}

char *files_absolute(const char *path) {
    g_autofree char *here = g_get_current_dir();
    return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(here, path, NULL);
}
