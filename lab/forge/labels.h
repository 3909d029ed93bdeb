#ifndef LAB_LABELS_H
#define LAB_LABELS_H

#include "forge/client.h"

/* The "labels" of a request: names for GitHub, and ids for Gitea. Those that the repository lacks are made; one that
 * we may not make is left out, with a warning. */
Json *labels_provide(Forge *forge, const GPtrArray *names, Progress *progress, GError **error);

#endif
