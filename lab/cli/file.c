#include "base/text.h"
#include "cli/retype.h"
#include "cli/values.h"
#include "cli/watching.h"
#include "forge/confirm.h"
#include "forge/filer.h"
#include "forge/finding_tickets.h"
#include "forge/miscompile_tickets.h"
#include "forge/of_docket.h"
#include "history/branch.h"

#include <math.h>

static const char description[] =
    "Finds the changes in the history as `detect` does, and makes an issue of each commit range, machine and "
    "direction.\n"
    "Given DIR, the --out of `lanelab fuzz`, it makes an issue of each cause that was found there instead.\n"
    "The forge is `repository` in lanelab.ini, or that of the CI job or of the remote \"origin\". The token is\n"
    "$LANELAB_TOKEN, or else $GITHUB_TOKEN or $GITEA_TOKEN. The options from --axis on are those of `ab`, for "
    "--confirm.\n"
    "Exits 0, or 2 on trouble.\n\n"
    "  lanelab file                     print what would be filed\n"
    "  lanelab file --post --confirm    file what reproduces, with the commit that did it\n"
    "  lanelab file --post --days 30    leave an old history's past alone\n"
    "  lanelab file --post findings     file the miscompiles in that folder\n";

enum { USUAL_CAP = 5 };

typedef struct {
    Watching watching;
    Measuring measuring;
    char *cap_text, *days_text;
    gboolean post, confirm;

    DocketOptions docket;
    double days;
} Options;

static void options_clear(Options *options) {
    watching_clear(&options->watching);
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
    watching_accept_detection(&options->watching, invocation);
    destination_accept_options(&options->watching.destination, invocation);
    measuring_accept_method(measuring, invocation);
    if (!invocation_parse(invocation, description, error) || !watching_check(&options->watching, error)) return false;

    guint64 cap = USUAL_CAP;
    if (!option_whole(options->cap_text, "--cap", 0, G_MAXINT, &cap, error)) return false;
    if (options->days_text && !text_to_amount(options->days_text, "d", "--days", &options->days, error)) return false;
    const Selection *selection = &options->watching.archive.selection;
    options->docket = (DocketOptions){(guint)cap, selection->names || selection->metric || selection->configuration};
    const Watching *watching = &options->watching;
    bool is_of_history = options->confirm || options->days_text || options->docket.partial || selection->machine ||
                         selection->branch || watching->archive.path || watching->rule || watching->threshold;
    if (invocation->arguments[1] && is_of_history)
        return lab_fail(error, "a folder of `lanelab fuzz` takes only --post, --cap, --format and --output");
    g_autoptr(GString) method = retype_building(measuring);
    if (!options->confirm && (method->len || measuring->time || measuring->rebuild))
        return lab_fail(error, "options that say how to build or time need --confirm");
    return measuring_plan(measuring, invocation->progress, error);
}

/* What a side branch does is no issue yet, unless the history has nothing else. */
static const char *branch_to_file(const Watching *watching) {
    if (watching->archive.selection.branch) return NULL;
    const char *branch = branch_of_project(watching->archive.settings);
    const GPtrArray *tracks = watching->findings->timeline->tracks;
    for (guint i = 0; i < tracks->len; i++)
        if (g_str_equal(((const Track *)tracks->pdata[i])->branch, branch)) return branch;
    return NULL;
}

/* Only a run that posts leaves marks in the history. */
static Confirmation *confirm(const Options *options, TicketRequest request, Forge *forge, GError **error) {
    const Measuring *measuring = &options->measuring;
    g_autoptr(Issues) issues = issues_load(forge, error);
    if (!issues) return NULL;
    request.takes_doubtful = true;
    g_autoptr(GPtrArray) tickets = tickets_of_findings(&request), docket = docket_new(tickets, issues, options->docket);
    g_autoptr(GString) words = retype_building(measuring);
    Bench bench = {&measuring->plan, !measuring->time, measuring_recipe(measuring), &measuring->shared, words->str};
    return confirm_docket(docket, options->docket.cap, &bench, forge ? options->watching.archive.history : NULL, error);
}

/* A NULL `forge` posts nothing. Confirming takes long, so the issues are read anew. */
static bool file_tickets(const Options *options, const GPtrArray *tickets, Forge *forge, Progress *progress,
                         GError **error) {
    g_autoptr(Issues) issues = issues_load(forge, error);
    if (!issues) return false;
    g_autoptr(GPtrArray) docket = docket_new(tickets, issues, options->docket);
    bool posted = !forge || filer_post(docket, issues, progress, error);
    g_autoptr(Report) report = report_docket(docket, forge ? forge_address(forge) : NULL);
    return destination_write(&options->watching.destination, report, NULL, progress, posted ? error : NULL) && posted;
}

static bool file_findings(const Options *options, Forge *forge, Progress *progress, GError **error) {
    const Watching *watching = &options->watching;
    g_autoptr(Links) links = links_new(watching->findings->timeline, watching->archive.settings);
    TicketRequest request = {
        watching->findings, watching->archive.settings, links, branch_to_file(watching), options->days, false};
    g_autoptr(Confirmation) confirmation = options->confirm ? confirm(options, request, forge, error) : NULL;
    if (options->confirm && !confirmation) return false;

    g_autoptr(GPtrArray) tickets = tickets_of_findings(&request);
    if (confirmation) confirmation_apply(confirmation, tickets);
    return file_tickets(options, tickets, forge, progress, error) &&
           (!confirmation || confirmation_check(confirmation, error));
}

static bool file_folders(const Options *options, char *const *folders, Forge *forge, Progress *progress,
                         GError **error) {
    g_autoptr(GPtrArray) tickets = tickets_of_fuzz_folders(folders, progress, error);
    return tickets && file_tickets(options, tickets, forge, progress, error);
}

Outcome command_file(Invocation *invocation, GError **error) {
    g_auto(Tokens) tokens = tokens_take();
    g_auto(Options) options = {.days = INFINITY};
    Progress *progress = invocation->progress;
    if (!parse(&options, invocation, error)) return OUTCOME_TROUBLE;
    g_autoptr(Forge) forge = options.post ? forge_open(options.measuring.settings, &tokens, progress, error) : NULL;
    if (options.post && !forge) return OUTCOME_TROUBLE;
    char *const *folders = invocation->arguments + 1;
    bool done = *folders ? file_folders(&options, folders, forge, progress, error)
                         : watching_detect(&options.watching, progress, error) &&
                               file_findings(&options, forge, progress, error);
    return clean_if(done);
}
