#include "cli/judging.h"
#include "compare/read.h"
#include "report/of_results.h"
#include "results/shards.h"

static const char description[] =
    "A file may be a folder, or - for standard input. Several merge into one set. The format is known by its content:\n"
    "lanelab's JSON; Google Benchmark's JSON, CSV or console table; nvbench's JSON or Markdown; BenchmarkDotNet's\n"
    "JSON, CSV or Markdown; go test; cargo bench (libtest or criterion); the JSON of hyperfine, pytest-benchmark, "
    "JMH,\n"
    "Bencher or github-action-benchmark, and its data.js; Catch2's XML; or a table of name, value and unit.\n"
    "The JSON of `ab` or `compare`, or the shards of one, gives that report again, and its exit status.\n"
    "A shard that is missing is named, and exits 2.\n\n"
    "  lanelab show results.json\n"
    "  go test -bench . | lanelab show - --format csv\n"
    "  lanelab show shards/ --output all.json\n";

/* A failure in another harness's file is only shown. But shards are the parts of one `run`, whose status we give. */
static Outcome show_results(ResultSet *set, const Destination *destination, Progress *progress, GError **error) {
    if (!shards_check_deal(&set->notes, &set->notes, error)) return OUTCOME_TROUBLE;
    shards_note_missing(&set->notes);
    g_autoptr(Report) report = report_results(set);
    if (!destination_write(destination, report, set->notes.warnings, progress, error)) return OUTCOME_TROUBLE;
    return !set->results->len || (set->notes.shards->len && set->notes.failed->len) ? OUTCOME_TROUBLE : OUTCOME_CLEAN;
}

Outcome command_show(Invocation *invocation, GError **error) {
    g_auto(Destination) destination = {0};
    g_auto(Judging) judging = {0};
    g_auto(Saved) saved = {0};
    destination_accept_options(&destination, invocation);
    judging_accept_report_options(&judging, invocation);
    if (!invocation_parse(invocation, description, error) || !destination_check(&destination, error) ||
        !saved_read_all((const char *const *)invocation->arguments + 1, &saved, error))
        return OUTCOME_TROUBLE;
    if (saved.comparison)
        return judging_conclude(&judging, saved.comparison, NULL, &destination, invocation->progress, error);
    if (!judging.strict && !judging.by) return show_results(saved.results, &destination, invocation->progress, error);
    lab_fail(error, "%s needs the JSON of `ab` or `compare`", judging.strict ? "--strict" : "--by");
    return OUTCOME_TROUBLE;
}
