#include "forge/bot/pinning.h"

#include "base/git.h"
#include "forge/bot/remote.h"

#include <string.h>

typedef struct {
    const Thread *thread;
    const Pull *own; /* the thread's, or NULL */
} Pinner;

static bool check_unmoved(const Pull *pull, gint64 number, GError **error) {
    return !pull->doubt || lab_fail(error,
                                    "#%" G_GINT64_FORMAT " may hold code that you have not seen: %s.\n"
                                    "Review it and ask again, or name full hashes. It is now\n-commit %s vs %s",
                                    number, pull->doubt, pull->merge_base, pull->head);
}

static bool is_on_a_branch(const char *root, const char *commit) {
    g_autofree char *holder = git_output(root, NULL, "for-each-ref", "--count=1", "--contains", commit,
                                         "refs/remotes/origin", "refs/tags", NULL);
    return holder && *holder;
}

/* `usual_before` is what it is compared with if nothing else is named. */
static bool pin_pull(const Pinner *pinner, gint64 number, Pinned *pinned, Pinned *usual_before, GError **error) {
    bool is_own = pinner->own && number == pinner->thread->number;
    g_autoptr(Pull) other = is_own ? NULL : thread_pull(pinner->thread, number, error);
    const Pull *pull = is_own ? pinner->own : other;
    if (!pull || !check_unmoved(pull, number, error)) return false;
    *pinned = (Pinned){g_strdup(pull->head), number ? g_strdup_printf("#%" G_GINT64_FORMAT, number) : g_strdup("HEAD")};
    if (usual_before) *usual_before = (Pinned){g_strdup(pull->merge_base), g_strdup("merge base")};
    return true;
}

/* A short hash is no promise: with a forced push, another commit that starts the same can take its place. */
static bool pin_revision(const Pinner *pinner, const char *name, Pinned *pinned, Pinned *usual_before, GError **error) {
    const char *root = pinner->thread->settings->root;
    g_autofree char *stem = g_strndup(name, strcspn(name, "~^"));
    g_autofree char *from_head = pinner->own && g_regex_match_simple("^(head|pr)$", stem, G_REGEX_CASELESS, 0)
                                     ? g_strconcat(pinner->own->head, name + strlen(stem), NULL)
                                     : NULL;
    bool is_plain = g_regex_match_simple("^\\w[\\w./+-]*([~^]\\d*)*$", name, G_REGEX_RAW, 0);
    if (is_plain && is_full_hash(stem)) remote_fetch_commit(root, stem, NULL);
    *pinned = (Pinned){is_plain ? branch_commit(root, from_head ?: name) : NULL, g_strdup(name)};
    if (!pinned->commit)
        return lab_fail(error, "-commit: \"%s\" is not a commit, branch, tag or #number of this repository", name);
    if (pinner->own && !is_full_hash(stem) && !is_on_a_branch(root, pinned->commit) &&
        !check_unmoved(pinner->own, pinner->thread->number, error))
        return false;
    if (!usual_before) return true;
    g_autofree char *parent = g_strconcat(pinned->commit, "^", NULL);
    *usual_before = (Pinned){git_commit(root, parent), g_strdup("its parent")};
    return usual_before->commit || lab_fail(error, "-commit: %s has no parent to compare it with", name);
}

/* What people paste: a commit's or a pull request's address. */
static char *name_in(const char *typed) {
    g_auto(GStrv) parts =
        g_regex_split_simple("^https?://.*/(?:commits?/(\\w+)|pulls?/(\\d+)(?:/files|/commits)?)/?$", typed, 0, 0);
    guint count = g_strv_length(parts);
    return count < 2 ? g_strdup(typed) : *parts[1] ? g_strdup(parts[1]) : g_strconcat("#", parts[2], NULL);
}

static bool pin(const Pinner *pinner, const char *typed, Pinned *pinned, Pinned *usual_before, GError **error) {
    g_autofree char *name = name_in(typed);
    gint64 number;
    if (*name == '#' && g_ascii_string_to_signed(name + 1, 10, 1, G_MAXINT64, &number, NULL))
        return pin_pull(pinner, number, pinned, usual_before, error);
    return pin_revision(pinner, name, pinned, usual_before, error);
}

bool request_pin(Request *request, const Thread *thread, GError **error) {
    const Order *order = request->order;
    bool has_pull = thread->forge ? thread->is_pull : !order->after;
    g_autoptr(Pull) own = has_pull ? thread_pull(thread, thread->number, error) : NULL;
    if (has_pull && !own) return false;
    if (!own && !order->after)
        return lab_fail(error, "this is not a pull request, so say what to compare with -commit");
    Pinner pinner = {thread, own};
    request->base = own ? g_strdup(own->base) : git_commit(thread->settings->root, "HEAD");
    if (order->after)
        return pin(&pinner, order->after, &request->after, order->before ? NULL : &request->before, error) &&
               (!order->before || pin(&pinner, order->before, &request->before, NULL, error));
    if (!pin_pull(&pinner, thread->number, &request->after, &request->before, error)) return false;
    return !g_str_equal(request->before.commit, request->after.commit) ||
           lab_fail(error, "%s adds no commit to its base branch; say what to compare with -commit",
                    request->after.label);
}
