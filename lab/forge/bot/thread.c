#include "forge/bot/thread.h"

#include "base/git.h"
#include "forge/bot/remote.h"
#include "history/branch.h"

#include <string.h>

enum { MOST_PAGES = 200 };

static const char moved[] = "its head moved after the comment, or in the same second";

void pull_free(Pull *pull) {
    char *texts[] = {pull->head, pull->merge_base, pull->base, pull->doubt};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
    g_free(pull);
}

/* False if either is no date. */
static bool is_earlier(const char *first, const char *second) {
    g_autoptr(GDateTime) a = g_date_time_new_from_iso8601(first ?: "", NULL);
    g_autoptr(GDateTime) b = g_date_time_new_from_iso8601(second ?: "", NULL);
    return a && b && g_date_time_compare(a, b) < 0;
}

/* Only the server's own record of pushes counts: a commit's dates are whatever its author says. */
static bool judge_on_github(const Thread *thread, Json *head, Pull *pull, GError **error) {
    const char *asked_at = member_text(thread->comment, "created_at");
    g_autofree char *name = g_uri_escape_string(member_text(member(head, "repo"), "full_name") ?: "", "/", FALSE);
    g_autofree char *branch = g_uri_escape_string(member_text(head, "ref") ?: "", NULL, FALSE);
    g_autoptr(GError) refusal = NULL;
    g_autoptr(Json) activity =
        *name ? forge_get(thread->forge, &refusal,
                          "/repos/%s/activity?ref=refs%%2Fheads%%2F%s&direction=desc&per_page=1", name, branch)
              : NULL;
    if (refusal && !g_error_matches(refusal, FORGE_ERROR, 403) && !g_error_matches(refusal, FORGE_ERROR, 404)) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    Json *latest = list_size(activity) ? json_object_array_get_idx(activity, 0) : NULL;
    if (!latest && !is_earlier(member_text(member(head, "repo"), "pushed_at"), asked_at))
        pull->doubt = g_strdup("its repository is gone, or was pushed to after the comment");
    bool is_ours = member_is(latest, "after", pull->head) || member_is(latest, "activity_type", "branch_deletion");
    if (latest && !(is_ours && is_earlier(member_text(latest, "timestamp"), asked_at))) pull->doubt = g_strdup(moved);
    return true;
}

/* The timeline names no next page, and its pages are thinned after they are cut. So we first ask for page 0, which is
 * all of it, or else page 1 on a Gitea that insists on pages. */
static bool find_latest_push(Forge *forge, gint64 number, Json **latest, GError **error) {
    for (int page = 0; page <= MOST_PAGES; page = MAX(page, 1) + 1) {
        g_autoptr(Json) events =
            forge_get(forge, error, "issues/%" G_GINT64_FORMAT "/timeline?limit=50&page=%d", number, page);
        if (list_size(events) == 0) return events != NULL;
        FOR_EACH_ITEM(event, events) {
            if (!member_is(event, "type", "pull_push") || member_whole(event, "id") < member_whole(*latest, "id"))
                continue;
            json_object_put(*latest);
            *latest = json_object_get(event);
        }
    }
    return lab_fail(error, "its timeline has over %d pages", MOST_PAGES);
}

/* Gitea numbers pushes and comments in one sequence, and lists a push's commits with the new head last. */
static bool judge_on_gitea(const Thread *thread, gint64 number, Pull *pull, GError **error) {
    g_autoptr(Json) latest = NULL;
    if (!find_latest_push(thread->forge, number, &latest, error)) return false;
    g_autoptr(Json) push = json_tokener_parse(member_text(latest, "body") ?: "");
    const char *newest = "";
    FOR_EACH_ITEM(commit, member(push, "commit_ids")) newest = value_text(commit);
    if (member_whole(latest, "id") > member_whole(thread->comment, "id") || !g_str_equal(newest, pull->head))
        pull->doubt = g_strdup("its head moved after the comment");
    return true;
}

static char *merge_base(const char *root, const char *base, const char *head, GError **error) {
    char *found = git_output(root, NULL, "merge-base", base, head, NULL);
    if (!found) lab_fail(error, "%.12s and %.12s have no ancestor in common; is the clone shallow?", base, head);
    return found;
}

static bool ask_forge(const Thread *thread, gint64 number, Pull *pull, GError **error) {
    const char *root = thread->settings->root;
    g_autoptr(Json) record = forge_get(thread->forge, error, "pulls/%" G_GINT64_FORMAT, number);
    if (!record) return false;
    Json *head = member(record, "head"), *base = member(record, "base");
    pull->head = g_strdup(member_text(head, "sha"));
    if (!is_full_hash(pull->head)) return lab_fail(error, "the forge names no head for it");
    bool on_gitea = forge_address(thread->forge)->kind == FORGE_GITEA;
    if (!(on_gitea ? judge_on_gitea(thread, number, pull, error) : judge_on_github(thread, head, pull, error)))
        return false;
    g_autofree char *branch = g_strconcat("refs/heads/", member_text(base, "ref"), NULL);
    if (!remote_fetch_commit(root, pull->head, error) || !(pull->base = remote_fetch_ref(root, branch, error)))
        return false;
    /* A base branch that has merged it holds its head too. */
    const char *old_base = on_gitea ? member_text(record, "merge_base") : member_text(base, "sha");
    bool is_merged = member_is_true(record, "merged") && is_full_hash(old_base);
    if (is_merged && !remote_fetch_commit(root, old_base, error)) return false;
    return (pull->merge_base = merge_base(root, is_merged ? old_base : pull->base, pull->head, error));
}

static bool ask_git(const Settings *settings, gint64 number, Pull *pull, GError **error) {
    g_autofree char *ref = g_strdup_printf("refs/pull/%" G_GINT64_FORMAT "/head", number);

    pull->head = number ? remote_fetch_ref(settings->root, ref, error) : git_head(settings->root, error);
    if (!pull->head) return false;
    pull->base = branch_commit(settings->root, branch_of_project(settings));
    if (!pull->base) return lab_fail(error, "no main branch is known; set `branch` in %s", SETTINGS_FILE);
    return (pull->merge_base = merge_base(settings->root, pull->base, pull->head, error));
}

Pull *thread_pull(const Thread *thread, gint64 number, GError **error) {
    g_autoptr(Pull) pull = g_new0(Pull, 1);
    if (thread->forge ? ask_forge(thread, number, pull, error) : ask_git(thread->settings, number, pull, error))
        return g_steal_pointer(&pull);
    if (number) g_prefix_error(error, "pull request #%" G_GINT64_FORMAT ": ", number);
    return NULL;
}
