#include "cli/cluster.h"
#include "cli/counting.h"
#include "cli/values.h"
#include "report/of_results.h"

static const char description[] =
    "A side is a .c benchmark file, a built benchmark program, a folder, a git revision or a command.\n"
    "To compare two, use `lanelab ab`: separate runs differ by more than most changes do.\n\n"
    "  lanelab run sum.c --axis n=1000,1000000\n"
    "  lanelab run HEAD --output results.json\n"
    "  lanelab run HEAD --slurm --partition bench\n";

Outcome command_run(Invocation *invocation, GError **error) {
    g_auto(Measuring) measuring = {0};
    g_auto(Counting) counting = {0};
    g_auto(Cluster) cluster = {0};
    g_auto(Saved) saved = {0};
    g_autofree char *noise = NULL;
    const GOptionEntry entries[] = {
        TEXT_OPTION("noise", &noise, "Stop once the time is known this well (1)", "PERCENT"), G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    counting_accept_options(&counting, invocation);
    measuring_accept_options(&measuring, invocation);
    cluster_accept_options(&cluster, invocation);
    if (!invocation_parse(invocation, description, error) ||
        !cluster_check(&cluster, &measuring, counting.wanted ? "--instructions" : NULL, error) ||
        !measuring_plan(&measuring, invocation->progress, error) ||
        !option_percent(noise, "--noise", &measuring.plan.noise, error) ||
        !counting_check(&counting, &measuring, error) ||
        !cluster_measure(&cluster, &measuring, invocation->arguments + 1, &saved, error))
        return OUTCOME_TROUBLE;

    const ResultSet *set = saved.results;
    g_autoptr(Report) report = report_results(set);
    counting_take_results(&counting, set);
    if (!counting_report(&counting, report, error) ||
        !destination_write(&measuring.destination, report, set->notes.warnings, invocation->progress, error))
        return OUTCOME_TROUBLE;
    return set->results->len == 0 || set->notes.failed->len ? OUTCOME_TROUBLE
                                                            : counting_outcome(&counting, OUTCOME_CLEAN);
}
