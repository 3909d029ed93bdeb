#include "base/text.h"
#include "cli/archive.h"
#include "cli/measuring.h"
#include "forge/confirm.h"
#include "forge/filer.h"
#include "forge/finding_tickets.h"
#include "forge/of_docket.h"

#include <math.h>

static const char description[] =
    "Finds the changes in the history as `detect` does, and makes an issue of each commit range, machine and "
    "direction.\n"
    "The forge is `repository` in lanelab.ini, or that of the CI job or of the remote \"origin\". The token is\n"
    "$LANELAB_TOKEN, or else $GITHUB_TOKEN or $GITEA_TOKEN. The options from --axis on are those of `ab`, for "
    "--confirm.\n"
    "Exits 0, or 2 on trouble.\n\n"
    "  lanelab file                     print what would be filed\n"
    "  lanelab file --post --confirm    file what reproduces, with the commit that did it\n"
    "  lanelab file --post --days 30    leave an old history's past alone\n";

enum { USUAL_CAP = 5 };

typedef struct {
    Archive archive;
    Measuring measuring;
    char *cap_text, *days_text;
    gboolean post, confirm;

    StepOptions detection;
    DocketOptions docket;
    double days;
} Options;

static void options_clear(Options *options) {
    archive_clear(&options->archive);
    measuring_clear(&options->measuring);
    g_free(options->cap_text);
    g_free(options->days_text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool parse(Options *options, Invocation *invocation, GError **error) {
    const GOptionEntry entries[] = {
        FLAG_OPTION("post", &options->post, "File them; without this, only print what would be filed"),
        FLAG_OPTION("confirm", &options->confirm, "First measure each again, bisect it, and add the assembly diff"),
        TEXT_OPTION("cap", &options->cap_text, "Open at most this many issues (5)", "N"),
        TEXT_OPTION("days", &options->days_text, "Only changes this close to the history's latest commit", "N"),
        G_OPTION_ENTRY_NULL};
    Measuring *measuring = &options->measuring;
    invocation_accept(invocation, entries);
    archive_accept_options(&options->archive, invocation);
    destination_accept_options(&measuring->destination, invocation);
    measuring_accept_method(measuring, invocation);
    if (!invocation_parse(invocation, description, error)) return false;

    guint64 cap = USUAL_CAP;
    if (options->cap_text && !g_ascii_string_to_unsigned(options->cap_text, 10, 0, G_MAXINT, &cap, NULL))
        return lab_fail(error, "--cap: \"%s\" is not a whole number of 0 or more", options->cap_text);
    if (options->days_text && !text_to_amount(options->days_text, "d", "--days", &options->days, error)) return false;
    const Selection *selection = &options->archive.selection;
    options->docket = (DocketOptions){(guint)cap, selection->names || selection->metric || selection->configuration};
    g_autofree char *method = measuring_as_words(measuring);
    if (!options->confirm && (*method || measuring->time || measuring->rebuild))
        return lab_fail(error, "options that say how to build or time need --confirm");
    return measuring_plan(measuring, invocation->progress, error);
}

/* Only a run that posts leaves marks in the history. */
static Confirmation *confirm(const Options *options, const Findings *findings, Forge *forge, GError **error) {
    const Measuring *measuring = &options->measuring;
    g_autoptr(Issues) issues = issues_load(forge, error);
    if (!issues) return NULL;
    g_autoptr(GPtrArray) tickets = tickets_of_findings(findings, options->archive.settings, options->days);
    g_autoptr(GPtrArray) docket = docket_new(tickets, issues, options->docket);
    g_autofree char *words = measuring_as_words(measuring);
    Recipe recipe = {.settings = measuring->settings, .bench = measuring->bench, .rebuild = measuring->rebuild};
    Bench bench = {&measuring->plan, !measuring->time, recipe, &measuring->shared, words};
    return confirm_docket(docket, options->docket.cap, &bench, options->post ? options->archive.history : NULL, error);
}

Outcome command_file(Invocation *invocation, GError **error) {
    g_auto(Tokens) tokens = tokens_take();
    g_auto(Options) options = {.detection = {STEP_RULE_ROBUST, NAN}, .days = INFINITY};
    Progress *progress = invocation->progress;
    if (!parse(&options, invocation, error)) return OUTCOME_TROUBLE;
    g_autoptr(Forge) forge = options.post ? forge_open(options.measuring.settings, &tokens, progress, error) : NULL;
    if ((options.post && !forge) || !archive_open(&options.archive, HISTORY_EXISTING, error)) return OUTCOME_TROUBLE;
    g_autoptr(Findings) findings =
        watch_history(options.archive.history, &options.archive.selection, &options.detection, error);
    if (!findings) return OUTCOME_TROUBLE;
    g_autoptr(Confirmation) confirmation = options.confirm ? confirm(&options, findings, forge, error) : NULL;
    if (options.confirm && !confirmation) return OUTCOME_TROUBLE;

    /* Read only now, since confirming takes long. */
    g_autoptr(Issues) issues = issues_load(forge, error);
    if (!issues) return OUTCOME_TROUBLE;
    g_autoptr(GPtrArray) tickets = tickets_of_findings(findings, options.archive.settings, options.days);
    if (confirmation) confirmation_apply(confirmation, tickets);
    g_autoptr(GPtrArray) docket = docket_new(tickets, issues, options.docket);
    g_autoptr(GError) trouble = NULL;
    if (forge) filer_post(docket, issues, progress, &trouble);
    if (confirmation && !trouble) confirmation_check(confirmation, &trouble);
    g_autoptr(Report) report = report_docket(docket, forge ? forge_address(forge) : NULL);
    if (!destination_write(&options.measuring.destination, report, findings->warnings, progress, error))
        return OUTCOME_TROUBLE;
    if (!trouble) return OUTCOME_CLEAN;
    g_propagate_error(error, g_steal_pointer(&trouble));
    return OUTCOME_TROUBLE;
}
