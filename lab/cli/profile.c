#include "cli/profiling.h"
#include "report/of_profile.h"

static const char description[] =
    "A side is a .c benchmark file, a built benchmark program, a folder, a git revision or a command.\n"
    "With two, functions are ranked by the time a call that they gained or lost.\n"
    "`lanelab ab A B --profile` first finds the benchmarks that changed.\n\n"
    "  lanelab profile sum.c\n"
    "  lanelab profile main HEAD --filter 'divide/n=128' --output why.html\n"
    "  lanelab profile 'gzip -1 -c data' --artifacts raw\n";

Outcome command_profile(Invocation *invocation, GError **error) {
    g_auto(Measuring) measuring = {0};
    g_auto(ProfileRequest) request = {0};
    g_auto(Counting) counting = {0};
    counting_accept_options(&counting, invocation);
    profile_request_accept_options(&request, invocation);
    measuring_accept_options(&measuring, invocation);
    if (!invocation_parse(invocation, description, error) || !measuring_plan(&measuring, invocation->progress, error))
        return OUTCOME_TROUBLE;
    /* There is no other time to set. */
    if (!request.time) request.time = g_strdup(measuring.time);
    if (!profile_request_check(&request, error) || !counting_check(&counting, &measuring, error) ||
        !measuring_build(&measuring, invocation->arguments + 1, error))
        return OUTCOME_TROUBLE;

    g_autoptr(Profiling) profiling = profile_request_run(&request, &measuring.plan, NULL, &counting, error);
    if (!profiling) return OUTCOME_TROUBLE;
    g_autoptr(Report) report = report_profiling(profiling);
    if (!counting_report(&counting, report, error) ||
        !destination_write(&measuring.destination, report, profiling->notes.warnings, invocation->progress, error))
        return OUTCOME_TROUBLE;
    if (profiling->benchmarks->len == 0 || profiling->notes.failed->len) return OUTCOME_TROUBLE;
    return counting_outcome(&counting, OUTCOME_CLEAN);
}
