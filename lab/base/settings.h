/* lanelab.ini of the tree that we were started in. */
#ifndef LAB_SETTINGS_H
#define LAB_SETTINGS_H

#include "base/error.h"

#define SETTINGS_FILE "lanelab.ini"

typedef struct {
    char *key, *value; /* the key as typed; the value is never empty */
    guint line;
} Setting;

/* What stands under one [benchmarks GLOB], with NULL for a list that is not given. */
typedef struct {
    char *glob;
    char **labels;
    char **owners; /* accounts or ORGANISATION/TEAM, without the @ */
} Ownership;

/* A value is NULL when the file does not give it. */
typedef struct {
    char *root; /* the file's folder; without a file, the repository's top or else the current folder */
    char *path;
    char *build, *program, *command, *check_stdout, *bench, *bench_flags, *cflags, *threshold;
    char *repository, *forge, *api, *dashboard, *branch;
    GPtrArray *ownerships;    /* Ownership; these three are in the file's order, and set by settings_load */
    GPtrArray *targets, *bot; /* Setting; their reader checks the keys */
} Settings;

/* Looks in the current folder and those above it, up to the repository's top. */
Settings *settings_load(GError **error);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

/* The one with this key in any letter case, where - and _ are alike; or NULL. */
const Setting *settings_find(const GPtrArray *section, const char *key);

/* The items of a value that `separators` divide, trimmed, and none empty. */
char **settings_split(const char *value, const char *separators);

/* A settings file with these values, and a comment on each key. */
char *settings_to_text(const Settings *settings);

#endif
