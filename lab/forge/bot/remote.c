#include "forge/bot/remote.h"

#include "base/git.h"

#include <string.h>

/* The environment, unlike a command line, is hidden from other users. */
static void configure_git(const char *server, const char *name, const char *value) {
    const char *given = g_getenv("GIT_CONFIG_COUNT");
    guint count = given ? (guint)g_ascii_strtoull(given, NULL, 10) : 0;
    g_autofree char *key_variable = g_strdup_printf("GIT_CONFIG_KEY_%u", count);
    g_autofree char *value_variable = g_strdup_printf("GIT_CONFIG_VALUE_%u", count);
    g_autofree char *key = g_strdup_printf("http.%s.%s", server, name), *more = g_strdup_printf("%u", count + 1);
    g_setenv(key_variable, key, TRUE);
    g_setenv(value_variable, value, TRUE);
    g_setenv("GIT_CONFIG_COUNT", more, TRUE);
}

void remote_authorise(const char *address, const char *token) {
    g_autoptr(GUri) uri = g_uri_parse(address, G_URI_FLAGS_NONE, NULL);
    if (!uri || !token) return;
    g_autofree char *server = g_uri_join(G_URI_FLAGS_NONE, g_uri_get_scheme(uri), NULL, g_uri_get_host(uri),
                                         g_uri_get_port(uri), "/", NULL, NULL);
    g_autofree char *login = g_strconcat("x-access-token:", token, NULL);
    g_autofree char *encoded = g_base64_encode((const guchar *)login, strlen(login));
    g_autofree char *header = g_strconcat("Authorization: Basic ", encoded, NULL);
    configure_git(server, "extraHeader", ""); /* drops one that a checkout saved */
    configure_git(server, "extraHeader", header);
    configure_git(server, "followRedirects", "false");
}

bool is_full_hash(const char *text) {
    return text && g_regex_match_simple("^[0-9a-f]{40}([0-9a-f]{24})?\\z", text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static bool fetch(const char *repository, const char *what, GError **error) {
    return git_run(repository, error, "-c", "maintenance.auto=false", "fetch", "--quiet", "--no-tags",
                   "--no-recurse-submodules", "--end-of-options", "origin", what, NULL);
}

bool remote_fetch_commit(const char *repository, const char *hash, GError **error) {
    g_autofree char *present = git_commit(repository, hash);
    return present || fetch(repository, hash, error);
}

char *remote_fetch_ref(const char *repository, const char *ref, GError **error) {
    if (!git_run(repository, error, "check-ref-format", ref, NULL) || !fetch(repository, ref, error)) return NULL;
    return git_output(repository, error, "rev-parse", "--verify", "FETCH_HEAD^{commit}", NULL);
}

char *branch_commit(const char *repository, const char *revision) {
    g_autofree char *remote = g_strconcat("refs/remotes/origin/", revision, NULL);
    return git_commit(repository, revision) ?: git_commit(repository, remote);
}
