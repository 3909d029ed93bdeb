/* Files kept on a branch of `origin` that shares nothing with the project's own. The user's checkout is only read. */
#ifndef LAB_BOT_BRANCH_H
#define LAB_BOT_BRANCH_H

#include "base/error.h"

/* Gets a folder with the branch's files, which is empty if there is no such branch yet. */
typedef bool BranchVisitor(const char *folder, bool is_new, void *data, GError **error);

bool branch_read(const char *repository, const char *name, BranchVisitor *visit, void *data, GError **error);

/* Commits and pushes what `visit` changes. When another push comes first, it starts again from that one. */
bool branch_update(const char *repository, const char *name, BranchVisitor *visit, void *data, bool *changed,
                   GError **error);

/* Makes the branch one commit, with the files of `folder`. */
bool branch_replace(const char *repository, const char *name, const char *folder, GError **error);

#endif
