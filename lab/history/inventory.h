/* A history's runs, tracks and commits, without their points. */
#ifndef LAB_INVENTORY_H
#define LAB_INVENTORY_H

#include "history/tracks.h"

typedef struct {
    const char *path, *repository; /* interned; the second may be NULL */
    GArray *commits;               /* Commit: all, oldest first */
    GArray *runs;                  /* Run: all */
    GPtrArray *groups;             /* RunGroup: those selected */
    GHashTable *positions;
} Inventory;

/* Of `selection`, which may be NULL, only the machine, configuration and branch count. */
Inventory *history_inventory(History *history, const Selection *selection, GError **error);
void inventory_free(Inventory *inventory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inventory, inventory_free)

/* The same between sql_begin and sql_end. */
Inventory *inventory_take(History *history, const Selection *selection);

/* `hash` is a run's own. */
guint inventory_position(const Inventory *inventory, const char *hash);
const Commit *inventory_commit(const Inventory *inventory, const char *hash);

/* Each of `names`, which ends with NULL, is a run, or a commit with all its selected runs. Gives the number of runs
 * that were not so already. If one names nothing, nothing changes. */
bool history_exclude(History *history, const Selection *selection, const char *const *names, bool excluded,
                     guint *changed, GError **error);

#endif
