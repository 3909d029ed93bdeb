#include "forge/comments.h"

#include "forge/accounts.h"
#include "report/fit.h"
#include "results/records.h"

typedef struct {
    Forge *forge;
    gint64 issue;
    const char *marker;
    Json *found;
} Search;

char *forge_markdown(const Report *report, size_t most) {
    g_autofree char *fitted = markdown_fitted(report, most);
    GString *text = g_string_new(fitted);
    g_string_replace(text, MARKER_START, "<!--\u00a0lanelab ", 0);
    return g_string_free(text, FALSE);
}

static char *path_of_comments(gint64 issue) { return g_strdup_printf("issues/%" G_GINT64_FORMAT "/comments", issue); }

static Visit look_at(Json *comment, void *data, GError **error) {
    Search *search = data;
    g_autofree char *start = g_strconcat(MARKER_START, search->marker, MARKER_END, NULL);
    bool trusted = false;
    if (g_str_has_prefix(member_text(comment, "body") ?: "", start) &&
        !forge_trusts(search->forge, member(comment, "user"), &trusted, error))
        return VISIT_FAILED;
    if (trusted) search->found = json_object_get(comment);
    return trusted ? VISIT_DONE : VISIT_NEXT;
}

/* Leaves `found` NULL if no account that we trust has used the marker. */
static bool comment_find(Forge *forge, gint64 issue, const char *marker, Json **found, GError **error) {
    Search search = {forge, issue, marker, NULL};
    g_autofree char *path = path_of_comments(issue);
    bool listed = forge_list(forge, path, look_at, &search, error);
    *found = search.found;
    return listed;
}

static bool find_again(Forge *forge, void *data, Json **found, GError **error) {
    const Search *search = data;
    return comment_find(forge, search->issue, search->marker, found, error);
}

static Json *marked(const char *marker, const char *markdown) {
    g_autofree char *body = g_strconcat(MARKER_START, marker, MARKER_END "\n\n", markdown, NULL);
    return json_of_text("body", body);
}

Json *comment_put(Forge *forge, gint64 issue, const char *marker, const char *markdown, GError **error) {
    g_autoptr(Json) earlier = NULL;
    if (!comment_find(forge, issue, marker, &earlier, error)) return NULL;
    if (earlier) return comment_edit(forge, member_whole(earlier, "id"), marker, markdown, error);

    g_autoptr(Json) body = marked(marker, markdown);
    g_autofree char *path = path_of_comments(issue);
    return forge_post(forge, path, body, find_again, &(Search){forge, issue, marker, NULL}, error);
}

Json *comment_edit(Forge *forge, gint64 comment, const char *marker, const char *markdown, GError **error) {
    g_autoptr(Json) body = marked(marker, markdown);
    return forge_patch(forge, body, error, "issues/comments/%" G_GINT64_FORMAT, comment);
}
