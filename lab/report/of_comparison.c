#include "report/of_comparison.h"

#include "report/caveats.h"
#include "report/of_changes.h"
#include "report/of_overview.h"
#include "report/ratios.h"
#include "report/sections.h"
#include "results/records.h"

#include <math.h>

static json_object *change_record(const void *item) {
    const Change *change = item;
    json_object *record = json_of_text("name", change->name);
    record_text(record, "metric", change->metric);
    record_text(record, "unit", change->unit);
    record_figure(record, "before", change->before);
    record_figure(record, "after", change->after);
    record_ratio(record, change->ratio, change->verdict);
    record_text(record, "output", output_match_name(change->output));
    record_text(record, "detail", change->output_detail);
    bool we_ran_it = change->basis == BASIS_PAIRS;
    record_text(record, "clock", we_ran_it ? clock_name(change->clock) : NULL);
    record_figure(record, "restarts", we_ran_it ? (double)change->samples : NAN);
    record_text(record, "basis", basis_name(change->basis));
    record_text(record, "role", role_name(change->role));
    record_text(record, "better", direction_name(change->direction));
    record_flag(record, "moved", change->moved);
    record_axes(record, change->family, change->axes);
    record_samples(record, "before_samples", we_ran_it ? change->before_samples : NULL);
    record_samples(record, "after_samples", we_ran_it ? change->after_samples : NULL);
    return record;
}

static void record_comparison(Report *report, const Comparison *comparison) {
    record_figure(report->data, "lanelab", RESULTS_VERSION);
    record_context(record_object(report->data, "a"), &comparison->before);
    record_context(record_object(report->data, "b"), &comparison->after);
    record_figure(report->data, "threshold", comparison->threshold);
    record_text(report->data, "rule", rule_name(comparison->rule));
    if (comparison->old_failures) record_figure(report->data, "old_failures", comparison->old_failures);
    report_stream_array(report, "comparisons", comparison->changes, change_record);
}

static void headline_count_neutral(Block *headline, const GPtrArray *changes) {
    size_t changed = 0, others = 0;
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = changes->pdata[i];
        if (change->role == ROLE_NEUTRAL) ++*(change->moved ? &changed : &others);
    }
    headline_count(headline, changed, TONE_DOUBT, changed == 1 ? "counter changed" : "counters changed");
    if (headline->spans->len == 0) headline_count(headline, others, TONE_PLAIN, "compared, with no sure change");
}

void headline_count_verdicts(Block *headline, const Comparison *comparison) {
    size_t count = comparison->changes->len, matching = comparison_count_output(comparison, OUTPUT_SAME);
    if (count == 0) block_say(headline, TONE_BAD, "Nothing compared");
    headline_count(headline, comparison_count_output(comparison, OUTPUT_DIFFERENT), TONE_BAD, "with DIFFERENT OUTPUT");
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        headline_count(headline, comparison_count_verdict(comparison, verdict), verdict_tone(verdict),
                       verdict_name(verdict));
    headline_count_neutral(headline, comparison->changes);
    headline_count_notes(headline, &comparison->notes);
    headline_count(headline, comparison->added->len, TONE_PLAIN, "added");
    headline_count(headline, comparison->removed->len, TONE_PLAIN, "removed");
    if (count > 0 && matching == count && comparison->notes.failed->len == 0)
        block_say(headline, TONE_PLAIN, "; both sides computed the same");
}

static void add_headline(Report *report, const Comparison *comparison) {
    headline_count_verdicts(report_add(report, BLOCK_HEADLINE), comparison);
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
    static const Fact shown[] = {FACT_CPU, FACT_ISA, FACT_COMPILER, FACT_FLAGS, FACT_ENVIRONMENT};
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
        const char *before = comparison->before.facts[shown[i]], *after = comparison->after.facts[shown[i]];
        bool of_machine = shown[i] == FACT_CPU || shown[i] == FACT_ISA;
        if (g_strcmp0(before, after) == 0 || (of_machine && !(before && after))) continue;
        size_t shared = before && after && shown[i] == FACT_FLAGS ? shared_start(before, after) : 0;
        Block *line = report_continue(report, BLOCK_LINE);
        block_say(line, of_machine ? TONE_DOUBT : TONE_QUIET, "%s%s: ", of_machine ? "The machines differ in " : "",
                  fact_name(shown[i]));
        say_fact(line, before ? before : "", shared);
        block_say(line, TONE_QUIET, " → ");
        say_fact(line, after ? after : "", shared);
    }
}

static void add_differing_outputs(Report *report, const GPtrArray *changes) {
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = changes->pdata[i];
        if (change->output != OUTPUT_DIFFERENT) continue;
        report_add_captioned(report, TONE_BAD, "Different output: ", change->name, change->output_detail);
    }
}

static void add_lone(Report *report, const GPtrArray *names, const char *status, const Context *side, bool every_row) {
    json_object *list = record_list(report->data, status);
    if (names->len == 0) return;
    Block *line = report_add(report, BLOCK_LINE);
    block_say(line, TONE_PLAIN, "Only in ");
    block_quote(line, side->facts[FACT_LABEL]);
    guint shown = every_row ? names->len : MIN(names->len, MOST_LISTED_NAMES);
    for (guint i = 0; i < names->len; i++) {
        list_add_text(list, names->pdata[i]);
        report_add_status_row(report, names->pdata[i], status, NULL);
        if (i >= shown) continue;
        block_say(line, TONE_PLAIN, "%s ", i ? "," : ":");
        block_quote(line, names->pdata[i]);
    }
    if (shown < names->len) block_say(line, TONE_QUIET, " and %u more; --all lists them.", names->len - shown);
}

void report_add_exceptions(Report *report, const Comparison *comparison) {
    add_differing_outputs(report, comparison->changes);
    add_lone(report, comparison->added, "added", &comparison->after, false);
    add_lone(report, comparison->removed, "removed", &comparison->before, false);
    report_add_notes(report, &comparison->notes);
}

Report *report_comparison(const Comparison *comparison, const Overview *overview, bool every_row) {
    static const char *const row_keys[] = {"name",      "metric",     "unit",    "before", "after", "ratio",
                                           "ratio_low", "ratio_high", "verdict", "output", "clock", "restarts",
                                           "status",    "detail",     "basis",   "role",   NULL};
    Report *report = report_new(row_keys);
    record_comparison(report, comparison);
    add_headline(report, comparison);
    add_differing_facts(report, comparison);
    add_differing_outputs(report, comparison->changes);
    report_add_overview(report, overview, comparison->threshold, every_row);
    report_add_changes(report, comparison, every_row);
    add_lone(report, comparison->added, "added", &comparison->after, every_row);
    add_lone(report, comparison->removed, "removed", &comparison->before, every_row);
    report_add_notes(report, &comparison->notes);
    report_add_caveats(report, comparison);
    return report;
}
