#include "forge/of_docket.h"

#include "forge/filer.h"
#include "report/sections.h"
#include "results/records.h"

static const struct {
    const char *name, *words;
    Tone tone;
} actions[ACTION_COUNT] = {{"failed", "failed", TONE_BAD},           {"open", "filed", TONE_PLAIN},
                           {"update", "updated", TONE_PLAIN},        {"wait", "held back", TONE_DOUBT},
                           {"over-cap", "over the cap", TONE_DOUBT}, {"unchanged", "filed before", TONE_QUIET},
                           {"closed", "closed", TONE_QUIET},         {"dismissed", "not worth filing", TONE_QUIET}};

static const char *words_of(Action action, const ForgeAddress *address) {
    return action == ACTION_OPEN && !address ? "to file" : actions[action].words;
}

static char *url_of(const Filing *filing, const ForgeAddress *address) {
    return address && filing->number ? g_strdup_printf("%s/issues/%" G_GINT64_FORMAT, address->web, filing->number)
                                     : NULL;
}

static void record_filing(Report *report, const Filing *filing, const ForgeAddress *address) {
    g_autofree char *title = filing_title(filing), *url = url_of(filing, address);
    g_autofree char *text = filing->action == ACTION_OPEN ? filing_text(filing, NULL) : NULL;
    g_autoptr(GPtrArray) labels = filing_labels(filing), owners = filing_owners(filing);
    Json *record = json_of_text("title", title);
    record_text(record, "action", actions[filing->action].name);
    record_text(record, "reason", filing->reason);
    json_object_object_add(record, "number", filing->number ? json_object_new_int64(filing->number) : NULL);
    record_text(record, "url", url);
    record_flag(record, "commented", filing->commented);
    record_texts(record, "labels", labels);
    record_texts(record, "owners", owners);
    record_text(record, "body", text);
    json_object_array_add(report->rows, record);
}

static void add_headline(Report *report, const GPtrArray *docket, const ForgeAddress *address) {
    guint counts[ACTION_COUNT] = {0}, comments = 0;
    for (guint i = 0; i < docket->len; i++) {
        const Filing *filing = docket->pdata[i];
        counts[filing->action]++;
        comments += filing->commented;
    }
    Block *headline = report_add(report, BLOCK_HEADLINE);
    if (counts[ACTION_OPEN] + counts[ACTION_FAILED] == 0) block_say(headline, TONE_PLAIN, "Nothing new to file");
    for (Action action = 0; action < ACTION_COUNT; action++)
        headline_count(headline, counts[action], actions[action].tone, words_of(action, address));
    headline_count(headline, comments, TONE_GOOD, "commented on");
    if (!address && counts[ACTION_OPEN])
        block_say(report_continue(report, BLOCK_LINE), TONE_QUIET,
                  "Nothing was posted, and the forge was not asked what it has already. --post does both.");
    if (counts[ACTION_OVER_CAP])
        block_say(report_continue(report, BLOCK_LINE), TONE_QUIET,
                  "Later runs file those over the cap. --cap raises it, and --days leaves old ones out.");
}

static void add_row(Report *report, const Filing *filing, const ForgeAddress *address, bool is_first) {
    g_autofree char *title = filing_title(filing), *url = url_of(filing, address);
    Block *line = (is_first ? report_add : report_continue)(report, BLOCK_LINE);
    block_say(line, actions[filing->action].tone, "%s%s: ", words_of(filing->action, address),
              filing->commented ? ", commented on" : "");
    block_quote(line, title);
    if (url) block_say(line, TONE_QUIET, "  %s", url);
    if (filing->reason) block_quote(report_continue(report, BLOCK_LISTING), filing->reason);
}

/* An old history has many that need nothing, so those are only counted, unless they are all there is. */
static void add_rows(Report *report, const GPtrArray *docket, const ForgeAddress *address) {
    enum { FEW = 10 };
    guint rows = 0;
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (guint i = 0; i < docket->len; i++) {
            const Filing *filing = docket->pdata[i];
            bool telling = action < ACTION_UNCHANGED || filing->commented || filing->filtered || docket->len <= FEW;
            if (filing->action == action && telling && rows++ < MOST_LISTED_NAMES)
                add_row(report, filing, address, rows == 1);
        }
    if (rows > MOST_LISTED_NAMES)
        block_say(report_continue(report, BLOCK_LINE), TONE_QUIET, "%u more; --format csv lists all.",
                  rows - MOST_LISTED_NAMES);
}

static void add_names(Report *report, const char *what, const GPtrArray *names) {
    Block *line = names->len ? report_continue(report, BLOCK_LINE) : NULL;
    for (guint i = 0; i < names->len; i++) {
        block_say(line, TONE_QUIET, "%s", i ? ", " : what);
        block_quote(line, names->pdata[i]);
    }
}

static void take_blocks(Report *report, Report *from) {
    if (!from) return;
    json_object_put(from->data);
    from->data = json_object_new_object();
    report_append(report, from);
}

static void add_preview(Report *report, const Filing *filing) {
    g_autofree char *title = filing_title(filing);
    g_autoptr(GPtrArray) labels = filing_labels(filing), owners = filing_owners(filing);
    Block *heading = report_add(report, BLOCK_HEADLINE);
    block_say(heading, TONE_PLAIN, "Issue: ");
    block_quote(heading, title);
    add_names(report, "Labels: ", labels);
    add_names(report, "Owners: ", owners);
    for (guint i = 0; i < filing->tickets->len; i++) take_blocks(report, ((Ticket *)filing->tickets->pdata[i])->body);
    for (guint i = 0; i < filing->tickets->len; i++)
        take_blocks(report, ((Ticket *)filing->tickets->pdata[i])->evidence);
}

Report *report_docket(GPtrArray *docket, const ForgeAddress *address) {
    static const char *const row_keys[] = {"action", "title", "number", "url", "commented", "reason", NULL};
    Report *report = report_new(row_keys);
    record_figure(report->data, "lanelab", RESULTS_VERSION);
    record_flag(report->data, "posted", address != NULL);
    json_object_object_add(report->data, "issues", json_object_get(report->rows));
    for (guint i = 0; i < docket->len; i++) record_filing(report, docket->pdata[i], address);
    add_headline(report, docket, address);
    add_rows(report, docket, address);
    for (guint i = 0; i < docket->len && !address; i++)
        if (((const Filing *)docket->pdata[i])->action == ACTION_OPEN) add_preview(report, docket->pdata[i]);
    return report;
}
