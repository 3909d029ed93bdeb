#include "report/amounts.h"
#include "report/finding_parts.h"
#include "report/finding_plots.h"
#include "report/ratios.h"
#include "report/repro.h"

#include <harness/units.h>
#include <string.h>

enum { COLUMN_RATIO = 7, COLUMN_NOISE, COLUMN_EDGE, COLUMN_HISTORY, COLUMN_HISTOGRAMS };

void say_commit(const Page *page, Block *block, const Commit *commit) {
    g_autofree char *label = commit_label(commit), *link = link_to_commit(page->links, commit);
    block_quote(block, label);
    block_link(block, link);
}

void say_source(const Page *page, Block *block, const Series *series) {
    const Definition *definition = links_definition(page->links, series);
    g_autofree char *link = link_to_source(page->links, series);
    const char *slash = definition && link && !page_is_terminal(page) ? strrchr(definition->path, '/') : NULL;
    g_autofree char *place =
        definition ? g_strdup_printf("%s:%u", slash ? slash + 1 : definition->path, definition->line) : NULL;
    block_quote(block, place ?: "");
    block_link(block, link);
}

static void say_figures(const Page *page, Block *table, const Finding *finding) {
    const Step *step = &finding->step;
    Tone tone = finding_tone(finding);
    double ratio = finding_ratio(finding), growth = 1 + (step->after - step->before) / fabs(step->before);
    say_amount(table, step->before, finding->series->unit);
    say_amount(table, step->after, finding->series->unit);
    say_change(table, (Ratio){growth, NAN, NAN},
               tone == TONE_BAD    ? VERDICT_SLOWER
               : tone == TONE_GOOD ? VERDICT_FASTER
                                   : VERDICT_SAME);
    if (isfinite(ratio) && !page_is_terminal(page))
        block_say(table, TONE_PLAIN, "%.*f", ratio < 0.1 ? 3 : 2, ratio);
    else
        block_quote(table, "");
    block_say(table, TONE_QUIET, "%s", step->noise == 0 ? "none" : units_margin(step->noise).text);
    block_say(table, step->sharp ? TONE_PLAIN : TONE_DOUBT, "%s", step->sharp ? "sharp" : "gradual");
}

static void say_instructions(Block *table, const double counts[2]) {
    g_autofree char *before = amount_text(counts[0], ""), *after = amount_text(counts[1], "");
    if (counts[0] > 0)
        block_say(table, TONE_PLAIN, "%s → %s (%.2f)", before, after, counts[1] / counts[0]);
    else
        block_quote(table, "");
}

static void say_status(Block *table, const Finding *finding) {
    if (finding->undoes && finding->status == STATUS_NEW)
        block_say(table, TONE_GOOD, "recovery");
    else
        block_say(table, TONE_PLAIN, "%s", finding->status == STATUS_NEW ? "" : status_name(finding->status));
    block_quote(table, finding->note ?: "");
}

static void add_row(const Page *page, Block *table, const Finding *finding, bool starts_family) {
    const Series *series = finding->series;
    g_autofree char *own_page = link_to_finding(page->links, finding->id),
                    *history = link_to_series(page->links, series);
    bool bare = !finding->id;
    block_quote(table, finding->id ?: "");
    block_link(table, own_page);
    block_quote(table, series->name);
    block_link(table, history);
    block_quote(table, bare || g_str_equal(series->metric, METRIC_TIME) ? "" : series->metric);
    if (bare)
        say_commit(page, table, series_commit(series, finding->step.index));
    else
        block_quote(table, "");
    say_figures(page, table, finding);
    draw_history(table, finding);
    draw_histograms(table, finding);
    say_instructions(table, finding->instructions);
    say_status(table, finding);
    if (starts_family && !page_is_terminal(page))
        say_source(page, table, series);
    else
        block_quote(table, "");
}

void page_add_table(const Page *page, const GPtrArray *findings) {
    const Column columns[] = {
        {"id", false},          {findings_are_bare(page->findings) ? "series" : "benchmark", false},
        {"metric", false},      {"index", true},
        {"before", true},       {"after", true},
        {"change", true},       {"ratio", true},
        {"noise", true},        {"edge", false},
        {"history", false},     {"", false},
        {"instructions", true}, {"status", false},
        {"note", false},        {"source", false}};
    Block *table = report_add_table(page->report, columns, G_N_ELEMENTS(columns));
    table->details = 1 << COLUMN_RATIO | 1 << COLUMN_NOISE | 1 << COLUMN_EDGE | 1 << COLUMN_HISTOGRAMS;
    guint shown = MIN(findings->len, page->view.most_rows);
    const char *family = NULL;
    for (guint i = 0; i < shown; i++) {
        const Finding *finding = findings->pdata[i];
        add_row(page, table, finding, finding->series->family != family);
        family = finding->series->family;
    }
    if (shown < findings->len)
        block_say(report_continue(page->report, BLOCK_LINE), TONE_QUIET, "… and %u more.", findings->len - shown);
}
