#include "base/signals.h"
#include "cli/cluster.h"
#include "cli/hint.h"
#include "cli/judging.h"
#include "cli/profiling.h"
#include "cli/values.h"
#include "report/of_profile.h"

static const char description[] =
    "A side is a .c benchmark file, a built benchmark program, a folder, a git revision or a command.\n"
    "A program may be on our harness or on Google Benchmark, or print results that `lanelab show` reads.\n"
    "Exits 0 when there is nothing to act on, 1 when B is slower or computes something else, 2 on trouble.\n\n"
    "  lanelab ab old.c new.c\n"
    "  lanelab ab main HEAD --filter 'divide*'\n"
    "  lanelab ab main HEAD --profile             and say where and why\n"
    "  lanelab ab main HEAD --slurm --shards 8    on a cluster\n"
    "  lanelab ab HEAD .                          uncommitted changes\n"
    "  lanelab ab sum.c sum.c --cc-b clang        one compiler against another\n"
    "  lanelab ab main HEAD --program 'go test -bench .'\n"
    "  lanelab ab 'gzip -1 -c data' 'zstd -c data'\n";

/* The verdicts stand whatever becomes of the profiles, so this fails only when interrupted. */
static bool add_profiles(Report *report, const ProfileRequest *request, const Plan *plan, const Comparison *comparison,
                         Counting *counting, GError **error) {
    g_autoptr(GError) trouble = NULL;
    g_autoptr(Profiling) profiling = profile_request_run(request, plan, comparison, counting, &trouble);
    if (profiling)
        report_add_profiling(report, profiling);
    else
        block_say(report_add(report, BLOCK_LINE), TONE_DOUBT, "Could not profile: %s", trouble->message);
    return signals_carry_on(error);
}

Outcome command_ab(Invocation *invocation, GError **error) {
    g_auto(Measuring) measuring = {0};
    g_auto(Judging) judging = {0};
    g_auto(ProfileRequest) request = {0};
    g_auto(Counting) counting = {0};
    g_auto(Cluster) cluster = {0};
    g_auto(Saved) saved = {0};
    gboolean profile = FALSE;
    const GOptionEntry entries[] = {FLAG_OPTION("profile", &profile, "Then profile what changed, worst first"),
                                    G_OPTION_ENTRY_NULL};
    judging_accept_options(&judging, invocation);
    invocation_accept(invocation, entries);
    counting_accept_options(&counting, invocation);
    profile_request_accept_options(&request, invocation);
    measuring_accept_options(&measuring, invocation);
    cluster_accept_options(&cluster, invocation);
    if (!invocation_parse(invocation, description, error)) return OUTCOME_TROUBLE;
    profile |= profile_request_is_made(&request);
    const char *unshared = profile ? "--profile" : counting.wanted ? "--instructions" : NULL;
    if (!cluster_check(&cluster, &measuring, unshared, error) ||
        !measuring_plan(&measuring, invocation->progress, error) ||
        !option_percent(judging.threshold, "--threshold", &measuring.plan.threshold, error) ||
        !profile_request_check(&request, error) || !counting_check(&counting, &measuring, error) ||
        !cluster_measure(&cluster, &measuring, invocation->arguments + 1, &saved, error))
        return OUTCOME_TROUBLE;

    const Comparison *comparison = saved.comparison;
    g_autofree char *launcher = cluster_launcher(&cluster);
    g_autoptr(Report) ending = report_new(NULL);
    if (comparison_count_verdict(comparison, VERDICT_INCONCLUSIVE))
        block_say(report_add(ending, BLOCK_LINE), TONE_QUIET,
                  "Inconclusive means too noisy to call at a %g%% threshold. --time %g tries for longer.",
                  100 * measuring.plan.threshold, 10 * measuring.plan.seconds);
    counting_take_changes(&counting, comparison);
    if (!counting_report(&counting, ending, error)) return OUTCOME_TROUBLE;
    if (!profile)
        report_add_why(ending, comparison, launcher, cluster.typed);
    else if (!add_profiles(ending, &request, &measuring.plan, comparison, &counting, error))
        return OUTCOME_TROUBLE;
    return counting_outcome(
        &counting, judging_conclude(&judging, comparison, ending, &measuring.destination, invocation->progress, error));
}
