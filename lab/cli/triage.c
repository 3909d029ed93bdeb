#include "base/git.h"
#include "base/text.h"
#include "cli/watching.h"
#include "history/commits.h"
#include "history/watch.h"

#include <string.h>

static const char description[] =
    "An ID is a finding's id or the start of one, or a commit, which stands for all its findings.\n"
    "With no ID it lists the open regressions. With IDs it explains those findings, or after a mark, marks them:\n"
    "  confirmed   it is real, and stays open until it recovers\n"
    "  expected    it is real, and accepted\n"
    "  noise       it is not real\n"
    "  fixed       it is dealt with, though the history does not show that yet\n"
    "  new         takes the mark off\n\n"
    "  lanelab triage\n"
    "  lanelab triage --status noise\n"
    "  lanelab triage kqzm\n"
    "  lanelab triage expected 3f2a1c9 --note 'checks its input now'\n";

static bool suspects_any(const Finding *finding, GHashTable *commits) {
    if (finding->shift && g_hash_table_contains(commits, finding->shift->first)) return true;
    for (const Commit *commit = finding->first; commit > finding->base && !finding_is_vague(finding); commit--)
        if (g_hash_table_contains(commits, commit) && finding_suspects(finding, commit)) return true;
    return false;
}

/* Adds each track's Commit with this label, or whose hash starts with it. Gives how many labels that is. */
static guint find_commits(const Timeline *timeline, const char *label, bool exactly, GHashTable *commits) {
    g_autoptr(GHashTable) labels = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < timeline->tracks->len; i++) {
        const GArray *all = ((const Track *)timeline->tracks->pdata[i])->commits;
        for (guint j = 0; j < all->len; j++) {
            Commit *commit = &g_array_index(all, Commit, j);
            bool by_start = !exactly && commit_is_hash(commit->hash) &&
                            !g_ascii_strncasecmp(label, commit->hash, MIN(strlen(label), strlen(commit->hash)));
            if (!by_start && !g_str_equal(commit->hash, label)) continue;
            g_hash_table_add(commits, commit);
            g_hash_table_add(labels, (gpointer)commit->hash);
        }
    }
    return g_hash_table_size(labels);
}

static bool pick_by_commit(const Findings *findings, const char *word, GHashTable *commits, GHashTable *picked,
                           GError **error) {
    g_autoptr(GPtrArray) groups = findings_group(findings->findings);
    bool any = false;
    for (guint i = 0; i < groups->len; i++) {
        const FindingGroup *group = groups->pdata[i];
        for (guint j = 0; j < group->findings->len; j++) {
            Finding *finding = group->findings->pdata[j];
            if (!g_hash_table_contains(commits, group->first) && !suspects_any(finding, commits)) continue;
            g_hash_table_add(picked, finding);
            any = true;
        }
    }
    return any || lab_fail(error, "commit %s has no finding; `lanelab triage --all` lists them", word);
}

static bool pick(const Watching *watching, const char *word, GHashTable *picked, GError **error) {
    const Findings *findings = watching->findings;
    g_autoptr(GHashTable) commits = g_hash_table_new(NULL, NULL);
    if (!*word) return lab_fail(error, "an ID is empty");
    if (find_commits(findings->timeline, word, true, commits))
        return pick_by_commit(findings, word, commits, picked, error);

    Finding *match = NULL;
    for (guint i = 0; i < findings->findings->len; i++) {
        Finding *finding = findings->findings->pdata[i];
        if (g_ascii_strncasecmp(finding->id, word, strlen(word)) != 0) continue;
        if (match)
            return lab_fail(error, "\"%s\" starts both %s and %s; give more of it", word, match->id, finding->id);
        match = finding;
    }
    if (match) {
        g_hash_table_add(picked, match);
        return true;
    }

    g_autofree char *hash = git_commit(watching->archive.settings->root, word);
    guint count = find_commits(findings->timeline, hash ?: word, false, commits);
    if (count > 1) return lab_fail(error, "\"%s\" starts %u commits; give more of it", word, count);
    if (count) return pick_by_commit(findings, word, commits, picked, error);
    if (hash) return lab_fail(error, "commit %s has no recorded run; name a finding by its id", word);
    return lab_fail(error, "\"%s\" is no finding's id, recorded commit or mark; see `lanelab triage --help`", word);
}

typedef struct {
    Status mark;    /* STATUS_COUNT for none */
    GPtrArray *ids; /* not its own */
    guint statuses; /* a bit for each that --status names */
    char **status_names, *note;
} Request;

static void request_clear(Request *request) {
    g_ptr_array_unref(request->ids);
    g_strfreev(request->status_names);
    g_free(request->note);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static bool read_statuses(Request *request, GError **error) {
    for (char **name = request->status_names; name && *name; name++) {
        Status status = STATUS_NEW;
        while (g_ascii_strcasecmp(*name, status_name(status)) != 0)
            if (++status == STATUS_COUNT)
                return lab_fail(error,
                                "--status: \"%s\" is not new, confirmed, expected, noise, fixed, recovered or "
                                "machine",
                                *name);
        request->statuses |= 1U << status;
    }
    return true;
}

static bool request_read(Request *request, char **operands, GError **error) {
    for (; *operands; operands++) {
        Status mark = mark_named(*operands);
        if (mark == STATUS_COUNT)
            g_ptr_array_add(request->ids, *operands);
        else if (request->mark == STATUS_COUNT)
            request->mark = mark;
        else
            return lab_fail(error, "give one mark, and not both %s and %s", status_name(request->mark), *operands);
    }
    if (request->mark != STATUS_COUNT && !request->ids->len)
        return lab_fail(error, "name the findings to mark; `lanelab triage --status %s` lists those so marked",
                        status_name(request->mark));
    if (request->note && request->mark == STATUS_COUNT) return lab_fail(error, "--note goes with a mark");
    return read_statuses(request, error);
}

static GPtrArray *choose(const Watching *watching, const Request *request, GError **error) {
    if (!request->ids->len && !request->statuses) return watching_choose(watching, finding_is_open);
    g_autoptr(GHashTable) picked = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < request->ids->len; i++)
        if (!pick(watching, request->ids->pdata[i], picked, error)) return NULL;
    GPtrArray *chosen = g_ptr_array_new(), *all = watching->findings->findings;
    for (guint i = 0; i < all->len; i++) {
        Finding *finding = all->pdata[i];
        if ((!request->ids->len || g_hash_table_contains(picked, finding)) &&
            (!request->statuses || request->statuses >> finding->status & 1))
            g_ptr_array_add(chosen, finding);
    }
    return chosen;
}

/* The findings then show what the next detection will. */
static bool mark_all(const Watching *watching, const Request *request, const GPtrArray *chosen, GError **error) {
    const char *note = request->note ?: request->mark == STATUS_NEW ? "" : NULL;
    if (!chosen->len) return lab_fail(error, "none of those findings has that --status");
    if (!watch_mark_all(watching->archive.history, chosen, request->mark, note, error)) return false;
    for (guint i = 0; i < chosen->len; i++) finding_take_mark(chosen->pdata[i], request->mark, note);
    return true;
}

Outcome command_triage(Invocation *invocation, GError **error) {
    g_auto(Watching) watching = {0};
    g_auto(Request) request = {.mark = STATUS_COUNT, .ids = g_ptr_array_new()};
    const GOptionEntry entries[] = {TEXT_OPTION("note", &request.note, "Keep this with the mark", "TEXT"),
                                    LIST_OPTION("status", &request.status_names,
                                                "Only those with this mark, or recovered, or machine; may be repeated",
                                                "STATUS"),
                                    G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    for (Status status = STATUS_NEW; status < STATUS_COUNT; status++) {
        invocation_offer(invocation, "STATUS", status_name(status), NULL);
        if (mark_named(status_name(status)) == status) invocation_offer(invocation, "MARK", status_name(status), NULL);
    }
    watching_accept_options(&watching, invocation);
    if (!invocation_parse(invocation, description, error) || !watching_check(&watching, error) ||
        !request_read(&request, invocation->arguments + 1, error) ||
        !watching_detect(&watching, invocation->progress, error))
        return OUTCOME_TROUBLE;

    g_autoptr(GPtrArray) chosen = choose(&watching, &request, error);
    bool marks = request.mark != STATUS_COUNT;
    if (!chosen || (marks && !mark_all(&watching, &request, chosen, error))) return OUTCOME_TROUBLE;
    watching.explain |= request.ids->len && !marks;
    g_autofree char *done = marks ? g_strdup_printf("Marked %u finding%s as %s", chosen->len, text_plural(chosen->len),
                                                    status_name(request.mark))
                                  : NULL;
    Choice choice = {chosen, chosen, .is_selection = request.ids->len || request.statuses, .is_brief = true,
                     .headline = done};
    return clean_if(watching_report(&watching, choice, invocation->progress, error));
}
