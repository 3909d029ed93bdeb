#include "report/links.h"

#include "base/text.h"

#include <string.h>

struct Links {
    char *repository, *dashboard, *root;
    bool on_gitea;
    Definitions *definitions;
};

/* Less any password, and the endings that a clone's address has. */
static char *web_folder(const char *address, const char *ending) {
    g_autoptr(GUri) uri =
        address && text_is_web_address(address) ? g_uri_parse(address, G_URI_FLAGS_ENCODED, NULL) : NULL;
    if (!uri) return NULL;
    char *folder = g_uri_to_string_partial(uri, G_URI_HIDE_USERINFO | G_URI_HIDE_QUERY | G_URI_HIDE_FRAGMENT);
    if (g_str_has_suffix(folder, ending)) folder[strlen(folder) - strlen(ending)] = '\0';
    while (g_str_has_suffix(folder, "/")) folder[strlen(folder) - 1] = '\0';
    return folder;
}

Links *links_new(const Timeline *timeline, const Settings *settings) {
    Links *links = g_new0(Links, 1);
    links->repository =
        web_folder(settings && settings->repository ? settings->repository : timeline->repository, ".git");
    if (!settings) return links;
    links->dashboard = web_folder(settings->dashboard, "index.html");
    links->on_gitea = settings->forge && !g_ascii_strcasecmp(settings->forge, "gitea");
    links->root = g_strdup(settings->root);
    return links;
}

void links_free(Links *links) {
    g_clear_pointer(&links->definitions, definitions_free);
    g_free(links->repository);
    g_free(links->dashboard);
    g_free(links->root);
    g_free(links);
}

const char *links_repository(const Links *links) { return links->repository; }

static GString *append_escaped_part(GString *address, const char *before, const char *part) {
    return g_string_append_uri_escaped(g_string_append(address, before), part, NULL, FALSE);
}

char *link_to_commit(const Links *links, const Commit *commit) {
    if (!links->repository || !commit->hash) return NULL;
    return g_string_free(append_escaped_part(g_string_new(links->repository), "/commit/", commit->hash), FALSE);
}

char *link_to_diff(const Links *links, const Commit *base, const Commit *first) {
    if (!links->repository || !base->hash || !first->hash) return NULL;
    GString *address = append_escaped_part(g_string_new(links->repository), "/compare/", base->hash);
    return g_string_free(append_escaped_part(address, "...", first->hash), FALSE);
}

const Definition *links_definition(Links *links, const Series *series) {
    if (!links->root) return NULL;
    if (!links->definitions) links->definitions = definitions_find(links->root);
    return definition_of(links->definitions, series->name);
}

char *link_to_source(Links *links, const Series *series) {
    const Definition *definition = links->repository ? links_definition(links, series) : NULL;
    if (!definition) return NULL;
    g_autofree char *path = g_uri_escape_string(definition->path, "/", FALSE);
    return g_strdup_printf("%s/%s/%s/%s#L%u", links->repository, links->on_gitea ? "src/commit" : "blob",
                           definitions_commit(links->definitions), path, definition->line);
}

char *link_to_series(const Links *links, const Series *series) {
    if (!links->dashboard) return NULL;
    GString *address = append_escaped_part(g_string_new(links->dashboard), "/index.html#benchmark=", series->name);
    append_escaped_part(address, "&metric=", series->metric);
    return g_string_free(append_escaped_part(address, "&machine=", series->track->machine), FALSE);
}

char *link_to_finding(const Links *links, const char *id) {
    if (!links->dashboard || !id) return NULL;
    return g_string_free(append_escaped_part(g_string_new(links->dashboard), "/index.html#finding=", id), FALSE);
}
