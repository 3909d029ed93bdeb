#include "report/of_miscompile.h"

#include "fuzz/reduce/header.h"
#include "results/records.h"

static char *level_text(char *const *argv) {
    const char *level = NULL;
    for (; *argv; argv++)
        if (g_str_has_prefix(*argv, "-O")) level = *argv;
    return level ? g_strconcat(" ", level, NULL) : g_strdup("");
}

CompilerName compiler_name(const MiscompileSide *side) {
    g_autoptr(GRegex) regex = g_regex_new("(?|(clang) version|()\\)) (\\d+(?:\\.\\d+)+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!side->version || !g_regex_match(regex, side->version, 0, &match))
        return (CompilerName){g_path_get_basename(side->argv[0]), g_strdup("")};
    g_autofree char *clang = g_match_info_fetch(match, 1);
    return (CompilerName){g_strdup(*clang ? "clang" : "gcc"), g_match_info_fetch(match, 2)};
}

void compiler_name_clear(CompilerName *name) {
    g_free(name->family);
    g_free(name->release);
}

static const char *fault_words(const Miscompile *miscompile) {
    static const char *const words[MISCOMPILE_KIND_COUNT] = {"wrong code for", "crash,", "hang on"};
    return miscompile->undecided ? "builds disagree on" : words[miscompile->kind];
}

char *miscompile_title(const Miscompile *miscompile) {
    g_auto(CompilerName) name = compiler_name(&miscompile->bad);
    g_autofree char *level = level_text(miscompile->bad.argv);
    return g_strdup_printf("%s%s%s%s: %s %s", name.family, *name.release ? " " : "", name.release, level,
                           fault_words(miscompile), miscompile->cause);
}

static void add_fact(Report *report, const char *label, const char *literal) {
    if (!literal || !*literal) return;
    Block *line = report_continue(report, BLOCK_LINE);
    block_say(line, TONE_QUIET, "%s: ", label);
    block_quote(line, literal);
}

static void add_listing(Report *report, const char *heading, const char *text) {
    if (!text) return;
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    block_say(report_add(report, BLOCK_HEADING), TONE_PLAIN, "%s", heading);
    block_quote(report_continue(report, BLOCK_LISTING), trimmed);
}

static void add_side(Report *report, const char *label, Tone tone, const MiscompileSide *side) {
    g_autofree char *command = fuzz_words_text((const char *const *)side->argv);
    report_add_captioned(report, tone, label, command, side->output);
}

/* Outputs can be 64 lanes long. */
static void add_first_difference(Report *report, const Miscompile *miscompile) {
    g_auto(GStrv) good = g_strsplit(miscompile->good.output, " ", -1),
                  bad = g_strsplit(miscompile->bad.output, " ", -1);
    guint count = g_strv_length(good), lane = 0;
    if (miscompile->kind != MISCOMPILE_WRONG_CODE || count < 2 || count != g_strv_length(bad)) return;
    for (guint i = 0; i < count; lane = *good[i++] == '|' ? 0 : lane + 1) {
        if (g_str_equal(good[i], bad[i])) continue;
        Block *line = report_add(report, BLOCK_LINE);
        block_say(line, TONE_PLAIN, "They first differ in lane %u: ", lane);
        block_quote(line, good[i]);
        block_say(line, TONE_PLAIN, " against ");
        block_quote(line, bad[i]);
        return;
    }
}

static Report *report_of_findings(void) {
    static const char *const row_keys[] = {"kind",         "cause",       "file",           "culprit",
                                           "bytes_before", "bytes_after", "reduce_seconds", NULL};
    Report *report = report_new(row_keys);
    record_figure(report->data, "lanelab", RESULTS_VERSION);
    json_object_object_add(report->data, "findings", json_object_get(report->rows));
    return report;
}

static Report *report_begin(const Miscompile *miscompile, const CaseFiles *files) {
    Report *report = report_of_findings();
    json_object *record = miscompile_to_json(miscompile);
    record_text(record, "source", files->text);
    record_text(record, "good_listing", files->good_listing);
    record_text(record, "bad_listing", files->bad_listing);
    json_object_array_add(report->rows, record);
    g_autofree char *title = miscompile_title(miscompile);
    block_quote(report_add(report, BLOCK_HEADLINE), title);
    return report;
}

static Report *report_finish(Report *report, const Miscompile *miscompile, const CaseFiles *files) {
    g_autofree char *failing = miscompile->failing ? g_strjoinv(", ", miscompile->failing) : NULL;
    add_fact(report, "At fault", miscompile->culprit);
    if (miscompile->failing && g_strv_length(miscompile->failing) > 1) add_fact(report, "Fails with", failing);
    if (miscompile_has_good_side(miscompile)) add_side(report, "Good: ", TONE_GOOD, &miscompile->good);
    add_side(report, "Bad: ", TONE_BAD, &miscompile->bad);
    add_first_difference(report, miscompile);
    add_listing(report, "The case", files->text);
    add_listing(report, "The bad build's code", files->bad_listing);
    add_listing(report, "The good build's code", files->good_listing);
    return report;
}

Report *report_miscompile(const Miscompile *miscompile, const CaseFiles *files) {
    return report_finish(report_begin(miscompile, files), miscompile, files);
}

static Report *report_passing(const Retrial *retrial, const char *path) {
    Report *report = report_of_findings();
    Block *headline = report_add(report, BLOCK_HEADLINE);
    block_quote(headline, path);
    block_say(headline, TONE_GOOD, " does not fail with these builds, so there is nothing to reduce");
    json_object *builds = record_list(report->data, "builds");
    for (guint i = 0; i < retrial->builds->len; i++) {
        block_quote(report_continue(report, BLOCK_LISTING), retrial->builds->pdata[i]);
        record_text(list_add_named(builds, retrial->builds->pdata[i]), "output", retrial->outputs->pdata[i]);
    }
    add_fact(report, "Each prints", retrial->outputs->pdata[0]);
    return report;
}

Report *report_retrial(const Retrial *retrial, const SavedRequest *request) {
    if (!retrial->miscompile) return report_passing(retrial, request->path);
    Report *report = report_begin(retrial->miscompile, retrial->files);
    g_autofree char *reduction = header_reduction_text(retrial->miscompile);
    Block *line = report_continue(report, BLOCK_LINE);
    block_say(line, TONE_QUIET, "Reduced from %s: ", reduction);
    block_quote(line, request->out);
    return report_finish(report, retrial->miscompile, retrial->files);
}
