#include "cli/watching.h"

#include "cli/values.h"
#include "history/watch.h"
#include "report/of_findings.h"

#include <math.h>

void watching_accept_detection(Watching *watching, Invocation *invocation) {
    const GOptionEntry entries[] = {
        TEXT_OPTION("rule", &watching->rule, "robust (the default), or dotnet for the .NET lab's 5% rule", "RULE"),
        TEXT_OPTION("threshold", &watching->threshold, "The smallest change that matters (the rule's own)", "PERCENT"),
        G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    for (StepRule rule = 0; rule < STEP_RULE_COUNT; rule++)
        invocation_offer(invocation, "RULE", step_rule_name(rule), NULL);
    archive_accept_options(&watching->archive, invocation);
}

void watching_accept_options(Watching *watching, Invocation *invocation) {
    const GOptionEntry entries[] = {
        FLAG_OPTION("all", &watching->all, "List every finding, closed ones too, however many there are"),
        FLAG_OPTION("explain", &watching->explain, "Give the plots and checks of every finding that is listed"),
        G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    watching_accept_detection(watching, invocation);
    destination_accept_options(&watching->destination, invocation);
}

void watching_clear(Watching *watching) {
    g_clear_pointer(&watching->findings, findings_free);
    archive_clear(&watching->archive);
    destination_clear(&watching->destination);
    g_free(watching->rule);
    g_free(watching->threshold);
}

bool watching_check(Watching *watching, GError **error) {
    StepOptions *options = &watching->options;
    *options = (StepOptions){.rule = STEP_RULE_ROBUST, .least_change = NAN};
    while (watching->rule && g_ascii_strcasecmp(watching->rule, step_rule_name(options->rule)) != 0)
        if (++options->rule == STEP_RULE_COUNT)
            return lab_fail(error, "--rule: \"%s\" is not robust or dotnet", watching->rule);
    return option_percent(watching->threshold, "--threshold", &options->least_change, error) &&
           destination_check(&watching->destination, error);
}

void watching_warn(const Watching *watching, Progress *progress) {
    for (guint i = 0; i < watching->findings->warnings->len; i++)
        progress_warn(progress, watching->findings->warnings->pdata[i]);
}

bool watching_detect(Watching *watching, Progress *progress, GError **error) {
    Archive *archive = &watching->archive;
    if (!archive_open(archive, HISTORY_EXISTING, error)) return false;
    watching->findings = watch_history(archive->history, &archive->selection, &watching->options, error);
    if (!watching->findings) return false;
    watching_warn(watching, progress);
    return watching->findings->timeline->tracks->len ||
           lab_fail(error, "%s: no series to look at; `lanelab history` lists what it holds",
                    history_path(archive->history));
}

GPtrArray *watching_choose(const Watching *watching, FindingTest *test) {
    const GPtrArray *all = watching->findings->findings;
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (watching->all || test(all->pdata[i])) g_ptr_array_add(chosen, all->pdata[i]);
    return chosen;
}

typedef struct {
    const Watching *watching;
    Choice choice;
    Links *links;
} Request;

static Report *make_report(ReportWriter *writer, void *data) {
    const Request *request = data;
    FindingsView view = findings_view(writer);
    view.is_selection = request->choice.is_selection;
    view.headline = request->choice.headline;
    if (request->choice.is_brief) view.most_explained = 0;
    if (request->watching->all) view.most_groups = view.most_rows = G_MAXUINT;
    if (request->watching->explain) view.most_explained = G_MAXUINT;
    bool for_programs = writer == write_json || writer == write_csv;
    return report_findings(request->watching->findings,
                           for_programs ? request->choice.for_programs : request->choice.for_people, request->links,
                           view);
}

bool watching_report(const Watching *watching, Choice choice, Progress *progress, GError **error) {
    g_autoptr(Links) links = links_new(watching->findings->timeline, watching->archive.settings);
    return destination_write_made(&watching->destination, make_report, &(Request){watching, choice, links}, progress,
                                  error);
}
