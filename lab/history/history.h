/* The database of a project's runs. */
#ifndef LAB_HISTORY_H
#define LAB_HISTORY_H

#include "base/settings.h"
#include "results/series.h"

/* The machine of a data.js, which names none. */
#define ACTION_MACHINE "github-action-benchmark"

/* Only HISTORY_CREATE makes a database that is not there. */
typedef enum { HISTORY_EXISTING, HISTORY_CREATE } HistoryAccess;

typedef struct History History;

/* Globs, of which NULL takes all. */
typedef struct {
    char **names;
    char *metric, *machine, *configuration, *branch;
} Selection;

/* A NULL `path` is .lanelab/history.db at the settings' root. `settings` must outlast the history. */
History *history_open(const char *path, const Settings *settings, HistoryAccess access, GError **error);
void history_close(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_close)

const char *history_path(const History *history);

/* Leaves out excluded runs. `selection` may be NULL.
 *
 * No two tracks have the same machine, configuration and branch, and no two series of a track the same name and
 * metric: where they would, the one that was recorded later has what sets it apart added in brackets. */
Timeline *history_load(History *history, const Selection *selection, GError **error);

#endif
