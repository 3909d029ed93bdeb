#include "base/git.h"
#include "cli/archive.h"
#include "cli/record_range.h"
#include "cli/retype.h"
#include "history/intake.h"
#include "report/of_history.h"

#include <string.h>

static const char description[] =
    "A file is anything that `lanelab show` reads; each is one run. The JSON of `ab` is kept as ratios against its\n"
    "side A, which hold across machines. A github-action-benchmark data.js is taken whole. Recording twice adds "
    "nothing.\n"
    "--range builds and measures commits as `run` or `ab` would. It skips those that are recorded or do not build.\n\n"
    "  lanelab record HEAD                                         measures one commit\n"
    "  lanelab run HEAD --output run.json && lanelab record run.json\n"
    "  go test -bench . | lanelab record -\n"
    "  lanelab record old.csv --commit 3f2a1c9 --date 2025-03-31   where git cannot say\n"
    "  lanelab record data.js\n"
    "  lanelab record v1.0..main --paired                          --range may go unsaid\n";

typedef struct {
    Archive archive;
    Measuring measuring;
    Labelling labelling;
    RangeRequest range;
} Request;

static void request_clear(Request *request) {
    Labelling *labelling = &request->labelling;
    char *texts[] = {labelling->commit,        labelling->baseline, labelling->date,    labelling->machine,
                     labelling->configuration, labelling->branch,   labelling->options, request->range.range};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
    g_clear_pointer(&request->range.commits, g_ptr_array_unref);
    archive_clear(&request->archive);
    measuring_clear(&request->measuring);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static void accept_options(Request *request, Invocation *invocation) {
    Labelling *labelling = &request->labelling;
    const GOptionEntry entries[] = {
        TEXT_OPTION("commit", &labelling->commit, "The commit that was measured (the results' own, or HEAD)", "HASH"),
        TEXT_OPTION("date", &labelling->date, "Its date, which orders it where git cannot", "ISO8601"),
        TEXT_OPTION("machine", &labelling->machine, "A name for the machine (its processor's)", "NAME"),
        TEXT_OPTION("config", &labelling->configuration, "A name for the build's configuration (default)", "NAME"),
        TEXT_OPTION("branch", &labelling->branch, "The branch (the one that has the commit)", "BRANCH"),
        TEXT_OPTION("baseline", &labelling->baseline, "The commit that ratios are against (side A's, or OLD)", "HASH"),
        TEXT_OPTION("range", &request->range.range, "Measure the commits after OLD, up to NEW", "OLD..NEW"),
        FLAG_OPTION("paired", &request->range.paired, "Measure each against the baseline, as `ab` does"),
        FLAG_OPTION("instructions", &request->range.counts_instructions,
                    "Also count their instructions, with valgrind"),
        G_OPTION_ENTRY_NULL};
    archive_accept_path(&request->archive, invocation);
    invocation_accept(invocation, entries);
    measuring_accept_options(&request->measuring, invocation);
}

/* Notes the options that change which points a run has, or their values. */
static void label_options(Request *request) {
    Measuring measuring = request->measuring;
    measuring.timeout = NULL;
    g_autoptr(GString) words = retype_building(&measuring);
    retype_options(words, "filter", measuring.plan.filters);
    retype_option(words, "shard", measuring.shard);
    if (request->range.counts_instructions) g_string_append(words, " --instructions");
    request->labelling.options = words->len ? g_utf8_make_valid(words->str + 1, -1) : NULL;

    measuring.build = measuring.program = measuring.command = NULL;
    g_autoptr(GString) particulars = retype_building(&measuring);
    request->labelling.is_usual = !particulars->len && !measuring.plan.filters && !request->range.counts_instructions;
}

static bool check_for_files(Request *request, char **paths, GError **error) {
    g_autoptr(GString) building = retype_building(&request->measuring);
    const Measuring *measuring = &request->measuring;
    const char *idle = building->len                        ? building->str + 1
                       : request->range.paired              ? "--paired"
                       : request->range.counts_instructions ? "--instructions"
                       : measuring->shard                   ? "--shard"
                       : measuring->time                    ? "--time"
                       : measuring->rebuild                 ? "--rebuild"
                                                            : NULL;
    if (!*paths)
        return lab_fail(error,
                        "give files of results, or commits to measure, such as HEAD~20..; see `lanelab record --help`");
    request->labelling.filters = measuring->plan.filters;
    return !idle ||
           lab_fail(error, "%.*s needs --range, since files are measured already", (int)strcspn(idle, " "), idle);
}

static bool check_for_range(Request *request, char **paths, GError **error) {
    if (*paths) return lab_fail(error, "give files or --range, but not both; several commits are written OLD..NEW");
    if (request->labelling.commit || request->labelling.date)
        return lab_fail(error,
                        "the commits of a range have their own hashes and dates, so it takes no --commit or --date");
    if (request->measuring.commands)
        return lab_fail(error, "a range is of revisions; --command times a command in each");
    label_options(request);
    request->range.baseline = request->labelling.baseline;
    request->range.measuring = &request->measuring;
    return range_check(&request->range, error);
}

/* Files are read first, so that a bad one starts no history. */
static bool record(Request *request, char **paths, Recorder *recorder, GError **error) {
    Archive *archive = &request->archive;
    if (request->range.range)
        return archive_open(archive, HISTORY_CREATE, error) &&
               range_record(&request->range, recorder, archive->history, error);
    if (!intake_paths(recorder, (const char *const *)paths, error)) return false;
    if (!recorder_holds_runs(recorder))
        return lab_fail(error, "%s: no benchmark%s has a result to record", paths[0],
                        request->labelling.filters ? " that --filter takes" : "");
    return archive_open(archive, HISTORY_CREATE, error) && recorder_write(recorder, archive->history, error);
}

static bool is_range(const char *operand) {
    return g_regex_match_simple("^[^./].*(?<!/)\\.\\.(?!/)", operand, G_REGEX_RAW, 0) &&
           !g_file_test(operand, G_FILE_TEST_EXISTS);
}

static bool is_revision(const char *operand, const Settings *settings) {
    if (g_str_equal(operand, "-") || g_file_test(operand, G_FILE_TEST_EXISTS)) return false;
    g_autofree char *commit = git_commit(settings->root, operand);
    return commit != NULL;
}

/* Takes the first operand as the commits to measure, if it names some. Gives the rest. */
static char **take_commits(Request *request, char **operands) {
    RangeRequest *range = &request->range;
    if (range->range || !*operands) return operands;
    if (!is_range(*operands) && !(range->is_one_commit = is_revision(*operands, request->measuring.settings)))
        return operands;
    range->range = g_strdup(*operands);
    return operands + 1;
}

Outcome command_record(Invocation *invocation, GError **error) {
    g_auto(Request) request = {.measuring.only_revisions = true};
    accept_options(&request, invocation);
    if (!invocation_parse(invocation, description, error) ||
        !measuring_plan(&request.measuring, invocation->progress, error))
        return OUTCOME_TROUBLE;
    char **paths = take_commits(&request, invocation->arguments + 1);
    if (!(request.range.range ? check_for_range : check_for_files)(&request, paths, error)) return OUTCOME_TROUBLE;
    g_autoptr(Recorder) recorder = recorder_new(request.measuring.settings, &request.labelling, error);
    if (!recorder || !record(&request, paths, recorder, error)) return OUTCOME_TROUBLE;

    g_autoptr(Inventory) inventory = history_inventory(request.archive.history, NULL, error);
    if (!inventory) return OUTCOME_TROUBLE;
    Receipt *receipt = recorder_receipt(recorder);
    receipt_review(receipt, inventory);
    g_autoptr(Report) report = report_receipt(receipt, inventory);
    return clean_if(destination_write(&request.measuring.destination, report, receipt->notes.warnings,
                                      invocation->progress, error));
}
