#include "base/files.h"

#include "base/signals.h"
#include "base/text.h"

#include <elf.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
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

bool files_check_writable(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (!*path || g_file_test(path, G_FILE_TEST_IS_DIR)) return lab_fail(error, "\"%s\" is not a file's name", path);
    return access(g_file_test(path, G_FILE_TEST_EXISTS) ? path : folder, W_OK) == 0 || lab_fail_errno(error, path);
}

bool files_save(const char *path, const char *text, GError **error) {
    struct stat status;
    bool is_new = lstat(path, &status) != 0;
    if (is_new || S_ISREG(status.st_mode))
        return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT,
                                        is_new ? 0666 : (int)(status.st_mode & 0777), error);
    FILE *file = fopen(path, "we");
    if (!file) return lab_fail_errno(error, path);
    bool written = fputs(text, file) >= 0;
    return (fclose(file) == 0 && written) || lab_fail_errno(error, path);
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
