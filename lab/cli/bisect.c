#include "measure/bisect.h"
#include "cli/retype.h"
#include "cli/values.h"
#include "report/of_bisection.h"

static const char description[] =
    "GOOD and BAD are git revisions, built and run as for `ab`. Your tree, index and refs are only read.\n"
    "After an interruption, the same command carries on where it stopped.\n"
    "Exits 0 when there is nothing to act on, 1 when BAD is slower or computes something else, 2 on trouble.\n\n"
    "  lanelab bisect v1.0 main\n"
    "  lanelab bisect HEAD~64 HEAD --filter 'divide*'\n"
    "  lanelab bisect v1.0 main --bench today.c   a new benchmark against old commits\n"
    "  lanelab bisect v1.0 main --only output     the first commit that computes something else\n";

/* Output is checked before any timing, so a search for it alone need not wait for verdicts. */
static const double glance_seconds = 0.02;

static bool option_only(const char *text, BisectRequest *request, GError **error) {
    if (!text) return true;
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) request->ignores[trait] = !g_str_equal(text, trait_name(trait));
    return !request->ignores[TRAIT_TIME] || !request->ignores[TRAIT_OUTPUT] ||
           lab_fail(error, "--only %s: write time or output", text);
}

static bool refuse_idle_options(const Measuring *measuring, GError **error) {
    for (size_t side = 0; side < MOST_SIDES; side++)
        if (measuring->own[side].cc || measuring->own[side].cflags || measuring->own[side].variables)
            return lab_fail(error, "every commit is built alike, so give --cc, --cflags and --env without -a or -b");
    if (measuring->commands) return lab_fail(error, "the ends are revisions; --command times a command in each");
    return !measuring->check_stdout || measuring->settings->command ||
           lab_fail(error, "--check-stdout needs a command timed whole");
}

static Outcome outcome_of(const Bisection *bisection, bool strict) {
    if (comparison_is_incomplete(bisection->ends)) return OUTCOME_TROUBLE;
    bool found = bisection->trails->len && trail_is_bad(bisection->trails->pdata[0]);
    return found || (strict && bisection->inconclusive->len) ? OUTCOME_FOUND : OUTCOME_CLEAN;
}

Outcome command_bisect(Invocation *invocation, GError **error) {
    g_auto(Measuring) measuring = {.only_revisions = true};
    g_autofree char *threshold = NULL, *only = NULL;
    gboolean strict = FALSE;
    const GOptionEntry entries[] = {
        TEXT_OPTION("only", &only, "Follow only changes of time, or of output", "time|output"),
        TEXT_OPTION("threshold", &threshold, "The smallest step that matters (1)", "PERCENT"),
        FLAG_OPTION("strict", &strict, "Exit 1 on an inconclusive benchmark too"), G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    measuring_accept_options(&measuring, invocation);
    BisectRequest request = {.plan = &measuring.plan, .options = &measuring.shared};
    if (!invocation_parse(invocation, description, error) || !measuring_plan(&measuring, invocation->progress, error) ||
        !option_percent(threshold, "--threshold", &measuring.plan.threshold, error) ||
        !option_only(only, &request, error) || !refuse_idle_options(&measuring, error))
        return OUTCOME_TROUBLE;
    measuring.plan.checks_stdout |= measuring.check_stdout;
    request.good = invocation->arguments[1];
    request.bad = invocation->arguments[2];
    if (request.ignores[TRAIT_TIME] && !measuring.time) measuring.plan.seconds = glance_seconds;
    request.usual_time = !measuring.time && !request.ignores[TRAIT_TIME];
    request.recipe = measuring_recipe(&measuring);

    g_autoptr(Bisection) bisection = bisect(&request, error);
    if (!bisection) return OUTCOME_TROUBLE;
    g_autoptr(GString) ab_options = retype_building(&measuring);
    g_autoptr(Report) report = report_bisection(bisection, ab_options->str);
    if (!destination_write(&measuring.destination, report, bisection->ends->notes.warnings, invocation->progress,
                           error))
        return OUTCOME_TROUBLE;
    return outcome_of(bisection, strict);
}
