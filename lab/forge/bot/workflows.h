/* The CI workflows that `init` writes. */
#ifndef LAB_BOT_WORKFLOWS_H
#define LAB_BOT_WORKFLOWS_H

#include "forge/address.h"
#include "forge/bot/policy.h"

typedef struct {
    char *path; /* absolute */
    char *text;
    const char *purpose;
} Workflow;

/* Workflow. `source` is ADDRESS@COMMIT of lanelab itself, or NULL to leave that to a repository variable, or "."
 * when the project is lanelab, and each job is to build what it has checked out. */
GPtrArray *workflows_for(const Settings *settings, ForgeKind kind, const char *source, GError **error);

#endif
