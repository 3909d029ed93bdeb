#ifndef LAB_CHECKOUT_H
#define LAB_CHECKOUT_H

#include "base/error.h"
#include "base/progress.h"

/* Writes a commit and its submodules into a new folder, leaving the repository's tree, index and refs as they are.
 * The copy is a repository too, with the same tags, for builds that run `git describe`. */
bool checkout_commit(const char *repository, const char *commit, const char *destination, Progress *progress,
                     GError **error);

#endif
