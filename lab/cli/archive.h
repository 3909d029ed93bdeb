/* What the commands that use a history share: --db, and the options that pick series from it. */
#ifndef LAB_ARCHIVE_H
#define LAB_ARCHIVE_H

#include "cli/command.h"
#include "history/history.h"

typedef struct {
    char *path;
    Selection selection;

    /* Set by archive_open. */
    Settings *settings;
    History *history;
} Archive;

/* --db, --filter, --metric, --machine, --config and --branch. */
void archive_accept_options(Archive *archive, Invocation *invocation);

/* All but --filter and --metric. */
void archive_accept_tracks(Archive *archive, Invocation *invocation);

/* --db alone. */
void archive_accept_path(Archive *archive, Invocation *invocation);

void archive_clear(Archive *archive);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Archive, archive_clear)

/* Loads the settings, and opens the history. */
bool archive_open(Archive *archive, HistoryAccess access, GError **error);

#endif
