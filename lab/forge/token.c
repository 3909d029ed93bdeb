#include "forge/token.h"

#include <stdlib.h>
#include <string.h>

static const char any_variable[] = "LANELAB_TOKEN";
static const char *const kind_variables[FORGE_KIND_COUNT] = {"GITHUB_TOKEN", "GITEA_TOKEN"};

static char *take(const char *variable) {
    char *value = getenv(variable);
    if (!value) return NULL;
    g_autofree char *token = g_strstrip(g_strdup(value));
    explicit_bzero(value, strlen(value));
    g_unsetenv(variable);
    return *token ? g_steal_pointer(&token) : NULL;
}

Tokens tokens_take(void) {
    Tokens tokens = {.any = take(any_variable)};
    for (ForgeKind kind = 0; kind < FORGE_KIND_COUNT; kind++) tokens.of_kind[kind] = take(kind_variables[kind]);
    return tokens;
}

void tokens_clear(Tokens *tokens) {
    g_free(tokens->any);
    for (ForgeKind kind = 0; kind < FORGE_KIND_COUNT; kind++) g_free(tokens->of_kind[kind]);
}

const char *tokens_choose(const Tokens *tokens, ForgeKind kind, GError **error) {
    const char *token = tokens->any ? tokens->any : tokens->of_kind[kind], *end = token;
    while (end && g_ascii_isgraph(*end)) end++;
    if (end && !*end) return token;
    if (token)
        lab_fail(error, "%s holds a space or another character that no token has",
                 tokens->any ? any_variable : kind_variables[kind]);
    else
        lab_fail(error, "set %s or %s to a token that may write issues", any_variable, kind_variables[kind]);
    return NULL;
}
