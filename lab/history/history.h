/* The database of a project's runs. */
#ifndef LAB_HISTORY_H
#define LAB_HISTORY_H

#include "base/settings.h"
#include "results/series.h"

/* Only HISTORY_CREATE makes a database that is not there. */
typedef enum { HISTORY_EXISTING, HISTORY_CREATE } HistoryAccess;

typedef struct History History;

/* Globs, of which NULL takes all. */
typedef struct {
    char **names;
    char *metric, *machine, *configuration, *branch;
} Selection;

/* A NULL `path` is .lanelab/history.db at the settings' root. */
History *history_open(const char *path, const Settings *settings, HistoryAccess access, GError **error);
void history_close(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_close)

/* Leaves out excluded runs. */
Timeline *history_load(History *history, const Selection *selection, GError **error);

#endif
