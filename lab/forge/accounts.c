#include "forge/accounts.h"

#include "results/records.h"

/* No account has this name. */
static const char own_key[] = " own";

static bool is_gitea(const Forge *forge) { return forge_address(forge)->kind == FORGE_GITEA; }

const char *forge_ci_login(const Forge *forge) { return is_gitea(forge) ? "gitea-actions" : "github-actions[bot]"; }

/* The tokens of GitHub's apps, Actions among them, are refused /user; but GraphQL names their account. */
static char *ask_own_login(Forge *forge, GError **error) {
    g_autoptr(GError) refusal = NULL;
    g_autoptr(Json) user = forge_get(forge, &refusal, "/user");
    if (member_text(user, "login")) return g_strdup(member_text(user, "login"));
    if (is_gitea(forge) || !g_error_matches(refusal, FORGE_ERROR, 403)) {
        if (refusal)
            g_propagate_error(error, g_steal_pointer(&refusal));
        else
            lab_fail(error, "%s/user names no account", forge_address(forge)->api);
        return NULL;
    }
    g_clear_error(&refusal);
    g_autoptr(Json) answer = forge_query(forge, "{viewer{login}}", &refusal);
    if (answer || refusal->domain == FORGE_ERROR)
        return g_strdup(member_text(member(member(answer, "data"), "viewer"), "login") ?: forge_ci_login(forge));
    g_propagate_error(error, g_steal_pointer(&refusal));
    return NULL;
}

const char *forge_own_login(Forge *forge, GError **error) {
    Json *memory = forge_memory(forge);
    g_autofree char *login = has_member(memory, own_key) ? NULL : ask_own_login(forge, error);
    if (login) record_text(memory, own_key, login);
    return member_text(memory, own_key);
}

/* Gitea's own accounts have ids below 0, which no person who takes the name can have. */
bool forge_is_ours(Forge *forge, Json *user, bool *ours, GError **error) {
    *ours = member_is(user, "login", forge_ci_login(forge)) && (!is_gitea(forge) || member_whole(user, "id") < 0);
    if (*ours) return true;
    const char *login = forge_own_login(forge, error);
    *ours = login && member_is(user, "login", login);
    return login != NULL;
}

/* GitHub gives its maintainers as "write". */
bool forge_can_write(Forge *forge, const char *login, bool *can, GError **error) {
    g_autofree char *escaped = g_uri_escape_string(login, NULL, FALSE);
    g_autoptr(GError) refusal = NULL;
    g_autoptr(Json) access = forge_get(forge, &refusal, "collaborators/%s/permission", escaped);
    *can = g_strv_contains((const char *[]){"write", "admin", "owner", NULL}, member_text(access, "permission") ?: "");
    if (access || g_error_matches(refusal, FORGE_ERROR, 404)) return true;
    g_propagate_error(error, g_steal_pointer(&refusal));
    return false;
}

/* A refusal to tell is no error, or any stranger could stop us. Gitea still lists those who can be assigned, which it
 * describes as the users with write access. */
static bool is_writer(Forge *forge, const char *login, bool *writer, GError **error) {
    g_autoptr(GError) refusal = NULL;
    if (forge_can_write(forge, login, writer, &refusal)) return true;
    if (!g_error_matches(refusal, FORGE_ERROR, 403)) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    if (!is_gitea(forge)) return true;
    g_autoptr(Json) writers = forge_get(forge, error, "assignees");
    FOR_EACH_ITEM(user, writers) *writer |= member_is(user, "login", login);
    return writers != NULL;
}

bool forge_trusts(Forge *forge, Json *user, bool *trusted, GError **error) {
    const char *login = member_text(user, "login");
    if (!forge_is_ours(forge, user, trusted, error)) return false;
    if (*trusted || !login) return true;
    Json *memory = forge_memory(forge);
    if (has_member(memory, login)) {
        *trusted = member_is_true(memory, login);
        return true;
    }
    if (!is_writer(forge, login, trusted, error)) return false;
    record_flag(memory, login, *trusted);
    return true;
}
