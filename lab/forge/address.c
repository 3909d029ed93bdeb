#include "forge/address.h"

#include "base/git.h"
#include "forge/http.h"

#include <string.h>

static const char github[] = "https://github.com";

void forge_address_free(ForgeAddress *address) {
    g_free(address->web);
    g_free(address->api);
    g_free(address->name);
    g_free(address);
}

/* The groups of a match from 1, or NULL. */
static char **match(const char *pattern, const char *text) {
    g_auto(GStrv) groups =
        g_regex_split_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DOLLAR_ENDONLY, 0);
    return g_strv_length(groups) > 1 ? g_steal_pointer(&groups) : NULL;
}

/* Over ssh, only github.com is known to have its pages on the same host and the usual port. */
static char *web_address_of(const char *remote) {
    g_auto(GStrv) on_github = match("^(?:\\w+://)?(?:[^/]*@)?(?:www\\.)?github\\.com[:/](.*)$", remote);
    g_auto(GStrv) on_web = match("^(https?://)(?:[^/]*@)?(.*)$", remote);
    if (on_github) return g_strconcat(github, "/", on_github[1], NULL);
    return on_web ? g_strconcat(on_web[1], on_web[2], NULL) : NULL;
}

static char *address_in_ci(void) {
    const char *server = g_getenv("GITHUB_SERVER_URL"), *name = g_getenv("GITHUB_REPOSITORY");
    return server && name ? g_build_path("/", server, name, NULL) : NULL;
}

static char *find_repository(const Settings *settings, const char *in_ci) {
    if (settings->repository || in_ci) return web_address_of(settings->repository ? settings->repository : in_ci);
    g_autofree char *remote = git_origin(settings->root, NULL);
    return remote ? web_address_of(remote) : NULL;
}

static bool find_kind(const Settings *settings, const char *server, bool runs_us, ForgeKind *kind, GError **error) {
    const char *name = settings->forge;
    if (!name && g_str_equal(server, github)) name = "github";
    if (!name && runs_us) name = g_getenv("GITEA_ACTIONS") ? "gitea" : "github";
    if (!name)
        return lab_fail(error, "%s: say what runs at %s, with `forge = github` or `forge = gitea`", settings->path,
                        server);
    *kind = g_ascii_strcasecmp(name, "gitea") == 0 ? FORGE_GITEA : FORGE_GITHUB;
    return *kind == FORGE_GITEA || g_ascii_strcasecmp(name, "github") == 0 ||
           lab_fail(error, "%s: forge: \"%s\" is not github or gitea", settings->path, name);
}

static char *find_api(const Settings *settings, const char *server, bool runs_us, ForgeKind kind) {
    const char *given = settings->api ? settings->api : runs_us ? g_getenv("GITHUB_API_URL") : NULL;
    if (given && *given) return g_strndup(given, strlen(given) - g_str_has_suffix(given, "/"));
    if (kind == FORGE_GITEA) return g_strconcat(server, "/api/v1", NULL);
    return g_str_equal(server, github) ? g_strdup("https://api.github.com") : g_strconcat(server, "/api/v3", NULL);
}

ForgeAddress *forge_locate(const Settings *settings, GError **error) {
    g_autofree char *in_ci = address_in_ci(), *repository = find_repository(settings, in_ci);
    g_auto(GStrv) parts =
        match("^(https?://[^\\s?#@]+)/(\\w[\\w.-]*/[\\w.-]*?[\\w-])(?:\\.git)?/*$", repository ? repository : "");
    if (!parts) {
        lab_fail(error, "%s: %s, such as `repository = https://github.com/OWNER/NAME`", settings->path,
                 settings->repository ? "`repository` is not a repository's web address"
                                      : "no forge is known for this project; give its web address");
        return NULL;
    }
    const char *server = parts[1];
    g_autoptr(ForgeAddress) address = g_new0(ForgeAddress, 1);
    g_autofree char *server_prefix = g_strconcat(server, "/", NULL);
    bool runs_us = in_ci && g_str_has_prefix(in_ci, server_prefix);
    if (!find_kind(settings, server, runs_us, &address->kind, error)) return NULL;
    address->name = g_strdup(parts[2]);
    address->web = g_strconcat(server_prefix, address->name, NULL);
    address->api = find_api(settings, server, runs_us, address->kind);
    g_autofree char *origin = http_origin(address->api, error);
    if (!origin) g_prefix_error(error, "%s: the forge's API ", settings->path);
    return origin ? g_steal_pointer(&address) : NULL;
}
