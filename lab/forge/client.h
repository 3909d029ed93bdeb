/* The REST API of GitHub or Gitea. The client waits out rate limits, repeats what is safe to repeat, and goes nowhere
 * but to the configured origin. */
#ifndef LAB_CLIENT_H
#define LAB_CLIENT_H

#include "base/progress.h"
#include "forge/token.h"
#include "results/members.h"

/* A refusal by the forge. Its code is the HTTP status. */
#define FORGE_ERROR forge_error_quark()
GQuark forge_error_quark(void);

/* Characters in the body of an issue or a comment. */
enum { FORGE_LONGEST_BODY = 65536 };

typedef struct Forge Forge;

/* Sends nothing yet. */
Forge *forge_open(const Settings *settings, const Tokens *tokens, Progress *progress, GError **error);
void forge_close(Forge *forge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Forge, forge_close)

const ForgeAddress *forge_address(const Forge *forge);

/* What we have learnt of accounts, by name. It is for accounts.c. */
Json *forge_memory(Forge *forge);

/* A path lies under the repository, such as "issues/7"; with a slash first, under the API's root. Escape what others
 * wrote with g_uri_escape_string. */
Json *forge_get(Forge *forge, GError **error, const char *path_format, ...) G_GNUC_PRINTF(3, 4);
Json *forge_patch(Forge *forge, Json *changes, GError **error, const char *path_format, ...) G_GNUC_PRINTF(4, 5);

/* GitHub's GraphQL, for reading. */
Json *forge_query(Forge *forge, const char *query, GError **error);

typedef enum { VISIT_NEXT, VISIT_DONE, VISIT_FAILED } Visit;
typedef Visit ForgeVisitor(Json *item, void *data, GError **error);

/* Shows `visit` the items of a list, page by page. */
bool forge_list(Forge *forge, const char *path, ForgeVisitor *visit, void *data, GError **error);

/* Looks for what a POST would have made, and leaves `found` NULL if it is not there. */
typedef bool ForgeSearch(Forge *forge, void *data, Json **found, GError **error);

/* After a failure that leaves it unclear whether the forge acted, `search` decides whether to send it again. */
Json *forge_post(Forge *forge, const char *path, Json *body, ForgeSearch *search, void *data, GError **error);

#endif
