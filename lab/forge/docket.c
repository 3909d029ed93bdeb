#include "forge/docket.h"

#include "base/text.h"
#include "forge/body.h"
#include "forge/tags.h"
#include "results/records.h"

/* Enough to know an issue by; a change among the rest still shows in the digest. */
enum { MOST_ITEMS = 500, LONGEST_TITLE = 220 };

/* A ticket on its way to a filing. */
typedef struct {
    Ticket *ticket;
    Tag topic;
    char *items;
    bool placed;
} Applicant;

static void filing_free(gpointer data) {
    Filing *filing = data;
    g_ptr_array_unref(filing->tickets);
    g_free(filing->reason);
    g_free(filing);
}

void filing_decide(Filing *filing, Action action, const char *reason) {
    filing->action = action;
    g_free(filing->reason);
    filing->reason = g_strdup(reason);
}

static const Ticket *lead_of(const Filing *filing) { return filing->tickets->pdata[0]; }

static GPtrArray *gather_names(const Filing *filing, size_t offset) {
    GPtrArray *all = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < filing->tickets->len; i++) {
        const GPtrArray *names = G_STRUCT_MEMBER(GPtrArray *, filing->tickets->pdata[i], offset);
        for (guint j = 0; j < names->len; j++) names_add(all, names->pdata[j]);
    }
    return all;
}

GPtrArray *filing_labels(const Filing *filing) { return gather_names(filing, offsetof(Ticket, labels)); }
GPtrArray *filing_owners(const Filing *filing) { return gather_names(filing, offsetof(Ticket, owners)); }

char *filing_title(const Filing *filing) {
    g_autofree char *title = text_brief(lead_of(filing)->title, LONGEST_TITLE);
    bool more = filing->tickets->len > 1 && ((const Ticket *)filing->tickets->pdata[1])->body;
    return g_strconcat(title, more ? ", and more" : "", NULL);
}

static void record_tag(Json *fingerprint, const char *key, const char *text) {
    Tag tag = tag_of(text);
    record_text(fingerprint, key, tag.text);
}

static void record_tags(Json *fingerprint, const char *key, const GPtrArray *texts, guint most) {
    g_autofree char *tags = tags_of(texts, most);
    record_text(fingerprint, key, tags);
}

Json *filing_fingerprint(const Filing *filing) {
    Json *fingerprint = json_object_new_object();
    record_whole(fingerprint, "version", FINGERPRINT_VERSION);
    record_tag(fingerprint, "topic", lead_of(filing)->topic);
    Json *places = record_list(fingerprint, "places");
    g_autoptr(GPtrArray) items = g_ptr_array_new(), contents = g_ptr_array_new(), labels = filing_labels(filing);
    for (guint i = 0; i < filing->tickets->len; i++) {
        const Ticket *ticket = filing->tickets->pdata[i];
        if (!ticket->body) break;
        json_object_array_add(places, json_object_get(ticket->place));
        g_ptr_array_add(contents, (char *)json_object_to_json_string(ticket->place));
        g_ptr_array_extend(items, ticket->items, NULL, NULL);
    }
    g_ptr_array_extend(contents, items, NULL, NULL);
    g_autofree char *all = tags_of(contents, G_MAXUINT), *title = filing_title(filing);
    record_tag(fingerprint, "digest", all);
    record_tag(fingerprint, "title", title);
    record_tags(fingerprint, "labels", labels, G_MAXUINT);
    record_tags(fingerprint, "items", items, MOST_ITEMS);
    return fingerprint;
}

static const char *items_of(const Issue *issue) { return member_text(issue->fingerprint, "items") ?: ""; }

static Applicant applicant_of(Ticket *ticket) {
    return (Applicant){ticket, tag_of(ticket->topic), tags_of(ticket->items, G_MAXUINT), false};
}

static void applicant_clear(gpointer applicant) { g_free(((Applicant *)applicant)->items); }

static Nearness nearness_to(const Applicant *applicant, const Issue *issue) {
    Nearness best = PLACE_FAR;
    if (!member_is(issue->fingerprint, "topic", applicant->topic.text)) return best;
    FOR_EACH_ITEM(place, member(issue->fingerprint, "places")) {
        Nearness nearness = ticket_nearness(applicant->ticket, place);
        best = MIN(best, nearness);
    }
    return best;
}

static char *tags_of_items(const Filing *filing) {
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (guint i = 0; filing && i < filing->tickets->len; i++)
        g_ptr_array_extend(items, ((const Ticket *)filing->tickets->pdata[i])->items, NULL, NULL);
    return tags_of(items, G_MAXUINT);
}

/* `filing` holds the tickets that the issue has already, or is NULL. */
static bool belongs(const Applicant *applicant, const Issue *issue, const Filing *filing, Nearness furthest) {
    Nearness nearness = nearness_to(applicant, issue);
    if (nearness > furthest || nearness == PLACE_SAME) return nearness == PLACE_SAME;
    g_autofree char *taken = tags_of_items(nearness == PLACE_CLOSE ? filing : NULL);
    return tags_share(items_of(issue), applicant->items, taken);
}

const Issue *filing_find_issue(const Filing *filing, const Issues *issues, gint64 after) {
    Applicant applicant = applicant_of(filing->tickets->pdata[0]);
    const Issue *found = NULL;
    for (guint i = 0; i < issues->all->len && !found; i++) {
        const Issue *issue = issues->all->pdata[i];
        if (issue->number > after && belongs(&applicant, issue, NULL, PLACE_CLOSE)) found = issue;
    }
    applicant_clear(&applicant);
    return found;
}

const Issue *issue_find_original(const Issue *issue, const Issues *issues) {
    for (guint i = 0; i < issues->all->len && issues->all->pdata[i] != issue; i++) {
        const Issue *older = issues->all->pdata[i];
        if (json_object_equal(member(older->fingerprint, "topic"), member(issue->fingerprint, "topic")) &&
            json_object_equal(member(older->fingerprint, "places"), member(issue->fingerprint, "places")))
            return older;
    }
    return NULL;
}

static Filing *add_filing(GPtrArray *docket, const Issue *issue) {
    Filing *filing = g_new(Filing, 1);
    *filing = (Filing){.tickets = g_ptr_array_new(), .issue = issue, .number = issue ? issue->number : 0};
    g_ptr_array_add(docket, filing);
    return filing;
}

static void join(Filing *filing, Applicant *applicant) {
    guint at = filing->tickets->len;
    while (applicant->ticket->body && at > 0 && !((const Ticket *)filing->tickets->pdata[at - 1])->body) at--;
    g_ptr_array_insert(filing->tickets, (gint)at, applicant->ticket);
    applicant->placed = true;
}

/* The best matches choose first, so that a second step does not pass for the first one moved. */
static void place_with_issues(GPtrArray *docket, GArray *applicants, const Issues *issues) {
    g_autofree Filing **filings = g_new0(Filing *, issues->all->len);
    for (Nearness furthest = PLACE_SAME; furthest < PLACE_FAR; furthest++)
        for (guint i = 0; i < applicants->len; i++) {
            Applicant *applicant = &g_array_index(applicants, Applicant, i);
            for (guint j = 0; j < issues->all->len && !applicant->placed; j++) {
                if (!belongs(applicant, issues->all->pdata[j], filings[j], furthest)) continue;
                if (!filings[j]) filings[j] = add_filing(docket, issues->all->pdata[j]);
                join(filings[j], applicant);
            }
        }
}

static void place_anew(GPtrArray *docket, Applicant *applicant) {
    for (guint i = 0; i < docket->len && !applicant->placed; i++) {
        Filing *filing = docket->pdata[i];
        const Ticket *lead = lead_of(filing);
        if (g_str_equal(lead->topic, applicant->ticket->topic) &&
            ticket_nearness(applicant->ticket, lead->place) == PLACE_SAME)
            join(filing, applicant);
    }
    if (!applicant->placed) join(add_filing(docket, NULL), applicant);
}

static bool is_unchanged(const Filing *filing) {
    g_autoptr(Json) fingerprint = filing_fingerprint(filing);
    return member_is(filing->issue->fingerprint, "digest", member_text(fingerprint, "digest"));
}

static bool lacks_items(const Filing *filing) {
    g_autofree char *items = tags_of_items(filing);
    return tags_share(items_of(filing->issue), items_of(filing->issue), items);
}

static void decide(Filing *filing, DocketOptions options, guint *opened) {
    const char *obstacle = NULL;
    bool wanted = false;
    for (guint i = 0; i < filing->tickets->len; i++) {
        const Ticket *ticket = filing->tickets->pdata[i];
        wanted |= !ticket->dismissal;
        obstacle = obstacle ?: ticket->obstacle;
    }
    const Issue *issue = filing->issue;
    filing->filtered = issue && options.partial && lacks_items(filing);
    if (issue && !issue->open)
        filing_decide(filing, ACTION_CLOSED, NULL);
    else if (!wanted)
        filing_decide(filing, ACTION_DISMISSED, lead_of(filing)->dismissal);
    else if (issue && (lead_of(filing)->is_final || is_unchanged(filing)))
        filing_decide(filing, ACTION_UNCHANGED, NULL);
    else if (filing->filtered)
        filing_decide(filing, ACTION_UNCHANGED, "the filter hides some of what it reports");
    else if (obstacle)
        filing_decide(filing, ACTION_WAIT, obstacle);
    else
        filing_decide(filing, issue ? ACTION_UPDATE : (*opened)++ < options.cap ? ACTION_OPEN : ACTION_OVER_CAP, NULL);
}

GPtrArray *docket_new(const GPtrArray *tickets, const Issues *issues, DocketOptions options) {
    GPtrArray *docket = g_ptr_array_new_with_free_func(filing_free);
    g_autoptr(GArray) applicants = g_array_new(FALSE, FALSE, sizeof(Applicant));
    g_array_set_clear_func(applicants, applicant_clear);
    for (guint i = 0; i < tickets->len; i++)
        g_array_append_vals(applicants, (Applicant[]){applicant_of(tickets->pdata[i])}, 1);
    place_with_issues(docket, applicants, issues);
    for (guint i = 0; i < applicants->len; i++) place_anew(docket, &g_array_index(applicants, Applicant, i));
    for (guint i = 0, opened = 0; i < docket->len; i++) decide(docket->pdata[i], options, &opened);
    return docket;
}
