#include "report/finding_parts.h"
#include "report/finding_plots.h"
#include "report/repro.h"

static void add_title(const Page *page, const Finding *finding) {
    const Series *series = finding->series;
    Block *line = report_add(page->report, BLOCK_LINE);
    block_quote(line, series->name);
    if (finding->id && !g_str_equal(series->metric, METRIC_TIME)) {
        block_say(line, TONE_PLAIN, ", ");
        block_quote(line, series->metric);
    }
    block_say(line, finding_tone(finding), ": %s", finding_kind_name(finding->kind));
    bool exact = finding->step.earliest == finding->step.latest;
    block_say(line, TONE_PLAIN, exact ? " at " : " after ");
    if (!exact) {
        say_commit(page, line, finding->base);
        block_say(line, TONE_PLAIN, " and by ");
    }
    say_commit(page, line, finding->first);
    if (!exact) {
        block_say(line, TONE_PLAIN, ", most likely at ");
        say_commit(page, line, series_commit(series, finding->step.index));
    }
    if (finding->id) {
        block_say(line, TONE_QUIET, " · ");
        block_quote(line, finding->id);
    }
    if (!links_definition(page->links, series)) return;
    block_say(line, TONE_QUIET, " · ");
    say_source(page, line, series);
}

static void add_relation(const Page *page, const char *words, const Finding *other) {
    if (!other) return;
    Block *line = report_continue(page->report, BLOCK_LINE);
    block_say(line, TONE_PLAIN, "%s ", words);
    say_commit(page, line, series_commit(other->series, other->step.index));
    block_say(line, TONE_PLAIN, ".");
}

static void add_echoes(const Page *page, const GPtrArray *echoes) {
    if (!echoes) return;
    Block *line = report_continue(page->report, BLOCK_LINE);
    for (guint i = 0; i < echoes->len; i++) {
        block_say(line, TONE_PLAIN, i ? ", " : "It shows in these too: ");
        block_quote(line, echoes->pdata[i]);
    }
}

/* A terminal's table cannot wrap a sentence, so there each check is a line. */
static void add_checks(const Page *page, const Finding *finding) {
    static const Column columns[] = {{"check", false}, {"result", false}, {"why", false}};
    g_autoptr(GArray) checks = finding_checks(finding, &page->findings->options);
    Block *table = page_is_terminal(page) ? NULL : report_add_table(page->report, columns, G_N_ELEMENTS(columns));
    guint passed = 0;
    for (guint i = 0; i < checks->len; i++) {
        const Check *check = &g_array_index(checks, Check, i);
        Tone tone = check->passed ? TONE_GOOD : TONE_DOUBT;
        passed += check->passed;
        if (table) {
            block_say(table, TONE_PLAIN, "%s", check->name);
            block_say(table, tone, check->passed ? "yes" : "no");
            block_say(table, TONE_PLAIN, "%s", check->words);
        } else {
            Block *line = report_continue(page->report, BLOCK_LINE);
            block_say(line, tone, "    %-3s", check->passed ? "yes" : "no");
            block_say(line, TONE_PLAIN, "  %s: %s", check->name, check->words);
        }
    }
    if (!table) return;
    table->fold = g_strdup_printf("%u of %u checks passed", passed, checks->len);
    table->folds_in_markdown = true;
}

static void add_bisection(const Page *page, const Finding *finding) {
    g_autofree char *command = finding_bisect_command(finding);
    if (!command || finding->first - finding->base == 1) return;
    Block *line = report_continue(page->report, BLOCK_LINE);
    block_say(line, TONE_PLAIN, "Find the commit: ");
    block_quote(line, command);
}

void page_add_details(const Page *page, const Finding *finding) {
    guint start = page->report->blocks->len;
    add_title(page, finding);
    add_relation(page, "It recovered at", finding->recovery);
    add_relation(page, "It undoes the regression at", finding->undoes);
    add_echoes(page, finding->echoes);
    add_bisection(page, finding);
    if (page->view.writer == write_html) {
        report_add_history_plot(page->report, finding);
    } else {
        g_autofree char *histograms = histograms_text(finding);
        block_quote(report_continue(page->report, BLOCK_LISTING), histograms);
    }
    add_checks(page, finding);
    for (guint i = start; i < page->report->blocks->len; i++) ((Block *)page->report->blocks->pdata[i])->spare = true;
}
