#ifndef LAB_FILES_H
#define LAB_FILES_H

#include "base/error.h"

/* A folder's entries in order of name. */
GPtrArray *files_list(const char *directory, GError **error);

/* The paths of the files at any depth in a folder that `is_wanted`, in order. No link is followed. */
GPtrArray *files_find(const char *directory, bool (*is_wanted)(const char *path));

/* Appends what a descriptor has next. Ctrl-C ends the wait for it. */
bool files_read_more(int descriptor, const char *source, GString *text, bool *ended, GError **error);

bool files_make_directory(const char *path, GError **error);

bool files_check_writable(const char *path, GError **error);

/* All of it, or else errno says why not. */
bool files_write(int descriptor, const char *data, size_t size);

/* A regular file, or the one that a link leads to, is replaced whole or not at all. A pipe or a device is written
 * through. */
bool files_save(const char *path, const char *text, GError **error);

bool files_disk_is_full(const char *path);

/* Waits until no other run has the folder. Gives a descriptor whose closing ends our turn, or -1. */
int files_lock_folder(const char *path, GError **error);

/* Removes what the folder holds, read-only parts too, and follows no link. */
void files_empty_directory(const char *path);

/* Whether `path` is `directory` or lies in it. Both are canonical. */
bool files_is_within(const char *path, const char *directory);

bool files_has_suffix(const char *path, const char *const *suffixes);
bool files_is_c(const char *path);
bool files_is_cxx(const char *path);
bool files_is_shared_library(const char *path);
bool files_is_elf(const char *path);
bool files_is_executable(const char *path); /* and no folder */

/* `path` from the root, with its links and dots as they are. */
char *files_absolute(const char *path);

#endif
