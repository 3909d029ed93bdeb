/* The branch whose history a commit belongs in, when nobody says. Each is interned. */
#ifndef LAB_BRANCH_H
#define LAB_BRANCH_H

#include "base/settings.h"

/* That of the settings, else the remote's default, else main or master, else the one that is checked out. */
const char *branch_of_project(const Settings *settings);

/* `trunk`, the project's, if it has the commit; else the one that is checked out or that CI names; else any that has
 * it. `hash` is one that git knows. */
const char *branch_of_commit(const Settings *settings, const char *trunk, const char *hash);

/* The set of the hashes, interned, of a branch's latest hundred thousand commits. */
GHashTable *branch_commits(const Settings *settings, const char *branch);

#endif
