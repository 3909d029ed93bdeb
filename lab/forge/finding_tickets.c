#include "forge/finding_tickets.h"

#include "base/order.h"
#include "base/text.h"
#include "history/commits.h"
#include "report/of_findings.h"
#include "report/repro.h"
#include "results/records.h"

#include <math.h>
#include <string.h>

/* More data, or another history of the same commits, can move a step by a few points. */
enum { SLACK_POINTS = 5, RECENT_POINTS = 15, MOST_ROWS = 200, LONGEST_NAME = 60, SECONDS_A_DAY = 86400 };

typedef struct {
    FindingGroup group;
    double reach[2];       /* the positions between which its steps may have seemed to lie */
    GHashTable *positions; /* a commit's label to a double, for all the tickets of a track */
} Source;

typedef struct {
    const TicketRequest *request;
    GHashTable *positions; /* by track */
    GPtrArray *tickets;
} Maker;

static void source_free(gpointer data) {
    Source *source = data;
    g_ptr_array_unref(source->group.findings);
    g_hash_table_unref(source->positions);
    g_free(source);
}

const FindingGroup *ticket_findings(const Ticket *ticket) { return &((const Source *)ticket->source)->group; }

static const Commit *commit_at(const Track *track, guint position) {
    return &g_array_index(track->commits, Commit, position);
}

static bool same_commit(const char *a, const char *b) {
    return commit_is_hash(a) && commit_is_hash(b) ? strncmp(a, b, MIN(strlen(a), strlen(b))) == 0 : g_str_equal(a, b);
}

/* A commit that this history lacks lies between two that it has, by its date. */
static double find_position(const Track *track, const char *hash, gint64 date) {
    guint after = 0;
    for (guint i = 0; i < track->commits->len; i++) {
        if (same_commit(hash, commit_at(track, i)->hash ?: "")) return i;
        if (commit_at(track, i)->date != NO_DATE && commit_at(track, i)->date < date) after = i + 1;
    }
    return after - 0.5;
}

static double position_of(const Source *source, Json *commit) {
    const char *hash = member_text(commit, "commit") ?: "";
    double *position = g_hash_table_lookup(source->positions, hash);
    if (position) return *position;
    double found = find_position(source->group.track, hash, member_whole(commit, "date"));
    g_hash_table_insert(source->positions, g_strdup(hash), g_memdup2(&found, sizeof found));
    return found;
}

static Nearness nearness_of_ranges(const Ticket *ticket, Json *place) {
    const Source *source = ticket->source;
    const FindingGroup *group = &source->group;
    double base = position_of(source, member(place, "base")), first = position_of(source, member(place, "first"));
    double own_base = commit_position(group->track, group->base),
           own_first = commit_position(group->track, group->first);
    if (first < 0) return PLACE_FAR;
    if (base == own_base && first == own_first) return PLACE_SAME;
    if (base < own_first && own_base < first) return PLACE_OVERLAPS;
    return base < source->reach[1] && source->reach[0] < first ? PLACE_CLOSE : PLACE_FAR;
}

static void record_commit(Json *place, const char *key, const Commit *commit) {
    Json *record = record_object(place, key);
    record_text(record, "commit", commit->hash);
    record_whole(record, "date", commit->date);
}

static Source *source_new(Maker *maker, const FindingGroup *group) {
    if (!g_hash_table_contains(maker->positions, group->track))
        g_hash_table_insert(maker->positions, (gpointer)group->track,
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free));
    Source source = {*group, {INFINITY, 0}, g_hash_table_ref(g_hash_table_lookup(maker->positions, group->track))};
    g_ptr_array_ref(group->findings);
    for (guint i = 0; i < group->findings->len; i++) {
        const Finding *finding = group->findings->pdata[i];
        const GArray *points = finding->series->points;
        guint low = MAX(finding->step.earliest - 1, SLACK_POINTS) - SLACK_POINTS;
        guint high = MIN(finding->step.latest + SLACK_POINTS, points->len - 1);
        source.reach[0] = fmin(source.reach[0], g_array_index(points, Point, low).position);
        source.reach[1] = fmax(source.reach[1], g_array_index(points, Point, high).position);
    }
    return g_memdup2(&source, sizeof source);
}

/* A title has code spans, but no way to escape a backtick. */
static void title_add_name(GString *title, const char *words, const char *name) {
    g_autofree char *shortened = text_brief(name, LONGEST_NAME);
    g_string_append_printf(title, "%s`%s`", words, g_strdelimit(shortened, "`", '\''));
}

static char *title_of(const FindingGroup *group) {
    const GPtrArray *findings = group->findings;
    const Finding *worst = findings->pdata[0], *last = findings->pdata[findings->len - 1];
    GString *title = g_string_new(NULL);
    g_string_printf(title, "[Perf] %u %s%s", findings->len, finding_kind_name(group->kind), text_plural(findings->len));
    title_add_name(title, " in ", findings->len > 1 ? worst->series->family : worst->series->name);
    if (worst->series->family != last->series->family) g_string_append(title, " and others");
    g_autofree char *base = commit_label(group->base), *first = commit_label(group->first);
    g_autofree char *range = g_strconcat(base, "..", first, NULL);
    title_add_name(title, " on ", group->track->machine);
    bool one_commit = group->first - group->base == 1;
    title_add_name(title, one_commit ? " at " : " in ", one_commit ? first : range);
    return g_string_free(title, FALSE);
}

static char *item_of(const Finding *finding) {
    const Series *series = finding->series;
    return g_strjoin("\n", series->name, series->metric, series->track->configuration, NULL);
}

static void add_recovery_row(Block *table, const Finding *finding, const Links *links) {
    const Finding *recovery = finding->recovery;
    block_quote(table, finding->series->name);
    block_quote(table, finding->series->metric);
    block_say(table, TONE_PLAIN, "%+.1f%%", 100 * (finding_ratio(finding) - 1));
    if (!recovery) {
        block_say(table, TONE_PLAIN, "back as before");
        block_quote(table, "");
        return;
    }
    g_autofree char *hash = commit_label(recovery->first), *diff = link_to_diff(links, recovery->base, recovery->first);
    block_say(table, TONE_GOOD, "%+.1f%%", 100 * (finding_ratio(recovery) - 1));
    block_quote(table, hash);
    block_link(table, diff);
}

static void add_recoveries(Ticket *ticket, const FindingGroup *group, const Links *links) {
    static const Column columns[] = {
        {"benchmark", false}, {"metric", false}, {"regression", true}, {"recovery", true}, {"by", false}};
    g_autoptr(Report) report = report_new(NULL);
    Block *headline = report_add(report, BLOCK_HEADLINE),
          *table = report_add_table(report, columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < group->findings->len; i++) {
        const Finding *finding = group->findings->pdata[i];
        if (finding->status != STATUS_RECOVERED && !finding->recovery) continue;
        g_ptr_array_add(ticket->ended, item_of(finding));
        add_recovery_row(table, finding, links);
    }
    block_say(headline, TONE_GOOD, "Recovered");
    if (ticket->ended->len < group->findings->len)
        block_say(headline, TONE_PLAIN, ": %u of %u", ticket->ended->len, group->findings->len);
    if (ticket->ended->len) ticket->ending = g_steal_pointer(&report);
}

/* Why the finding is in no issue's report, or NULL. */
static const char *reason_to_omit(const Finding *finding, bool takes_doubtful) {
    switch (finding->status) {
    case STATUS_NOISE: return finding->note ?: "marked as noise";
    case STATUS_EXPECTED: return "marked as expected";
    case STATUS_MACHINE:
        if (finding->shift->cause == CAUSE_MACHINE) return "the machine changed";
        if (!takes_doubtful)
            return "everything moved at once, which may be the machine; --confirm or `lanelab triage` settles it";
        break;
    default: break;
    }
    return finding->undoes ? "it only undoes a regression" : NULL;
}

static const char *reason_to_dismiss(const FindingGroup *group) {
    for (guint i = 0; i < group->findings->len; i++) {
        Status status = ((const Finding *)group->findings->pdata[i])->status;
        if (status != STATUS_RECOVERED && status != STATUS_FIXED) return NULL;
    }
    return "it has recovered, or is marked as fixed";
}

static void add_ticket(Maker *maker, const FindingGroup *group) {
    g_autofree char *topic = g_strjoin("\n", finding_kind_name(group->kind), group->track->machine, NULL);
    Ticket *ticket = ticket_new(topic);
    g_ptr_array_add(maker->tickets, ticket);
    ticket->source = source_new(maker, group);
    ticket->free_source = source_free;
    ticket->nearness = nearness_of_ranges;
    ticket->place = json_object_new_object();
    record_commit(ticket->place, "base", group->base);
    record_commit(ticket->place, "first", group->first);
    ticket->title = title_of(group);
    for (guint i = 0; i < group->findings->len; i++) g_ptr_array_add(ticket->items, item_of(group->findings->pdata[i]));
    ticket->dismissal = reason_to_omit(group->findings->pdata[0], maker->request->takes_doubtful);
    if (ticket->dismissal) return;

    ticket->dismissal = reason_to_dismiss(group);
    FindingsView view = findings_view(write_markdown);
    view.most_rows = MOST_ROWS;
    ticket->body = report_finding_group(maker->request->findings, group, maker->request->links, view);
    for (guint i = 0; i < group->findings->len; i++)
        ticket_assign(ticket, maker->request->settings, ((const Finding *)group->findings->pdata[i])->series->name);
    add_recoveries(ticket, group, maker->request->links);
}

static void add_tickets(Maker *maker, bool omitted) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    const GPtrArray *all = maker->request->findings->findings;
    const char *branch = maker->request->branch;
    for (guint i = 0; i < all->len; i++) {
        Finding *finding = all->pdata[i];
        if ((reason_to_omit(finding, maker->request->takes_doubtful) != NULL) == omitted &&
            (!branch || g_str_equal(branch, finding->series->track->branch)))
            g_ptr_array_add(chosen, finding);
    }
    g_autoptr(GPtrArray) groups = findings_group(chosen);
    for (guint i = 0; i < groups->len; i++) add_ticket(maker, groups->pdata[i]);
}

/* The sort is stable, so commits of one date keep their order. */
static int most_urgent_first(gconstpointer left, gconstpointer right) {
    const FindingGroup *a = ticket_findings(*(Ticket *const *)left), *b = ticket_findings(*(Ticket *const *)right);
    if (a->kind != b->kind) return (int)a->kind - (int)b->kind;
    if (a->first->date != b->first->date) return a->first->date < b->first->date ? 1 : -1;
    if (a->track == b->track && a->first != b->first) return a->first < b->first ? 1 : -1;
    double size_a = finding_size(a->findings->pdata[0]), size_b = finding_size(b->findings->pdata[0]);
    return ORDER(size_b, size_a);
}

/* A change shows only some points after it, and in a quiet project those take long to come. */
static bool is_old(const FindingGroup *group, double oldest) {
    const Finding *worst = group->findings->pdata[0];
    return group->first->date != NO_DATE && (double)group->first->date < oldest &&
           worst->series->points->len - worst->step.index > RECENT_POINTS;
}

GPtrArray *tickets_of_findings(const TicketRequest *request) {
    g_autoptr(GHashTable) positions = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    Maker maker = {request, positions, g_ptr_array_new_with_free_func(ticket_free)};
    add_tickets(&maker, false);
    add_tickets(&maker, true);
    g_ptr_array_sort(maker.tickets, most_urgent_first);
    double oldest = (double)timeline_latest_date(request->findings->timeline) - request->days * SECONDS_A_DAY;
    for (guint i = 0; i < maker.tickets->len; i++) {
        Ticket *ticket = maker.tickets->pdata[i];
        if (!ticket->dismissal && is_old(ticket_findings(ticket), oldest)) ticket->dismissal = "older than --days";
    }
    return maker.tickets;
}
