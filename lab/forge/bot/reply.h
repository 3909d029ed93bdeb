/* All that the bot says. Whatever a comment or step 2 gave stands in a code span or a code block. */
#ifndef LAB_BOT_REPLY_H
#define LAB_BOT_REPLY_H

#include "forge/bot/request.h"
#include "report/report.h"

/* Where things are. Each may be NULL. */
typedef struct {
    const char *repository, *run; /* web addresses */
    const char *results;          /* step 2's folder */
    GHashTable *artifacts;        /* from a target to its artifact's address */
} Places;

/* What comment_put and its kin know our reply to this request by. */
char *reply_marker(const Request *request);

Report *reply_acknowledging(const Request *request, const Places *places);

/* Either text may be NULL. */
Report *reply_refusing(const char *reason, const char *usage);

/* One of those as Markdown of at most `most` characters, after a mention of the requester. */
char *reply_addressed(const Request *request, const Report *report, size_t most);

/* Step 3, as Markdown that fits a comment. `was_cancelled` explains a missing result. */
char *reply_with_results(const Request *request, const Places *places, bool was_cancelled);

#endif
