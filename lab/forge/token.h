/* The forge's token comes from the environment alone. */
#ifndef LAB_TOKEN_H
#define LAB_TOKEN_H

#include "forge/address.h"

typedef struct {
    char *any, *of_kind[FORGE_KIND_COUNT];
} Tokens;

/* Moves the tokens out of our environment, and out of what /proc shows of it. Call it before any child starts, which
 * settings_load does. */
Tokens tokens_take(void);
void tokens_clear(Tokens *tokens);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tokens, tokens_clear)

/* One forge's token is never offered to the other. */
const char *tokens_choose(const Tokens *tokens, ForgeKind kind, GError **error);

#endif
