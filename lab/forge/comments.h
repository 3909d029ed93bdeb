/* Our comments on an issue or a pull request. Each starts with a hidden marker, by which we find it again. */
#ifndef LAB_COMMENTS_H
#define LAB_COMMENTS_H

#include "forge/client.h"
#include "report/report.h"

#define MARKER_START "<!-- lanelab "
#define MARKER_END " -->"

/* The report as Markdown of at most `most` characters, in which no text can pass for a marker. */
char *forge_markdown(const Report *report, size_t most);

/* `marker` is words of ours, such as "reply 123". These give the comment.
 * `markdown` leaves room for the marker: FORGE_LONGEST_COMMENT does for one of 100 bytes. */
enum { FORGE_LONGEST_COMMENT = FORGE_LONGEST_BODY - 128 };
/* Edits the comment that has the marker, or else adds one. */
Json *comment_put(Forge *forge, gint64 issue, const char *marker, const char *markdown, GError **error);
Json *comment_edit(Forge *forge, gint64 comment, const char *marker, const char *markdown, GError **error);

#endif
