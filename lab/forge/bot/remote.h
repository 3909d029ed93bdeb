/* The repository's remote, `origin`, as git reaches it. */
#ifndef LAB_BOT_REMOTE_H
#define LAB_BOT_REMOTE_H

#include "base/error.h"

/* From now on, each git that we start sends `token` to the server of `address` and to no other. Nothing is saved. */
void remote_authorise(const char *address, const char *token);

bool is_full_hash(const char *text);

/* Does nothing if the repository has the commit. */
bool remote_fetch_commit(const char *repository, const char *hash, GError **error);

/* Gives the commit that `ref`, such as refs/heads/main, is at there now. */
char *remote_fetch_ref(const char *repository, const char *ref, GError **error);

/* The commit of a revision, where a branch may be one that only `origin` has; or NULL. */
char *branch_commit(const char *repository, const char *revision);

#endif
