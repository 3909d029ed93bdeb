#include "base/order.h"
#include "base/text.h"
#include "report/finding_parts.h"
#include "report/finding_plots.h"
#include "report/ratios.h"
#include "report/repro.h"
#include "report/sections.h"

#include <math.h>
#include <string.h>

enum { LONGEST_SUBJECT = 72, FEW_COMMITS = 8 };

static bool is_terminal(ReportWriter *writer) { return writer == write_text || writer == write_coloured_text; }

FindingsView findings_view(ReportWriter *writer) {
    if (is_terminal(writer)) return (FindingsView){writer, 6, 8, 1, false, NULL};
    return writer == write_html ? (FindingsView){writer, 100, 50, 100, false, NULL}
                                : (FindingsView){writer, 20, 50, 12, false, NULL};
}

bool page_is_terminal(const Page *page) { return is_terminal(page->view.writer); }

bool findings_are_bare(const Findings *findings) {
    const GPtrArray *tracks = findings->timeline->tracks;
    return tracks->len && !g_array_index(((const Track *)tracks->pdata[0])->commits, Commit, 0).hash;
}

static void count_in_headline(Block *headline, size_t count, Tone tone, const char *adjective, const char *noun) {
    g_autofree char *what = g_strconcat(adjective, noun, text_plural(count), NULL);
    headline_count(headline, count, tone, what);
}

/* The shifts that stand for findings which nobody has marked, newest first. */
static GPtrArray *unmarked_shifts(const Findings *findings) {
    GPtrArray *shifts = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < findings->findings->len; i++) {
        const Finding *finding = findings->findings->pdata[i];
        if (finding->status == STATUS_MACHINE && g_hash_table_add(seen, (gpointer)finding->shift))
            g_ptr_array_add(shifts, (gpointer)finding->shift);
    }
    return shifts;
}

static void add_headline(const Page *page, const GPtrArray *chosen, const GPtrArray *shifts) {
    size_t open = 0, kinds[FINDING_KIND_COUNT] = {0}, unexplained = 0;
    for (guint i = 0; i < chosen->len; i++) {
        const Finding *finding = chosen->pdata[i];
        *(finding_is_open(finding) ? &open : &kinds[finding->kind]) += 1;
    }
    for (guint i = 0; i < shifts->len; i++) unexplained += ((const Shift *)shifts->pdata[i])->cause == CAUSE_UNKNOWN;
    Block *headline = report_add(page->report, BLOCK_HEADLINE);
    /* The regressions of an unexplained shift are open, though the shift stands for them. */
    bool any_open = findings_count_open(page->findings->findings);
    if (!any_open && !page->view.is_selection) block_say(headline, TONE_GOOD, "No open regressions");
    if (!chosen->len && page->view.is_selection) block_say(headline, TONE_PLAIN, "No such findings");
    count_in_headline(headline, open, TONE_BAD, "open ", "regression");
    count_in_headline(headline, kinds[FINDING_REGRESSION], TONE_PLAIN, "closed ", "regression");
    count_in_headline(headline, kinds[FINDING_IMPROVEMENT], TONE_GOOD, "", "improvement");
    count_in_headline(headline, kinds[FINDING_CHANGE], TONE_DOUBT, "other ", "change");
    count_in_headline(headline, unexplained, TONE_DOUBT, "unexplained ", "shift");
    if (unexplained) block_say(headline, TONE_DOUBT, " of everything");
    count_in_headline(headline, shifts->len - unexplained, TONE_PLAIN, "machine ", "change");
}

static void add_scope(const Page *page) {
    const GPtrArray *tracks = page->findings->timeline->tracks;
    size_t series = 0, points = 0, commits = 0;
    for (guint i = 0; i < tracks->len; i++) {
        const Track *track = tracks->pdata[i];
        series += track->series->len;
        commits = MAX(commits, track->commits->len);
        for (guint j = 0; j < track->series->len; j++) points += ((const Series *)track->series->pdata[j])->points->len;
    }
    Block *line = report_continue(page->report, BLOCK_LINE);
    block_say(line, TONE_QUIET, "%zu series", series);
    if (findings_are_bare(page->findings))
        block_say(line, TONE_QUIET, " · %zu point%s", points, text_plural(points));
    else if (tracks->len == 1)
        block_say(line, TONE_QUIET, " · %zu commit%s", commits, text_plural(commits));
    else
        block_say(line, TONE_QUIET, " · %u tracks of up to %zu commit%s", tracks->len, commits, text_plural(commits));
    block_say(line, TONE_QUIET, " · %s rule", step_rule_name(page->findings->options.rule));
    if (commits < FEW_COMMITS && !page->findings->findings->len)
        block_say(report_add(page->report, BLOCK_LINE), TONE_DOUBT,
                  "So few points can hardly tell a step from noise. `lanelab ab` compares two commits directly.");
}

typedef void FactTaker(Block *block, const char *name, const char *value);

static void give_facts(Block *block, const Track *track, FactTaker *take) {
    char *const *facts = track->context.facts;
    const char *const all[][2] = {
        {"Machine", track->machine},
        {"CPU", facts[FACT_CPU] && !strstr(track->machine, facts[FACT_CPU]) ? facts[FACT_CPU] : NULL},
        {"Architecture", track->architecture},
        {"Instruction set", facts[FACT_ISA]},
        {"System", track->system},
        {"Configuration", track->configuration},
        {"Compiler", facts[FACT_COMPILER]},
        {"Flags", facts[FACT_FLAGS]},
        {"Environment", facts[FACT_ENVIRONMENT] ? "with --env" : NULL},
        {"Branch", track->branch},
        {"Measured by", track->paired ? "paired runs" : NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        if (all[i][1] && *all[i][1]) take(block, all[i][0], all[i][1]);
}

static void fact_as_row(Block *table, const char *name, const char *value) {
    block_say(table, TONE_PLAIN, "%s", name);
    block_quote(table, value);
}

static void fact_in_line(Block *line, const char *name G_GNUC_UNUSED, const char *value) {
    if (line->spans->len) block_say(line, TONE_QUIET, " · ");
    block_quote(line, value);
}

/* One span. A terminal has no links, and gets the address. */
static void say_diff(const Page *page, Block *block, const char *link) {
    block_say(block, TONE_PLAIN, "%s", page_is_terminal(page) ? link : "diff");
    block_link(block, link);
}

static void add_run_table(const Page *page, const FindingGroup *group) {
    static const Column columns[] = {{"run", false}, {"", false}};
    Block *table = report_add_table(page->report, columns, G_N_ELEMENTS(columns));
    g_autofree char *diff = link_to_diff(page->links, group->base, group->first), *date = commit_date(group->first);
    give_facts(table, group->track, fact_as_row);
    block_say(table, TONE_PLAIN, "Baseline");
    say_commit(page, table, group->base);
    block_say(table, TONE_PLAIN, "Compare");
    say_commit(page, table, group->first);
    if (date) fact_as_row(table, "Date", date);
    if (!diff) return;
    block_say(table, TONE_PLAIN, "Changes");
    say_diff(page, table, diff);
}

static void add_range_line(const Page *page, const Commit *base, const Commit *first) {
    g_autofree char *diff = link_to_diff(page->links, base, first), *date = commit_date(first);
    Block *line = report_continue(page->report, BLOCK_LINE);
    say_commit(page, line, base);
    block_say(line, TONE_QUIET, " → ");
    say_commit(page, line, first);
    if (date) block_say(line, TONE_QUIET, " · %.10s", date);
    if (!diff) return;
    block_say(line, TONE_QUIET, " · ");
    say_diff(page, line, diff);
}

static void add_track_line(const Page *page, const Track *track) {
    give_facts(report_continue(page->report, BLOCK_LINE), track, fact_in_line);
}

static void say_place(const Page *page, Block *heading, const Commit *base, const Commit *first) {
    if (first - base > 1)
        block_say(heading, TONE_PLAIN, " in the %td measured commits up to ", first - base);
    else
        block_say(heading, TONE_PLAIN, " at ");
    say_commit(page, heading, first);
    if (first - base > 1 || !first->subject) return;
    g_autofree char *subject = text_brief(first->subject, LONGEST_SUBJECT);
    block_say(heading, TONE_PLAIN, ": ");
    block_quote(heading, subject);
}

static void add_title(const Page *page, BlockKind kind, const FindingGroup *group) {
    Block *title = report_add(page->report, kind);
    count_in_headline(title, group->findings->len, finding_tone(group->findings->pdata[0]), "",
                      finding_kind_name(group->kind));
    say_place(page, title, group->base, group->first);
}

static void add_shift_line(const Page *page, const Shift *shift) {
    static const char *const verdicts[] = {[CAUSE_UNKNOWN] = "It may be another machine, or the code.",
                                           [CAUSE_MACHINE] = "That is the machine.",
                                           [CAUSE_CODE] = "That is the code."};
    Block *line = report_continue(page->report, BLOCK_LINE);
    block_say(line, TONE_PLAIN, "%u of %u benchmark families moved at once, their times by a median ", shift->moved,
              shift->measured);
    say_change(line, (Ratio){shift->ratio, NAN, NAN}, VERDICT_SAME);
    block_say(line, TONE_PLAIN, ". %s", verdicts[shift->cause]);
    block_say(report_continue(page->report, BLOCK_LINE), TONE_PLAIN, "%s", shift->evidence);
}

static void add_command(const Page *page, const char *lead, const char *command) {
    if (!command) return;
    Block *line = report_add(page->report, BLOCK_LINE);
    block_say(line, TONE_PLAIN, "%s:", lead);
    if (page_is_terminal(page))
        block_say(line, TONE_PLAIN, " %s", command);
    else
        block_quote(report_continue(page->report, BLOCK_LISTING), command);
}

static void add_shift(const Page *page, const Shift *shift) {
    Block *heading = report_add(page->report, BLOCK_HEADING);
    block_say(heading, TONE_DOUBT, shift->cause == CAUSE_MACHINE ? "The machine changed" : "Everything moved");
    say_place(page, heading, shift->base, shift->first);
    add_range_line(page, shift->base, shift->first);
    add_track_line(page, shift->track);
    add_shift_line(page, shift);
    g_autofree char *command = shift_command(shift), *label = commit_label(shift->first);
    if (shift->cause == CAUSE_MACHINE || !command) return;
    g_autofree char *word = text_shell_word(label), *mark = g_strconcat("lanelab triage confirmed ", word, NULL);
    g_autofree char *dismissal = g_strconcat("lanelab triage noise ", word, NULL);
    add_command(page, "To tell, time both on one machine", command);
    add_command(page, "If it is the code", mark);
    add_command(page, "If it is the machine", dismissal);
}

/* Those of unknown cause, or else the rest. Gives how many it left out. */
static guint add_shifts(const Page *page, const GPtrArray *shifts, bool unknown) {
    guint count = 0, most = MAX(page->view.most_groups / 2, 1);
    for (guint i = 0; i < shifts->len; i++)
        if ((((const Shift *)shifts->pdata[i])->cause == CAUSE_UNKNOWN) == unknown && count++ < most)
            add_shift(page, shifts->pdata[i]);
    return count - MIN(count, most);
}

/* Gives how many it explained. */
static guint add_findings(const Page *page, const GPtrArray *findings, const char *command, guint most_explained) {
    page_add_table(page, findings);
    add_command(page, "Reproduce", command);
    guint explained = MIN(MIN(findings->len, page->view.most_rows), most_explained);
    for (guint i = 0; i < explained; i++) page_add_details(page, findings->pdata[i]);
    return explained;
}

static guint add_group_body(const Page *page, const FindingGroup *group, guint most_explained) {
    g_autofree char *command = group_command(group);
    if (group->shift) add_shift_line(page, group->shift);
    return add_findings(page, group->findings, command, most_explained);
}

/* Gives how many findings it has no row for. Each group gets its share of the explanations. */
static guint add_groups(const Page *page, const GPtrArray *chosen) {
    g_autoptr(GPtrArray) groups = findings_group(chosen);
    guint shown = MIN(groups->len, page->view.most_groups), unlisted = chosen->len, spare = page->view.most_explained;
    for (guint i = 0; i < shown; i++) {
        const FindingGroup *group = groups->pdata[i];
        add_title(page, BLOCK_HEADING, group);
        add_range_line(page, group->base, group->first);
        if (i == 0 || group->track != ((const FindingGroup *)groups->pdata[i - 1])->track)
            add_track_line(page, group->track);
        spare -= add_group_body(page, group, MAX(MIN(spare, 1), spare - MIN(spare, shown - 1 - i)));
        unlisted -= MIN(group->findings->len, page->view.most_rows);
    }
    return unlisted;
}

static int worst_first(gconstpointer left, gconstpointer right) {
    const Finding *a = *(const Finding *const *)left, *b = *(const Finding *const *)right;
    if (finding_is_open(a) != finding_is_open(b)) return finding_is_open(a) ? -1 : 1;
    return ORDER(finding_size(b), finding_size(a));
}

/* Series of bare numbers share no commits, so they get one table. */
static guint add_bare(Page page, const GPtrArray *chosen) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, (GPtrArray *)chosen, NULL, NULL);
    g_ptr_array_sort(sorted, worst_first);
    page.view.most_rows = (guint)MIN(4 * (guint64)page.view.most_rows, sorted->len);
    if (sorted->len) add_findings(&page, sorted, NULL, page.view.most_explained);
    return sorted->len - page.view.most_rows;
}

static void add_ending(const Page *page, const GPtrArray *chosen, guint unlisted, guint unlisted_shifts) {
    size_t others[STATUS_COUNT] = {0};
    const GPtrArray *all = page->findings->findings;
    for (guint i = 0; i < all->len; i++) others[((const Finding *)all->pdata[i])->status]++;
    for (guint i = 0; i < chosen->len; i++) others[((const Finding *)chosen->pdata[i])->status]--;
    g_autoptr(GString) left_out = g_string_new(NULL);
    if (unlisted) g_string_append_printf(left_out, ", %u more finding%s", unlisted, text_plural(unlisted));
    if (unlisted_shifts)
        g_string_append_printf(left_out, ", %u older shift%s", unlisted_shifts, text_plural(unlisted_shifts));
    size_t no_regressions = others[STATUS_NEW] + others[STATUS_CONFIRMED];
    if (no_regressions && !page->view.is_selection)
        g_string_append_printf(left_out, ", %zu improvement%s or other change%s", no_regressions,
                               text_plural(no_regressions), text_plural(no_regressions));
    for (Status status = STATUS_EXPECTED; status < STATUS_COUNT && !page->view.is_selection; status++)
        if (others[status])
            g_string_append_printf(left_out, ", %zu %s", others[status],
                                   status == STATUS_MACHINE ? "in shifts" : status_name(status));
    if (left_out->len)
        block_say(report_add(page->report, BLOCK_LINE), TONE_QUIET, "Not listed: %s. --all lists them.",
                  left_out->str + 2);
    if (!page_is_terminal(page) || !chosen->len || page->view.is_selection) return;
    block_say((left_out->len ? report_continue : report_add)(page->report, BLOCK_LINE), TONE_QUIET,
              findings_are_bare(page->findings)
                  ? "--explain gives the checks of each; --filter picks series."
                  : "`lanelab triage ID` explains a finding; `lanelab triage noise ID` marks it.");
}

static Page page_new(const Findings *findings, Links *links, FindingsView view) {
    Page page = {report_new(NULL), findings, links, view};
    page.report->style = finding_plots_style;
    return page;
}

Report *report_findings(const Findings *findings, const GPtrArray *chosen, Links *links, FindingsView view) {
    Page page = page_new(findings, links, view);
    if (view.writer == write_json || view.writer == write_csv) {
        page_add_records(&page, chosen);
        return page.report;
    }
    g_autoptr(GPtrArray) shifts = view.is_selection ? g_ptr_array_new() : unmarked_shifts(findings);
    if (view.headline)
        block_say(report_add(page.report, BLOCK_HEADLINE), TONE_PLAIN, "%s", view.headline);
    else
        add_headline(&page, chosen, shifts);
    if (!view.is_selection) add_scope(&page);
    bool any_open = findings_count_open(chosen);
    guint unlisted_shifts = any_open ? 0 : add_shifts(&page, shifts, true);
    guint unlisted = findings_are_bare(findings) ? add_bare(page, chosen) : add_groups(&page, chosen);
    if (any_open) unlisted_shifts = add_shifts(&page, shifts, true);
    unlisted_shifts += add_shifts(&page, shifts, false);
    add_ending(&page, chosen, unlisted, unlisted_shifts);
    return page.report;
}

Report *report_finding_group(const Findings *findings, const FindingGroup *group, Links *links, FindingsView view) {
    Page page = page_new(findings, links, view);
    add_title(&page, BLOCK_HEADLINE, group);
    add_run_table(&page, group);
    add_group_body(&page, group, view.most_explained);
    return page.report;
}
