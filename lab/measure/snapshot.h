/* A working tree as it stands, less the products of earlier builds: what git ignores, object files and CMake's
 * build folders. Those were made with other flags, and point back into the original. */
#ifndef LAB_SNAPSHOT_H
#define LAB_SNAPSHOT_H

#include "base/error.h"

/* The date of the programs and libraries in a copy. */
enum { SNAPSHOT_OLD_SECONDS = 1 };

typedef struct {
    char *root;
    char *project;       /* the root, or a folder in it */
    GHashTable *tracked; /* by git: all that is taken outside the project */
    char *cache;         /* our own files, which may lie under the root and are left out */
    GPtrArray *paths;    /* relative to the root; a folder comes before what it holds */
    GChecksum *digest;   /* changes whenever a file does */
} Snapshot;

Snapshot *snapshot_take(const char *root, GError **error);

/* Of a `folder` whose path ends with `place`, such as "/cpp", from the top of its repository. `place` may be empty. */
Snapshot *snapshot_take_from_top(const char *folder, const char *place, GError **error);

void snapshot_free(Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_free)

bool snapshot_copy(const Snapshot *snapshot, const char *destination, GError **error);

#endif
