/* Which forge holds the project, and where. */
#ifndef LAB_ADDRESS_H
#define LAB_ADDRESS_H

#include "base/settings.h"

typedef enum { FORGE_GITHUB, FORGE_GITEA, FORGE_KIND_COUNT } ForgeKind;

/* No address ends with a slash, or holds a password. */
typedef struct {
    ForgeKind kind;
    char *web;  /* the repository's page */
    char *api;  /* https, or http on loopback */
    char *name; /* OWNER/NAME */
} ForgeAddress;

/* From the settings, else the variables of the forge's CI, else the remote "origin". It touches no network, and fails
 * where it would have to guess. */
ForgeAddress *forge_locate(const Settings *settings, GError **error);
void forge_address_free(ForgeAddress *address);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ForgeAddress, forge_address_free)

#endif
