/* lanelab.ini of the tree that we were started in. */
#ifndef LAB_SETTINGS_H
#define LAB_SETTINGS_H

#include "base/error.h"

#define SETTINGS_FILE "lanelab.ini"

/* A value is NULL when the file does not give it. */
typedef struct {
    char *root; /* the file's folder; without a file, the repository's top or else the current folder */
    char *path;
    char *build, *program, *command, *check_stdout, *bench, *bench_flags, *cflags, *threshold;
} Settings;

/* Looks in the current folder and those above it, up to the repository's top. */
Settings *settings_load(GError **error);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

/* A settings file with these values, and a comment on each key. */
char *settings_to_text(const Settings *settings);

#endif
