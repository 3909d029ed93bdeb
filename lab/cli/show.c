#include "cli/destination.h"
#include "report/of_results.h"
#include "results/read.h"

static const char description[] =
    "A file may be a folder, or - for standard input. Several merge into one set. The format is known by its content:\n"
    "lanelab's JSON; Google Benchmark's JSON, CSV or console table; nvbench's JSON or Markdown; BenchmarkDotNet's\n"
    "JSON, CSV or Markdown; go test; cargo bench (libtest or criterion); the JSON of hyperfine, pytest-benchmark, "
    "JMH,\n"
    "Bencher or github-action-benchmark, and its data.js; Catch2's XML; or a table of name, value and unit.\n\n"
    "  lanelab show results.json\n"
    "  go test -bench . | lanelab show - --format csv\n"
    "  lanelab show shards/ --output all.json\n";

Outcome command_show(Invocation *invocation, GError **error) {
    g_auto(Destination) destination = {0};
    destination_accept_options(&destination, invocation);
    if (!invocation_parse(invocation, description, error) || !destination_check(&destination, error))
        return OUTCOME_TROUBLE;

    g_autoptr(ResultSet) set = results_read_all((const char *const *)invocation->arguments + 1, error);
    if (!set) return OUTCOME_TROUBLE;
    g_autoptr(Report) report = report_results(set);
    if (!destination_write(&destination, report, set->notes.warnings, invocation->progress, error))
        return OUTCOME_TROUBLE;
    return set->results->len ? OUTCOME_CLEAN : OUTCOME_TROUBLE;
}
