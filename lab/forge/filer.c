#include "forge/filer.h"

#include "forge/body.h"
#include "forge/comments.h"
#include "forge/labels.h"
#include "forge/tags.h"
#include "results/records.h"

#define ISSUE_PATH "issues/%" G_GINT64_FORMAT

/* People need room to add to a body. */
enum { LONGEST_TEXT = FORGE_LONGEST_BODY - 2000, LONGEST_EVIDENCE = 24000 };

typedef struct {
    GPtrArray *docket;
    Issues *issues;
    Forge *forge;
    Progress *progress;
    gint64 last_planned; /* the newest issue that the docket knew of */
    Filing *filing;      /* in hand */
} Filer;

/* One kind of report of all the tickets, which share the room. */
static char *joined_reports(const Filing *filing, size_t offset, size_t room) {
    g_autoptr(GPtrArray) reports = g_ptr_array_new();
    for (guint i = 0; i < filing->tickets->len; i++) {
        Report *report = G_STRUCT_MEMBER(Report *, filing->tickets->pdata[i], offset);
        if (report) g_ptr_array_add(reports, report);
    }
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < reports->len && room / reports->len > 0; i++) {
        g_autofree char *part = forge_markdown(reports->pdata[i], room / reports->len - 1);
        g_string_append(g_string_append(text, i ? "\n" : ""), part);
    }
    return g_string_free(text, FALSE);
}

static char *mention_owners(const Filing *filing) {
    g_autoptr(GPtrArray) owners = filing_owners(filing);
    GString *line = g_string_new(NULL);
    for (guint i = 0; i < owners->len; i++)
        g_string_append_printf(line, "%s @%s", i ? "" : "\nOwners:", (char *)owners->pdata[i]);
    return g_string_free(line, FALSE);
}

char *filing_text(const Filing *filing, const char *old_text) {
    g_auto(Body) body = body_read(old_text);
    g_autoptr(Json) old = body.fingerprint;
    body.fingerprint = filing_fingerprint(filing);
    if (member_text(old, "ended")) record_text(body.fingerprint, "ended", member_text(old, "ended"));
    g_autofree char *evidence = joined_reports(filing, offsetof(Ticket, evidence), LONGEST_EVIDENCE);
    if (*evidence) g_string_assign(body.evidence, evidence);
    if (body.evidence->len) record_flag(body.fingerprint, "evidence", true);
    g_autofree char *mentions = mention_owners(filing);
    /* The fingerprint grows with the report, so what is left for that is found by trying. */
    for (glong room = LONGEST_TEXT;;) {
        g_autofree char *reports = joined_reports(filing, offsetof(Ticket, body), (size_t)room);
        g_autofree char *ours = g_strconcat(reports, mentions, NULL), *text = body_write(&body, ours);
        glong excess = g_utf8_strlen(text, -1) - LONGEST_TEXT;
        if (excess <= 0 || room == 0) return g_steal_pointer(&text);
        room = MAX(g_utf8_strlen(reports, -1) - excess, 0);
    }
}

static bool edit(Filer *filer, gint64 number, Json *changes, GError **error) {
    g_autoptr(Json) edited = forge_patch(filer->forge, changes, error, ISSUE_PATH, number);
    return edited != NULL;
}

/* It loses its fingerprint, and so is never taken for the original. */
static bool close_duplicate(Filer *filer, gint64 number, const Issue *original, GError **error) {
    g_autoptr(Json) current = forge_get(filer->forge, error, ISSUE_PATH, number);
    if (!current) return false;
    g_auto(Body) body = body_read(member_text(current, "body"));
    if (!body.fingerprint) return true; /* another run has seen to it */
    progress_step(filer->progress, "closing #%" G_GINT64_FORMAT ", a duplicate of #%" G_GINT64_FORMAT, number,
                  original->number);
    g_autofree char *text =
        g_strdup_printf("%sDuplicate of #%" G_GINT64_FORMAT "%s", body.above->str, original->number, body.below->str);
    g_autoptr(Json) changes = json_of_text("body", text);
    record_text(changes, "state", "closed");
    if (forge_address(filer->forge)->kind == FORGE_GITHUB) record_text(changes, "state_reason", "not_planned");
    return edit(filer, number, changes, error);
}

/* Left by a run that lost a race and then died, or by a request that the forge carried out late. */
static bool close_old_duplicates(Filer *filer, GError **error) {
    for (guint i = 0; i < filer->issues->all->len; i++) {
        const Issue *issue = filer->issues->all->pdata[i];
        const Issue *original = issue->open && issue->ours ? issue_find_original(issue, filer->issues) : NULL;
        if (original && !close_duplicate(filer, issue->number, original, error)) return false;
    }
    return true;
}

/* Those that this run opened are for other filings, however like them this one is. */
static const Issue *find_newcomer(const Filer *filer) {
    for (gint64 after = filer->last_planned;;) {
        const Issue *issue = filing_find_issue(filer->filing, filer->issues, after);
        bool taken = false;
        for (guint i = 0; issue && filer->docket->pdata[i] != filer->filing; i++)
            taken |= ((const Filing *)filer->docket->pdata[i])->number == issue->number;
        if (!taken) return issue;
        after = issue->number;
    }
}

static bool find_again(Forge *forge G_GNUC_UNUSED, void *data, Json **found, GError **error) {
    Filer *filer = data;
    if (!issues_load_newer(filer->issues, error)) return false;
    const Issue *issue = find_newcomer(filer);
    if (issue) record_whole(*found = json_object_new_object(), "number", issue->number);
    return true;
}

static bool give_way(Filer *filer, const Issue *rival, GError **error) {
    gint64 own = filer->filing->number;
    filer->filing->number = rival->number;
    filing_decide(filer->filing, ACTION_UNCHANGED, "another run has just filed it");
    return !own || close_duplicate(filer, own, rival, error);
}

/* No forge can make an issue only if it is not there. So of two runs that both made it, the later one gives way. */
static bool open_issue(Filer *filer, GError **error) {
    Filing *filing = filer->filing;
    const Issue *rival = find_newcomer(filer);
    if (rival) return give_way(filer, rival, error);
    g_autofree char *title = filing_title(filing), *text = filing_text(filing, NULL);
    progress_step(filer->progress, "filing %s", title);
    g_autoptr(GPtrArray) names = filing_labels(filing);
    Json *labels = labels_provide(filer->forge, names, filer->progress, error);
    if (!labels) return false;
    g_autoptr(Json) request = json_of_text("title", title);
    record_text(request, "body", text);
    json_object_object_add(request, "labels", labels);
    g_autoptr(Json) made = forge_post(filer->forge, "issues", request, find_again, filer, error);
    if (!made) return false;
    filing->number = member_whole(made, "number");
    if (!issues_load_newer(filer->issues, error)) return false;
    rival = find_newcomer(filer);
    return !rival || rival->number >= filing->number || give_way(filer, rival, error);
}

/* A label that we gave before and that is gone was taken off by someone. */
static bool add_new_labels(Filer *filer, GError **error) {
    const Issue *issue = filer->filing->issue;
    g_autoptr(GPtrArray) names = filing_labels(filer->filing);
    for (guint i = names->len; i-- > 0;)
        if (tags_have(member_text(issue->fingerprint, "labels"), names->pdata[i])) g_ptr_array_remove_index(names, i);
    g_autoptr(Json) labels = labels_provide(filer->forge, names, filer->progress, error);
    if (list_size(labels) == 0) return labels != NULL;
    g_autoptr(Json) request = json_object_new_object();
    json_object_object_add(request, "labels", json_object_get(labels));
    g_autofree char *path = g_strdup_printf(ISSUE_PATH "/labels", issue->number);
    g_autoptr(Json) added = forge_post(filer->forge, path, request, NULL, NULL, error);
    return added != NULL;
}

/* The body is read just before it is written, since neither forge refuses to overwrite a newer one. */
static bool update_issue(Filer *filer, GError **error) {
    Filing *filing = filer->filing;
    progress_step(filer->progress, "updating #%" G_GINT64_FORMAT, filing->number);
    if (!add_new_labels(filer, error)) return false;
    g_autoptr(Json) current = forge_get(filer->forge, error, ISSUE_PATH, filing->number);
    if (!current) return false;
    g_autoptr(Json) fingerprint = body_fingerprint(member_text(current, "body"));
    if (!fingerprint || !member_is(current, "state", "open")) {
        filing_decide(filing, ACTION_CLOSED, NULL);
        return true;
    }
    g_autofree char *title = filing_title(filing), *text = filing_text(filing, member_text(current, "body"));
    g_autoptr(Json) changes = json_of_text("body", text);
    if (tags_have(member_text(fingerprint, "title"), member_text(current, "title") ?: ""))
        record_text(changes, "title", title);
    return edit(filer, filing->number, changes, error);
}

/* The fingerprint notes what the comment says, so that old issues cost no request. */
static bool tell_ending(Filer *filer, GError **error) {

    Filing *filing = filer->filing;
    g_autoptr(GPtrArray) ended = g_ptr_array_new();
    for (guint i = 0; i < filing->tickets->len; i++)
        g_ptr_array_extend(ended, ((const Ticket *)filing->tickets->pdata[i])->ended, NULL, NULL);
    g_autofree char *tags = tags_of(ended, G_MAXUINT);
    if (ended->len == 0 || !filing->issue || filing->filtered ||
        tags_have(member_text(filing->issue->fingerprint, "ended"), tags))
        return true;

    g_autofree char *text = joined_reports(filing, offsetof(Ticket, ending), FORGE_LONGEST_COMMENT);
    progress_step(filer->progress, "commenting on #%" G_GINT64_FORMAT, filing->number);
    g_autoptr(Json) comment = comment_put(filer->forge, filing->number, "ending", text, error);
    filing->commented = comment != NULL;
    g_autoptr(Json) current = comment ? forge_get(filer->forge, error, ISSUE_PATH, filing->number) : NULL;
    if (!current) return false;
    Tag told = tag_of(tags);
    g_autofree char *noted = body_with_note(member_text(current, "body") ?: "", "ended", told.text);
    g_autoptr(Json) changes = json_of_text("body", noted);
    return edit(filer, filing->number, changes, error);
}

static bool carry_out(Filer *filer, GError **error) {
    if (filer->filing->action == ACTION_OPEN) return open_issue(filer, error);
    return (filer->filing->action != ACTION_UPDATE || update_issue(filer, error)) && tell_ending(filer, error);
}

bool filer_post(GPtrArray *docket, Issues *issues, Progress *progress, GError **error) {
    Filer filer = {docket, issues, issues->forge, progress, issues->last_seen, NULL};
    g_autoptr(GError) latest = NULL;
    close_old_duplicates(&filer, &latest);
    for (guint i = 0; i < docket->len; i++) {
        Filing *filing = filer.filing = docket->pdata[i];
        bool stopped = latest && latest->domain != FORGE_ERROR;
        g_autoptr(GError) trouble = NULL;
        if (stopped && (filing->action == ACTION_OPEN || filing->action == ACTION_UPDATE))
            filing_decide(filing, ACTION_WAIT, "not tried, after the trouble before it");
        if (stopped || carry_out(&filer, &trouble)) continue;
        filing_decide(filing, ACTION_FAILED, trouble->message);
        g_clear_error(&latest);
        latest = g_steal_pointer(&trouble);
    }
    if (!latest) return true;
    g_propagate_error(error, g_steal_pointer(&latest));
    return false;
}
