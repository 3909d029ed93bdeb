/* Who we are on the forge, and whose word counts. `user` is that member of an issue or a comment. */
#ifndef LAB_ACCOUNTS_H
#define LAB_ACCOUNTS_H

#include "forge/client.h"

/* The name of the token's account, or NULL with an error. */
const char *forge_own_login(Forge *forge, GError **error);

/* The account that the forge's CI acts as. */
const char *forge_ci_login(const Forge *forge);

/* Whether it is the token's account, or the CI's. */
bool forge_is_ours(Forge *forge, Json *user, bool *ours, GError **error);

/* Write, admin or owner, by the collaborator-permission endpoint. Gitea tells only a repository's admins. */
bool forge_can_write(Forge *forge, const char *login, bool *can, GError **error);

/* Whether it is ours, or has write access. */
bool forge_trusts(Forge *forge, Json *user, bool *trusted, GError **error);

#endif
