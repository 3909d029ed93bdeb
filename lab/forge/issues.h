/* The issues on a forge that bear a fingerprint which we trust. */
#ifndef LAB_ISSUES_H
#define LAB_ISSUES_H

#include "forge/client.h"

typedef struct {
    gint64 number;
    bool open;
    bool ours; /* and not just by someone with write access */
    Json *fingerprint;
} Issue;

typedef struct {
    Forge *forge;     /* NULL: there are none, and nothing is asked */
    GPtrArray *all;   /* Issue, oldest first */
    gint64 last_seen; /* the highest number of any issue */
} Issues;

Issues *issues_load(Forge *forge, GError **error);
void issues_free(Issues *issues);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Issues, issues_free)

/* Adds those that were opened since. */
bool issues_load_newer(Issues *issues, GError **error);

#endif
