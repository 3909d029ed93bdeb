/* The steps that answer a comment. */
#include "base/files.h"
#include "cli/bot.h"
#include "cli/destination.h"
#include "forge/bot/accept.h"
#include "forge/bot/handover.h"
#include "forge/bot/measure.h"
#include "forge/bot/run_links.h"
#include "forge/comments.h"
#include "results/decode.h"

#include <string.h>

#define USUAL_REQUEST ".lanelab/bot/request.json"
#define USUAL_RESULTS ".lanelab/bot/results"
#define REQUEST_OPTION(target) TEXT_OPTION("request", target, "The request's file (" USUAL_REQUEST ")", "FILE")
#define RESULTS_OPTION(target)                                                                                         \
    TEXT_OPTION("results", target, "Holds a folder for each target (" USUAL_RESULTS ")", "DIR")
#define RUN_OPTION(target) TEXT_OPTION("run", target, "The page of this CI run, for links", "URL")

enum { LONGEST_EVENT = 25 << 20 };

/* The comment itself, or a file that holds it. */
static Request *request_by_hand(const Bot *bot, const char *operand, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    bool is_stdin = g_str_equal(operand, "-");
    if (!is_stdin && !g_file_test(operand, G_FILE_TEST_IS_REGULAR))
        return accept_by_hand(operand, bot->settings, bot->policy, error);
    if (!g_file_get_contents(is_stdin ? "/dev/stdin" : operand, &bytes, &size, error)) return NULL;
    g_autoptr(GString) text = g_string_new_len(bytes, (gssize)size);
    if (decode_text(text)) return accept_by_hand(text->str, bot->settings, bot->policy, error);
    lab_fail(error, "%s is not text", operand);
    return NULL;
}

static TargetResult *measure_target(const Bot *bot, const Request *request, const char *target, const char *results,
                                    Progress *progress, GError **error) {
    g_autofree char *folder = g_build_filename(results ?: USUAL_RESULTS, target, NULL);
    return request_measure(request, bot->settings, bot->policy, folder, progress, error);
}

static bool print_reply(const Bot *bot, const Request *request, Places places, bool was_cancelled, Progress *progress,
                        GError **error) {
    g_autoptr(ForgeAddress) address = forge_locate(bot->settings, NULL);
    places.repository = address ? address->web : NULL;
    g_autofree char *reply = reply_with_results(request, &places, was_cancelled);
    progress_clear(progress);
    return print_text(reply, error);
}

Outcome bot_try(Invocation *invocation, GError **error) {
    static const char description[] =
        "COMMENT is the text, a file that holds it, or - for stdin. HEAD stands for the pull request, and every "
        "target\n"
        "is this machine. Exits as `ab` does.\n\n"
        "  lanelab bot try /lanelab                   HEAD against its merge base with the main branch\n"
        "  lanelab bot try '/lanelab -commit v1.0 vs main -profiler'\n"
        "  lanelab bot try comment.md\n";
    g_auto(Bot) bot = {0};
    g_autofree char *results = NULL;
    const GOptionEntry entries[] = {RESULTS_OPTION(&results), G_OPTION_ENTRY_NULL};
    if (!bot_start(&bot, invocation, entries, description, error)) return OUTCOME_TROUBLE;
    g_autoptr(Request) request = request_by_hand(&bot, invocation->arguments[1], error);
    if (!request) return OUTCOME_TROUBLE;
    Outcome outcome = OUTCOME_CLEAN;
    for (guint i = 0; i < request->order->targets->len; i++) {
        g_autoptr(TargetResult) result =
            measure_target(&bot, request, request->order->targets->pdata[i], results, invocation->progress, error);
        if (!result) return OUTCOME_TROUBLE;
        if (!result->comparison || comparison_is_incomplete(result->comparison))
            outcome = OUTCOME_TROUBLE;
        else if (comparison_has_finding(result->comparison, false))
            outcome = MAX(outcome, OUTCOME_FOUND);
    }
    Places places = {.results = results ?: USUAL_RESULTS};
    return print_reply(&bot, request, places, false, invocation->progress, error) ? outcome : OUTCOME_TROUBLE;
}

static bool accept_from_forge(const Bot *bot, const char *path, const char *run, Progress *progress, Request **request,
                              GError **error) {
    g_autoptr(GString) text = handover_read(path, LONGEST_EVENT, error);
    g_autoptr(Json) event = text ? json_tokener_parse(text->str) : NULL;
    if (!event) return text && lab_fail(error, "%s is not the JSON of an event", path);
    if (!event_has_order(event)) {
        progress_step(progress, "this is no new comment with a command, so there is nothing to do");
        return true;
    }
    g_autoptr(Forge) forge = forge_open(bot->settings, &bot->tokens, progress, error);
    if (!forge) return false;
    bot_authorise_git(bot);
    g_autofree char *page = page_of_run(forge, run);
    Places places = {.repository = forge_address(forge)->web, .run = page};
    return accept_event(event, forge, bot->settings, bot->policy, &places, progress, request, error);
}

static bool append_outputs(const Bot *bot, const Request *request, const char *path, GError **error) {
    g_autofree char *lines = request_as_outputs(request, bot->policy);
    FILE *file = fopen(path, "ae");
    if (!file) return lab_fail_errno(error, path);
    bool written = fputs(lines, file) >= 0;
    return (fclose(file) == 0 && written) || lab_fail_errno(error, path);
}

static bool save_request(const Request *request, const char *path, Progress *progress, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(Json) document = request_to_json(request);
    progress_step(progress, "pinned %.7s and %.7s in %s", request->before.commit, request->after.commit, path);
    return files_make_directory(folder, error) && handover_save(document, path, error);
}

Outcome bot_accept(Invocation *invocation, GError **error) {
    static const char description[] = "With --event it acts on a new comment by someone with write access, and needs a "
                                      "token. Any other event, and a\n"
                                      "command that it answers with a refusal, leave no request, and exit 0.\n"
                                      "With a COMMENT, as for `bot try`, it asks no forge and posts nothing.\n\n"
                                      "  lanelab bot accept --event \"$GITHUB_EVENT_PATH\"\n"
                                      "  lanelab bot accept '/lanelab -profiler'\n";
    g_auto(Bot) bot = {0};
    g_autofree char *event = NULL, *path = NULL, *outputs = NULL, *run = NULL;
    const GOptionEntry entries[] = {
        TEXT_OPTION("event", &event, "The JSON of an issue_comment event", "FILE"), REQUEST_OPTION(&path),
        TEXT_OPTION("step-outputs", &outputs, "Also add the request and its targets to this file of a CI step", "FILE"),
        RUN_OPTION(&run), G_OPTION_ENTRY_NULL};
    if (!bot_start(&bot, invocation, entries, description, error)) return OUTCOME_TROUBLE;
    const char *comment = invocation->arguments[1];
    if (!event == !comment) {
        lab_fail(error, "give either a comment or --event FILE; see `lanelab bot accept --help`");
        return OUTCOME_TROUBLE;
    }
    g_autoptr(Request) request = comment ? request_by_hand(&bot, comment, error) : NULL;
    if (comment ? !request : !accept_from_forge(&bot, event, run, invocation->progress, &request, error))
        return OUTCOME_TROUBLE;
    bool done = !request || ((!outputs || append_outputs(&bot, request, outputs, error)) &&
                             save_request(request, path ?: USUAL_REQUEST, invocation->progress, error));
    return clean_if(done);
}

Outcome bot_measure(Invocation *invocation, GError **error) {
    static const char description[] =
        "The settings are those of the checkout that it runs in. A token serves only to fetch the two commits.\n"
        "Exits 0 if it has a comparison, whatever the verdicts, and 2 otherwise; the reply says why.\n\n"
        "  lanelab bot measure   the request that `bot accept` left here\n";
    g_auto(Bot) bot = {0};
    g_autofree char *path = NULL, *named = NULL, *results = NULL;
    const GOptionEntry entries[] = {
        REQUEST_OPTION(&path), TEXT_OPTION("target", &named, "Which one this machine is (the request's first)", "NAME"),
        RESULTS_OPTION(&results), G_OPTION_ENTRY_NULL};
    if (!bot_start(&bot, invocation, entries, description, error)) return OUTCOME_TROUBLE;
    g_autoptr(Request) request = request_load(path ?: USUAL_REQUEST, error);
    if (!request) return OUTCOME_TROUBLE;
    g_autofree char *target = g_ascii_strdown(named ?: request->order->targets->pdata[0], -1);
    if (!g_ptr_array_find_with_equal_func(request->order->targets, target, g_str_equal, NULL)) {
        lab_fail(error, "--target: the request does not ask for %s", target);
        return OUTCOME_TROUBLE;
    }
    bot_authorise_git(&bot);
    g_autoptr(TargetResult) result = measure_target(&bot, request, target, results, invocation->progress, error);
    if (result && !result->comparison) lab_fail(error, "nothing was measured; `lanelab bot reply` says why");
    return clean_if(result && result->comparison);
}

static bool post_reply(const Bot *bot, const Request *request, Places places, bool was_cancelled, Progress *progress,
                       GError **error) {
    if (!request->reply) return lab_fail(error, "--post: the request was made by hand, so there is no comment to edit");
    g_autoptr(Forge) forge = forge_open(bot->settings, &bot->tokens, progress, error);
    if (!forge) return false;
    g_autoptr(GHashTable) artifacts = artifacts_of_run(forge, request, places.run);
    places.artifacts = artifacts;
    g_autofree char *page = page_of_run(forge, places.run);
    places.run = page;
    places.repository = forge_address(forge)->web;
    g_autofree char *marker = reply_marker(request), *reply = reply_with_results(request, &places, was_cancelled);
    g_autoptr(Json) comment = comment_edit(forge, request->reply, marker, reply, error);
    if (comment) progress_step(progress, "replied at %s", member_text(comment, "html_url") ?: places.repository);
    return comment != NULL;
}

Outcome bot_reply(Invocation *invocation, GError **error) {
    static const char description[] = "It runs nothing of the results. A target without one is named in the reply.\n\n"
                                      "  lanelab bot reply          print it\n"
                                      "  lanelab bot reply --post\n";
    g_auto(Bot) bot = {0};
    g_autofree char *path = NULL, *results = NULL, *run = NULL, *jobs = NULL;
    gboolean post = FALSE;
    const GOptionEntry entries[] = {
        REQUEST_OPTION(&path),
        RESULTS_OPTION(&results),
        FLAG_OPTION("post", &post, "Put it in place of the acknowledgement; needs a token"),
        RUN_OPTION(&run),
        TEXT_OPTION("jobs", &jobs, "How the earlier jobs ended, such as `cancelled`", "WORDS"),
        G_OPTION_ENTRY_NULL};
    if (!bot_start(&bot, invocation, entries, description, error)) return OUTCOME_TROUBLE;
    g_autoptr(Request) request = request_load(path ?: USUAL_REQUEST, error);
    Places places = {.run = run, .results = results ?: USUAL_RESULTS};
    bool was_cancelled = jobs && strstr(jobs, "cancelled");
    return clean_if(request && (post ? post_reply : print_reply)(&bot, request, places, was_cancelled,
                                                                 invocation->progress, error));
}

Outcome bot_setup(Invocation *invocation, GError **error) {
    static const char description[] =
        "It runs in sh, at the project's root, with the network and outside any sandbox.\n\n"
        "  lanelab bot setup && lanelab bot measure\n";
    g_auto(Bot) bot = {0};
    return clean_if(bot_start(&bot, invocation, NULL, description, error) &&
                    policy_set_up(bot.policy, bot.settings, invocation->progress, error));
}
