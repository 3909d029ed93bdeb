/* Folders outside the user's tree to build in. A lock marks one as in use, so runs at the same time are safe,
 * and what a killed run leaves is swept up by the next. */
#ifndef LAB_CACHE_H
#define LAB_CACHE_H

#include "base/error.h"
#include "base/progress.h"

typedef struct {
    char *path;
    bool complete;
    int lock;
} CacheEntry;

/* All that we keep lies in it. */
char *cache_root(void);

/* The path of a folder there that can be written to. */
char *cache_make_folder(const char *name, GError **error);

/* Fails with LAB_ERROR_NO_ROOM if the cache's disk is full, or if the log of a tool that failed there says that it was.
 */
bool cache_check_room(const char *log, GError **error);

/* Moves it to the temporary folder, for the rest of this process. A lock on a folder of a shared file system holds
 * for one machine alone, so the nodes of a cluster would sweep up each other's builds. */
bool cache_keep_on_this_node(GError **error);

/* An entry that is not complete is empty, and ours alone to fill. Waits while another run is filling it. */
CacheEntry *cache_open(const char *key, Progress *progress, GError **error);
CacheEntry *cache_open_scratch(GError **error);
bool cache_complete(CacheEntry *entry, GError **error);

/* Removes the entry unless it is complete. */
void cache_entry_free(CacheEntry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CacheEntry, cache_entry_free)

/* Removes an entry that no run is using. */
void cache_discard(const char *key);

/* The TMPDIR for compilers, so that the files of one that is killed go with the scratch folder. */
const char *cache_for_temporaries(const CacheEntry *scratch);

#endif
