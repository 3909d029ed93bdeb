/* Labels and titles can be edited, and the forges' search lags behind, so the list itself is read. */
#include "forge/issues.h"

#include "base/order.h"
#include "forge/accounts.h"
#include "forge/body.h"

/* GitHub lists pull requests too, and allows Actions 1000 requests an hour. Further back we look for our own alone. */
enum { MOST_READ_ON_GITHUB = 3000 };

typedef struct {
    Issues *issues;
    gint64 down_to;
    guint left; /* to read */
} Reader;

static void issue_free(gpointer issue) {
    json_object_put(((Issue *)issue)->fingerprint);
    g_free(issue);
}

void issues_free(Issues *issues) {
    g_ptr_array_unref(issues->all);
    g_free(issues);
}

static gboolean has_number(gconstpointer issue, gconstpointer number) {
    return ((const Issue *)issue)->number == *(const gint64 *)number;
}

static bool take(Issues *issues, Json *item, GError **error) {
    Issue issue = {.number = member_whole(item, "number"), .open = member_is(item, "state", "open")};
    g_autoptr(Json) fingerprint = member(item, "pull_request") ? NULL : body_fingerprint(member_text(item, "body"));
    if (!fingerprint || g_ptr_array_find_with_equal_func(issues->all, &issue.number, has_number, NULL)) return true;
    bool trusted;
    if (!forge_is_ours(issues->forge, member(item, "user"), &issue.ours, error) ||
        !forge_trusts(issues->forge, member(item, "user"), &trusted, error))
        return false;
    if (!trusted) return true;
    if (member_whole(fingerprint, "version") > FINGERPRINT_VERSION)
        return lab_fail(error, "issue %" G_GINT64_FORMAT " was filed by a newer lanelab; use that one", issue.number);
    issue.fingerprint = g_steal_pointer(&fingerprint);
    g_ptr_array_add(issues->all, g_memdup2(&issue, sizeof issue));
    return true;
}

static Visit look_at(Json *item, void *data, GError **error) {
    Reader *reader = data;
    gint64 number = member_whole(item, "number");
    if (number <= reader->down_to) return VISIT_DONE;
    reader->issues->last_seen = MAX(reader->issues->last_seen, number);
    return !take(reader->issues, item, error) ? VISIT_FAILED : --reader->left ? VISIT_NEXT : VISIT_DONE;
}

static bool read_by(Issues *issues, const char *login, GError **error) {
    g_autofree char *escaped = g_uri_escape_string(login, NULL, FALSE);
    g_autofree char *path = g_strconcat("issues?state=all&creator=", escaped, NULL);
    return forge_list(issues->forge, path, look_at, &(Reader){issues, 0, G_MAXUINT}, error);
}

static bool read_our_own(Issues *issues, GError **error) {
    const char *login = forge_own_login(issues->forge, error), *in_ci = forge_ci_login(issues->forge);
    return login && read_by(issues, login, error) && (g_str_equal(login, in_ci) || read_by(issues, in_ci, error));
}

static int oldest_first(gconstpointer left, gconstpointer right) {
    const Issue *a = *(Issue *const *)left, *b = *(Issue *const *)right;
    return ORDER(a->number, b->number);
}

/* Both forges list the newest first. */
bool issues_load_newer(Issues *issues, GError **error) {
    bool on_gitea = forge_address(issues->forge)->kind == FORGE_GITEA;
    Reader reader = {issues, issues->last_seen, on_gitea ? G_MAXUINT : MOST_READ_ON_GITHUB};
    if (!forge_list(issues->forge, on_gitea ? "issues?state=all&type=issues" : "issues?state=all", look_at, &reader,
                    error) ||
        (reader.left == 0 && !read_our_own(issues, error)))
        return false;
    g_ptr_array_sort(issues->all, oldest_first);
    return true;
}

Issues *issues_load(Forge *forge, GError **error) {
    g_autoptr(Issues) issues = g_new(Issues, 1);
    *issues = (Issues){forge, g_ptr_array_new_with_free_func(issue_free), 0};
    return !forge || issues_load_newer(issues, error) ? g_steal_pointer(&issues) : NULL;
}
