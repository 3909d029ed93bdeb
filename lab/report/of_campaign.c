#include "report/of_campaign.h"

#include "base/text.h"
#include "report/of_miscompile.h"
#include "results/records.h"

#include <math.h>

static const char *const row_keys[] = {"id",   "kind",    "cause",       "undecided",  "new",  "hits",
                                       "file", "culprit", "good_output", "bad_output", "seed", NULL};

static double tests_a_cpu_minute(const FuzzTally *tally) {
    return round(60 * (double)tally->tests / tally->cpu_seconds);
}

static void record_campaign(Report *report, const Casebook *book, const GPtrArray *live, guint64 seed, double seconds) {
    const FuzzTally *tally = &book->tally;
    json_object *data = report->data;
    g_autofree char *seed_text = g_strdup_printf("%" G_GUINT64_FORMAT, seed);
    record_figure(data, "lanelab", RESULTS_VERSION);
    record_whole(data, "tests", tally->tests);
    record_whole(data, "earlier_tests", book->earlier_tests);
    record_whole(data, "set_aside", tally->set_aside);
    record_whole(data, "unconfirmed", tally->unconfirmed);
    record_whole(data, "pending", book->pending->len);
    record_figure(data, "seconds", seconds);
    record_figure(data, "cpu_seconds", tally->cpu_seconds);
    record_text(data, "seed", seed_text);
    record_text(data, "features", tally->features);
    record_text(data, "out", book->folder);
    json_object_object_add(data, "builds", json_words(tally->builds));
    json_object_object_add(data, "versions", json_words(tally->versions));
    json_object *findings = record_list(data, "findings");
    for (guint i = 0; i < live->len; i++) {
        const FuzzCause *cause = live->pdata[i];
        json_object *record = miscompile_to_json(cause->finding);
        record_flag(record, "new", cause->is_new);
        json_object_array_add(findings, record);
        json_object_array_add(report->rows, json_object_get(record));
    }
}

static void add_headline(Report *report, const Casebook *book, const GPtrArray *live, double seconds) {
    const FuzzTally *tally = &book->tally;
    guint fresh = 0;
    for (guint i = 0; i < live->len; i++) fresh += ((const FuzzCause *)live->pdata[i])->is_new;
    Block *headline = report_add(report, BLOCK_HEADLINE);
    if (live->len)
        block_say(headline, TONE_BAD, "%u finding%s", live->len, text_plural(live->len));
    else
        block_say(headline, tally->tests ? TONE_GOOD : TONE_DOUBT, "No findings");
    if (fresh < live->len) block_say(headline, TONE_PLAIN, " (%u new)", fresh);
    block_say(headline, TONE_PLAIN, " in %" G_GINT64_FORMAT " test%s", tally->tests, text_plural(tally->tests));
    block_say(report_continue(report, BLOCK_LINE), TONE_QUIET, "%.1f s · %.0f tests a CPU-minute at %u builds each",
              seconds, tests_a_cpu_minute(tally), g_strv_length(tally->builds));
}

static char *from_here(const char *path) {
    g_autofree char *here = g_get_current_dir(), *prefix = g_strconcat(here, "/", NULL);
    return g_strdup(g_str_has_prefix(path, prefix) ? path + strlen(prefix) : path);
}

static void add_findings(Report *report, const GPtrArray *live) {
    static const Column columns[] = {{"kind", false}, {"cause", false}, {"fails in", false},
                                     {"tests", true}, {"case", false},  {"", false}};
    Block *table = report_add_table(report, columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < live->len; i++) {
        const FuzzCause *cause = live->pdata[i];
        const Miscompile *finding = cause->finding;
        g_autofree char *path = from_here(finding->file);
        g_autofree char *failing = fuzz_builds_text(finding->failing);
        block_say(table, TONE_BAD, "%s", miscompile_kind_name(finding->kind));
        block_quote(table, finding->cause);
        block_quote(table, failing);
        block_say(table, TONE_PLAIN, "%" G_GINT64_FORMAT, finding->hits);
        block_quote(table, path);
        block_say(table, TONE_DOUBT, "%s", finding->undecided ? "either side may be wrong" : "");
    }
}

static void add_count(Report *report, gint64 count, const char *what) {
    if (count) block_say(report_continue(report, BLOCK_LINE), TONE_DOUBT, "%s: %" G_GINT64_FORMAT, what, count);
}

static void add_setting(Report *report, const Casebook *book, guint live, guint64 seed) {
    const FuzzTally *tally = &book->tally;
    g_autofree char *builds = fuzz_builds_text(tally->builds);
    Block *line = report_add(report, BLOCK_LINE);
    block_say(line, TONE_QUIET, "Builds: ");
    block_quote(line, builds);
    block_say(report_continue(report, BLOCK_LINE), TONE_QUIET, "Features: %s", tally->features);
    block_say(report_continue(report, BLOCK_LINE), TONE_QUIET, "Seed: %" G_GUINT64_FORMAT, seed);
    add_count(report, tally->set_aside, "Tests that a build refused, or that failed alike in all");
    add_count(report, tally->unconfirmed, "Tests that failed in a batch and not alone");
    add_count(report, book->pending->len, "Tests left for the next run");
    add_count(report, book->causes->len - live, "Earlier findings in the folder that these builds do not show");
}

static void add_details(Report *report, const Miscompile *finding) {
    g_autoptr(CaseFiles) files = case_files_read(finding->file, NULL);
    g_autoptr(Report) details = files ? report_miscompile(finding, files) : NULL;
    for (guint i = 0; details && i < details->blocks->len; i++) {
        Block *block = details->blocks->pdata[i];
        if (block->kind == BLOCK_HEADLINE) block->kind = BLOCK_HEADING;
    }
    if (details) g_ptr_array_extend_and_steal(report->blocks, g_ptr_array_ref(details->blocks));
}

Report *report_campaign(const Casebook *book, guint64 seed, double seconds, bool in_full) {
    Report *report = report_new(row_keys);
    g_autoptr(GPtrArray) live = g_ptr_array_new();
    for (guint i = 0; i < book->causes->len; i++)
        if (((const FuzzCause *)book->causes->pdata[i])->is_live) g_ptr_array_add(live, book->causes->pdata[i]);
    record_campaign(report, book, live, seed, seconds);
    add_headline(report, book, live, seconds);
    if (live->len) add_findings(report, live);
    add_setting(report, book, live->len, seed);
    for (guint i = 0; in_full && i < live->len; i++) add_details(report, ((const FuzzCause *)live->pdata[i])->finding);
    if (live->len && !in_full) {
        g_autofree char *path = from_here(((const FuzzCause *)live->pdata[0])->finding->file);
        g_autofree char *word = text_shell_word(path), *command = g_strconcat("lanelab reduce ", word, NULL);
        Block *line = report_add(report, BLOCK_LINE);
        block_say(line, TONE_PLAIN, "Each case's header has its commands and outputs. In full: ");
        block_quote(line, command);
    }
    return report;
}
