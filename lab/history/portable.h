/* What an export and an import agree on. */
#ifndef LAB_PORTABLE_H
#define LAB_PORTABLE_H

#include "results/members.h"

#define RUNS_FOLDER "runs"
#define NOTES_FOLDER "notes"
#define SUITE_FILE "suite.json"
#define VERSION_KEY "lanelab_history"

enum { PORTABLE_VERSION = 1, MOST_COLUMNS = 4 };

/* A table whose rows travel as they are. Merging rows in any order, any number of times, ends the same. */
typedef struct {
    const char *name;
    const char *columns[MOST_COLUMNS + 1];
    const char *merge; /* what follows ON CONFLICT */
} PortableTable;

/* It ends with a NULL name. */
extern const PortableTable portable_tables[];

/* The paths of the JSON files in one of an export's two folders, in order. */
GPtrArray *portable_files(const char *export, const char *folder);

/* The run that a file of RUNS_FOLDER is named after, interned. */
const char *portable_run_of(const char *path);

/* Gives `take` each entry of a file but its first, which holds the version. `state` is the Reading's. */
bool portable_read(const char *path, void (*take)(Reading *reading, json_object *entry), void *state, GError **error);

#endif
