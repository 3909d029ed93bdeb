/* Where a command was given: under a pull request or an issue, or by hand. */
#ifndef LAB_BOT_THREAD_H
#define LAB_BOT_THREAD_H

#include "forge/client.h"

typedef struct {
    const Settings *settings;
    Forge *forge;  /* NULL by hand, where HEAD stands for the pull request */
    gint64 number; /* of the pull request or issue */
    bool is_pull;
    Json *comment; /* as the event gave it */
} Thread;

typedef struct {
    char *head, *merge_base;
    char *base;  /* the tip of its base branch */
    char *doubt; /* why `head` may not be what the commenter saw, or NULL */
} Pull;

/* Fetches its commits. By hand, number 0 is HEAD. */
Pull *thread_pull(const Thread *thread, gint64 number, GError **error);
void pull_free(Pull *pull);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pull, pull_free)

#endif
