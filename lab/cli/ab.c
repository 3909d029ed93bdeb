#include "cli/measuring.h"
#include "measure/measure.h"
#include "report/of_comparison.h"

static const char description[] =
    "A side is a .c benchmark file, a built benchmark program, a folder or a git revision.\n"
    "Exits 0 when there is nothing to act on, 1 when B is slower or computes something else, 2 on trouble.\n\n"
    "  lanelab ab old.c new.c\n"
    "  lanelab ab main HEAD --filter 'divide*'\n"
    "  lanelab ab HEAD .                          uncommitted changes\n"
    "  lanelab ab sum.c sum.c --cc-b clang        one compiler against another\n";

static Outcome outcome_of(const Comparison *comparison, bool strict) {
    if (comparison->changes->len == 0 || comparison->notes.failed->len) return OUTCOME_TROUBLE;
    bool found = comparison_count_verdict(comparison, VERDICT_SLOWER) ||
                 comparison_count_output(comparison, OUTPUT_DIFFERENT) ||
                 (strict && comparison_count_verdict(comparison, VERDICT_INCONCLUSIVE));
    return found ? OUTCOME_FOUND : OUTCOME_CLEAN;
}

Outcome command_ab(Invocation *invocation, GError **error) {
    g_auto(Measuring) measuring = {0};
    g_autofree char *threshold = NULL;
    gboolean strict = FALSE;
    const GOptionEntry entries[] = {
        TEXT_OPTION("threshold", &threshold, "The smallest change that matters (1)", "PERCENT"),
        FLAG_OPTION("strict", &strict, "Exit 1 on an inconclusive benchmark too"), G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    measuring_accept_options(&measuring, invocation);
    if (!invocation_parse(invocation, description, error) || !measuring_plan(&measuring, invocation->progress, error) ||
        !option_percent(threshold, "--threshold", &measuring.plan.threshold, error) ||
        !measuring_build(&measuring, invocation->arguments + 1, error))
        return OUTCOME_TROUBLE;

    g_autoptr(Comparison) comparison = measure_pair(&measuring.plan, error);
    if (!comparison) return OUTCOME_TROUBLE;
    g_autoptr(Report) report = report_comparison(comparison);
    if (comparison_count_verdict(comparison, VERDICT_INCONCLUSIVE))
        block_say(report_add(report, BLOCK_LINE), TONE_QUIET,
                  "Inconclusive means too noisy to call at a %g%% threshold. --time %g tries for longer.",
                  100 * measuring.plan.threshold, 10 * measuring.plan.seconds);
    if (!destination_write(&measuring.destination, report, comparison->notes.warnings, invocation->progress, error))
        return OUTCOME_TROUBLE;
    return outcome_of(comparison, strict);
}
