/* A history as JSON: one file, or a folder that git can hold. docs/history.md has the format.
 *
 * A folder's files are never changed or removed, and are named after their content, so two exports merge without a
 * conflict. */
#ifndef LAB_TRANSFER_H
#define LAB_TRANSFER_H

#include "history/history.h"

/* What was not there yet. */
typedef struct {
    guint runs;
    guint files; /* written or read */
} Transfer;

/* A path that ends in .json is one file, and any other a folder. */
bool history_export(History *history, const char *path, Transfer *transfer, GError **error);

/* Adds all that is missing, or nothing. */
bool history_import(History *history, const char *path, Transfer *transfer, GError **error);

#endif
