#include "cli/judging.h"
#include "cli/measuring.h"
#include "measure/measure.h"

static const char description[] =
    "A side is a .c benchmark file, a built benchmark program, a folder, a git revision or a command.\n"
    "A program may be on our harness or on Google Benchmark, or print results that `lanelab show` reads.\n"
    "Exits 0 when there is nothing to act on, 1 when B is slower or computes something else, 2 on trouble.\n\n"
    "  lanelab ab old.c new.c\n"
    "  lanelab ab main HEAD --filter 'divide*'\n"
    "  lanelab ab HEAD .                          uncommitted changes\n"
    "  lanelab ab sum.c sum.c --cc-b clang        one compiler against another\n"
    "  lanelab ab main HEAD --program 'go test -bench .'\n"
    "  lanelab ab 'gzip -1 -c data' 'zstd -c data'\n";

Outcome command_ab(Invocation *invocation, GError **error) {
    g_auto(Measuring) measuring = {0};
    g_auto(Judging) judging = {0};
    judging_accept_options(&judging, invocation);
    measuring_accept_options(&measuring, invocation);
    if (!invocation_parse(invocation, description, error) || !measuring_plan(&measuring, invocation->progress, error) ||
        !option_percent(judging.threshold, "--threshold", &measuring.plan.threshold, error) ||
        !measuring_build(&measuring, invocation->arguments + 1, error))
        return OUTCOME_TROUBLE;

    g_autoptr(Comparison) comparison = measure_pair(&measuring.plan, error);
    if (!comparison) return OUTCOME_TROUBLE;
    g_autofree char *advice = NULL;
    if (comparison_count_verdict(comparison, VERDICT_INCONCLUSIVE))
        advice =
            g_strdup_printf("Inconclusive means too noisy to call at a %g%% threshold. --time %g tries for longer.",
                            100 * measuring.plan.threshold, 10 * measuring.plan.seconds);
    return judging_conclude(&judging, comparison, advice, &measuring.destination, invocation->progress, error);
}
