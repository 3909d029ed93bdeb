#include "report/of_comparison.h"

#include "report/records.h"
#include "report/sections.h"

#include <harness/units.h>

/* In a longer table, unchanged benchmarks would bury the news. */
enum { MOST_ROWS_WITH_UNCHANGED = 30 };

static const Tone verdict_tones[VERDICT_COUNT] = {
    [VERDICT_SLOWER] = TONE_BAD, [VERDICT_FASTER] = TONE_GOOD, [VERDICT_INCONCLUSIVE] = TONE_DOUBT};

static void record_change(Report *report, json_object *list, const Change *change) {
    json_object *record = list_add_named(list, change->name);
    record_text(record, "metric", METRIC_TIME);
    record_text(record, "unit", "ns");
    record_figure(record, "before", change->before);
    record_figure(record, "after", change->after);
    record_figure(record, "ratio", change->ratio.estimate);
    record_figure(record, "ratio_low", change->ratio.low);
    record_figure(record, "ratio_high", change->ratio.high);
    record_text(record, "verdict", verdict_name(change->verdict));
    record_text(record, "output", output_match_name(change->output));
    record_text(record, "detail", change->output_detail);
    record_text(record, "clock", clock_name(change->clock));
    record_figure(record, "restarts", (double)change->samples);
    json_object_array_add(report->rows, json_object_get(record));
}

static void record_comparison(Report *report, const Comparison *comparison) {
    record_figure(report->data, "lanelab", RECORDS_VERSION);
    context_record(&comparison->before, record_object(report->data, "a"));
    context_record(&comparison->after, record_object(report->data, "b"));
    record_figure(report->data, "threshold", comparison->threshold);
    json_object *list = record_list(report->data, "comparisons");
    for (guint i = 0; i < comparison->changes->len; i++) record_change(report, list, comparison->changes->pdata[i]);
}

static void add_headline(Report *report, const Comparison *comparison) {
    Block *headline = report_add(report, BLOCK_HEADLINE);
    size_t count = comparison->changes->len, matching = comparison_count_output(comparison, OUTPUT_SAME);
    if (count == 0) block_say(headline, TONE_BAD, "Nothing compared");
    headline_count(headline, comparison_count_output(comparison, OUTPUT_DIFFERENT), TONE_BAD, "with DIFFERENT OUTPUT");
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        headline_count(headline, comparison_count_verdict(comparison, verdict), verdict_tones[verdict],
                       verdict_name(verdict));
    headline_count_notes(headline, &comparison->notes);
    headline_count(headline, comparison->added->len, TONE_PLAIN, "added");
    headline_count(headline, comparison->removed->len, TONE_PLAIN, "removed");
    if (count > 0 && matching == count && comparison->notes.failed->len == 0)
        block_say(headline, TONE_PLAIN, "; both sides computed the same");

    Block *line = report_continue(report, BLOCK_LINE);
    block_quote(line, comparison->before.facts[FACT_LABEL]);
    block_say(line, TONE_QUIET, " → ");
    block_quote(line, comparison->after.facts[FACT_LABEL]);
    line_add_machine(line, &comparison->after, &comparison->notes);
}

/* The length of the whole words that both texts start with. */
static size_t shared_start(const char *a, const char *b) {
    size_t length = 0;
    for (size_t i = 0;; i++) {
        if ((a[i] == ' ' || !a[i]) && (b[i] == ' ' || !b[i])) length = i;
        if (a[i] != b[i] || !a[i]) return length;
    }
}

static void say_fact(Block *line, const char *value, size_t left_out) {
    g_autofree char *rest = g_strconcat(left_out ? "…" : "", value + left_out, NULL);
    block_quote(line, *rest ? rest : "none");
}

static void add_differing_facts(Report *report, const Comparison *comparison) {
    static const Fact shown[] = {FACT_COMPILER, FACT_FLAGS, FACT_ENVIRONMENT};
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
        const char *before = comparison->before.facts[shown[i]], *after = comparison->after.facts[shown[i]];
        if (g_strcmp0(before, after) == 0) continue;
        size_t shared = before && after && shown[i] == FACT_FLAGS ? shared_start(before, after) : 0;
        Block *line = report_continue(report, BLOCK_LINE);
        block_say(line, TONE_QUIET, "%s: ", fact_name(shown[i]));
        say_fact(line, before ? before : "", shared);
        block_say(line, TONE_QUIET, " → ");
        say_fact(line, after ? after : "", shared);
    }
}

static void add_differing_outputs(Report *report, const GPtrArray *changes) {
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = changes->pdata[i];
        if (change->output != OUTPUT_DIFFERENT) continue;
        Block *line = report_add(report, BLOCK_LINE);
        block_say(line, TONE_BAD, "Different output: ");
        block_quote(line, change->name);
        block_quote(report_continue(report, BLOCK_LISTING), change->output_detail);
    }
}

static double factor_of(const Change *change) { return fmax(change->ratio.estimate, 1 / change->ratio.estimate); }

/* Wrong before slow, and large before small. The sort is stable, so the unchanged keep the program's order. */
static int most_urgent_first(gconstpointer left, gconstpointer right) {
    const Change *a = *(Change *const *)left, *b = *(Change *const *)right;
    int wrong = (b->output == OUTPUT_DIFFERENT) - (a->output == OUTPUT_DIFFERENT);
    if (wrong || a->verdict != b->verdict) return wrong ? wrong : (int)a->verdict - (int)b->verdict;
    return a->verdict == VERDICT_SAME ? 0 : (factor_of(a) < factor_of(b)) - (factor_of(a) > factor_of(b));
}

static void say_verdict(Block *table, const Change *change) {
    Tone tone = verdict_tones[change->verdict];
    double factor = factor_of(change);
    if (factor >= 1.5 && verdict_is_change(change->verdict))
        block_say(table, tone, "%.*fx %s", units_decimals(factor), factor, verdict_name(change->verdict));
    else
        block_say(table, tone, "%s", verdict_name(change->verdict));
}

/* A wide interval is lopsided. */
static void say_interval(Block *table, Ratio ratio) {
    if (ratio.high > 1.2 * ratio.low)
        block_say(table, TONE_QUIET, "%+.0f%% to %+.0f%%", 100 * (ratio.low - 1), 100 * (ratio.high - 1));
    else
        block_say(table, TONE_QUIET, "%s", units_margin((ratio.high - ratio.low) / 2).text);
}

static void add_row(Block *table, const Change *change) {
    static const Tone output_tones[] = {
        [OUTPUT_SAME] = TONE_PLAIN, [OUTPUT_DIFFERENT] = TONE_BAD, [OUTPUT_UNCHECKED] = TONE_QUIET};
    block_quote(table, change->name);
    block_say(table, TONE_PLAIN, "%s", units_time(change->before).text);
    block_say(table, TONE_PLAIN, "%s", units_time(change->after).text);
    block_say(table, verdict_tones[change->verdict], "%+.*f%%", change->ratio.estimate < 2,
              100 * (change->ratio.estimate - 1));
    say_interval(table, change->ratio);
    say_verdict(table, change);
    block_say(table, output_tones[change->output], "%s", output_match_name(change->output));
    block_say(table, TONE_QUIET, "%s", clock_name(change->clock));
}

static bool is_unchanged(const Change *change) {
    return change->verdict == VERDICT_SAME && change->output != OUTPUT_DIFFERENT;
}

static void add_table(Report *report, const GPtrArray *sorted) {
    static const Column columns[] = {{"benchmark", false}, {"before", true},   {"after", true},   {"change", true},
                                     {"", true},           {"verdict", false}, {"output", false}, {"clock", false}};
    guint shown = sorted->len;
    while (sorted->len > MOST_ROWS_WITH_UNCHANGED && shown > 0 && is_unchanged(sorted->pdata[shown - 1])) shown--;
    Block *table = shown ? report_add_table(report, columns, G_N_ELEMENTS(columns)) : NULL;
    for (guint i = 0; i < shown; i++) add_row(table, sorted->pdata[i]);
    if (shown < sorted->len)
        block_say(report_add(report, BLOCK_LINE), TONE_QUIET, "%u unchanged are not shown; --format csv lists all.",
                  sorted->len - shown);
}

static void add_lone(Report *report, const GPtrArray *names, const char *status, const Context *side) {
    json_object *list = record_list(report->data, status);
    if (names->len == 0) return;
    Block *line = report_add(report, BLOCK_LINE);
    block_say(line, TONE_PLAIN, "Only in ");
    block_quote(line, side->facts[FACT_LABEL]);
    for (guint i = 0; i < names->len; i++) {
        json_object_array_add(list, json_text(names->pdata[i]));
        report_add_status_row(report, names->pdata[i], status, NULL);
        block_say(line, TONE_PLAIN, "%s ", i ? "," : ":");
        block_quote(line, names->pdata[i]);
    }
}

Report *report_comparison(const Comparison *comparison) {
    static const char *const row_keys[] = {"name",  "metric",    "unit",       "before",  "after",
                                           "ratio", "ratio_low", "ratio_high", "verdict", "output",
                                           "clock", "restarts",  "status",     "detail",  NULL};
    Report *report = report_new(row_keys);
    record_comparison(report, comparison);

    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, comparison->changes, NULL, NULL);
    g_ptr_array_sort(sorted, most_urgent_first);
    add_headline(report, comparison);
    add_differing_facts(report, comparison);
    add_differing_outputs(report, sorted);
    add_table(report, sorted);
    add_lone(report, comparison->added, "added", &comparison->after);
    add_lone(report, comparison->removed, "removed", &comparison->before);
    report_add_notes(report, &comparison->notes);
    return report;
}
