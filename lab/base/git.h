#ifndef LAB_GIT_H
#define LAB_GIT_H

#include "base/error.h"

/* Runs git in `directory` with the arguments up to NULL, and gives its output less the last line end.
 * It takes no optional lock, so asking about a repository never writes to it. */
char *git_output(const char *directory, GError **error, ...) G_GNUC_NULL_TERMINATED;

/* The same with a list of arguments, and all of the output. `environment` may be NULL for the usual one. */
GString *git_call(const char *directory, char **environment, const char *const *arguments, GError **error);

/* The same for a command whose output does not matter. */
bool git_run(const char *directory, GError **error, ...) G_GNUC_NULL_TERMINATED;

/* Makes an empty repository, and its folder, for hashes of the kind that `commit` is. */
bool git_init_for(const char *directory, const char *commit, GError **error);

/* As git_output, for a command with -z: its records. */
GPtrArray *git_records(const char *directory, GError **error, ...) G_GNUC_NULL_TERMINATED;

/* The same, with `arguments` that end with NULL. */
GPtrArray *git_records_of(const char *directory, const char *const *arguments, GError **error);

/* These give NULL outside a repository, or when there is no such commit. */
char *git_top(const char *directory, GError **error);
char *git_commit(const char *directory, const char *revision);

char *git_head(const char *directory, GError **error);
/* The address of the remote "origin". */
char *git_origin(const char *directory, GError **error);

bool git_is_shallow(const char *directory);

/* The end of a message that says that a commit is missing; empty unless the clone is shallow. */
const char *git_advice_if_shallow(const char *directory);

/* The same for a `revision` that git does not know. It may name a branch that was meant, or how to fetch one. */
char *git_advice_on_revision(const char *directory, const char *revision);

/* The page that a remote's address most likely has, with no user, password or query. NULL for a path. */
char *git_web_address(const char *remote);

/* Whether the repository that `directory` is in tracks `path`, or anything under it. */
bool git_tracks(const char *directory, const char *path);

/* Whether tracked files under `directory` differ from HEAD. */
bool git_has_changes(const char *directory);

#endif
