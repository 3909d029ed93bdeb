/* A dashboard's folder. Every file but index.html is named for its content, so the new dashboard grows beside the old
 * one, replacing index.html switches between them, and no cache can mix the two. */
#ifndef LAB_SITE_FOLDER_H
#define LAB_SITE_FOLDER_H

#include "base/error.h"

typedef struct SiteFolder SiteFolder;

/* Waits for any other writer. Refuses a folder whose index.html is not a dashboard's. */
SiteFolder *site_folder_open(const char *path, GError **error);
void site_folder_close(SiteFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SiteFolder, site_folder_close)

/* `name` is such as "chunk.js". Gives the file's address from index.html. */
char *site_folder_add(SiteFolder *folder, const char *name, const char *text, GError **error);

/* Writes index.html, and removes the files of earlier dashboards. */
bool site_folder_publish(SiteFolder *folder, const char *page, GError **error);

#endif
