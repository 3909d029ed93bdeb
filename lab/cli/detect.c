#include "cli/watching.h"
#include "history/watch.h"
#include "results/series_table.h"

static const char description[] =
    "Without a file it reads the history that `lanelab record` keeps, and gives each finding a lasting id.\n"
    "A CSV file, or - for standard input, has the columns series, index and value, and needs no history.\n"
    "JSON and CSV list every finding with its status. The other formats lead with what is open.\n"
    "Exits 0 when no regression is open, 1 when one is, 2 on trouble.\n\n"
    "  lanelab detect\n"
    "  lanelab detect --filter 'divide*' --explain\n"
    "  lanelab detect --output findings.html\n"
    "  lanelab detect series.csv --format csv\n";

static bool detect_in_file(Watching *watching, const char *path, Direction direction, GError **error) {
    const Selection *selection = &watching->archive.selection;
    if (watching->archive.path || selection->metric || selection->machine || selection->configuration ||
        selection->branch)
        return lab_fail(error, "--db, --metric, --machine, --config and --branch are for a history, and not for %s",
                        path);
    Timeline *timeline = series_table_read(path, selection->names, direction, error);
    watching->findings = timeline ? watch_timeline(timeline, &watching->options, error) : NULL;
    return watching->findings && ((timeline->tracks->len && ((const Track *)timeline->tracks->pdata[0])->series->len) ||
                                  lab_fail(error, "%s: no series matches --filter", path));
}

static bool is_news(const Finding *finding) {
    return !finding->id || finding->status == STATUS_NEW || finding->status == STATUS_CONFIRMED;
}

Outcome command_detect(Invocation *invocation, GError **error) {
    g_auto(Watching) watching = {0};
    gboolean higher = FALSE;
    const GOptionEntry entries[] = {
        FLAG_OPTION("higher-is-better", &higher, "The CSV file's values are gains, not costs"), G_OPTION_ENTRY_NULL};
    watching_accept_options(&watching, invocation);
    invocation_accept(invocation, entries);
    if (!invocation_parse(invocation, description, error) || !watching_check(&watching, error)) return OUTCOME_TROUBLE;
    const char *path = invocation->arguments[1];
    bool detected = path ? detect_in_file(&watching, path, higher ? BETTER_HIGHER : BETTER_LOWER, error)
                    : higher
                        ? lab_fail(error, "--higher-is-better is for a CSV file; a history knows each metric's way")
                        : watching_detect(&watching, invocation->progress, error);
    if (!detected) return OUTCOME_TROUBLE;
    if (path) watching_warn(&watching, invocation->progress);

    const GPtrArray *all = watching.findings->findings;
    g_autoptr(GPtrArray) news = watching_choose(&watching, is_news);
    if (!watching_report(&watching, (Choice){.for_people = news, .for_programs = all}, invocation->progress, error))
        return OUTCOME_TROUBLE;
    return findings_count_open(all) ? OUTCOME_FOUND : OUTCOME_CLEAN;
}
