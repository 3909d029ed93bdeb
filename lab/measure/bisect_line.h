/* A way through history from one commit to another, in which each commit is a parent or a child of the next. */
#ifndef LAB_BISECT_LINE_H
#define LAB_BISECT_LINE_H

#include "base/error.h"

typedef struct {
    GPtrArray *commits; /* full hashes, interned */
    guint oldest;       /* the line goes back in time to this position, and then forward; 0 for an ancestor */
} Line;

/* At a merge it takes the first parent that leads to the other end. */
Line *line_between(const char *repository, const char *from, const char *to, GError **error);
void line_free(Line *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Line, line_free)

const char *line_commit(const Line *line, guint position);

/* For each parent of `commit` but `parent`, the line to it from where the two forked. None unless it is a merge. */
GPtrArray *lines_merged_by(const char *repository, const char *commit, const char *parent, GError **error);

/* A revision's full hash, interned. */
const char *line_resolve(const char *repository, const char *revision, GError **error);

#endif
