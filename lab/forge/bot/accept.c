#include "forge/bot/accept.h"

#include "base/signals.h"
#include "forge/accounts.h"
#include "forge/bot/pinning.h"
#include "forge/comments.h"
#include "results/records.h"

#include <string.h>

Request *accept_by_hand(const char *comment, const Settings *settings, const Policy *policy, GError **error) {
    g_autoptr(Request) request = g_new0(Request, 1);
    g_autofree char *usage = policy_usage(policy);
    g_autoptr(GError) fault = NULL;
    request->order = order_parse(comment, &fault);
    if (request->order && policy_admit(policy, request->order, &fault) && !request->order->wants_help)
        return request_pin(request, &(Thread){.settings = settings}, error) ? g_steal_pointer(&request) : NULL;
    lab_fail(error, "%s\n\n%s", fault ? fault->message : "a comment can ask for this:", usage);
    return NULL;
}

bool event_has_order(Json *event) {
    Json *comment = member(event, "comment");
    return member_is(event, "action", "created") && !member_is(member(comment, "user"), "type", "Bot") &&
           order_is_in(member_text(comment, "body") ?: "");
}

static bool may_ask(Forge *forge, const char *login, bool *may, GError **error) {
    if (!login || g_str_equal(login, forge_ci_login(forge)) || forge_can_write(forge, login, may, error)) return true;
    if (forge_address(forge)->kind == FORGE_GITEA && g_error_matches(*error, FORGE_ERROR, 403))
        g_prefix_error(error, "Gitea tells only a repository's admins who may write to it, so put an admin's token in "
                              "the secret LANELAB_TOKEN. It gives no secrets to a comment on a fork's pull request: "
                              "ask under an issue, with -commit #NUMBER. ");
    return false;
}

/* Gives the answer: an acknowledgement, or else why there is nothing to run. */
static Report *consider(Request *request, const Thread *thread, const Policy *policy, const Places *places,
                        bool *runs) {
    g_autoptr(GError) fault = NULL;
    g_autofree char *usage = policy_usage(policy);
    request->order = order_parse(member_text(thread->comment, "body"), &fault);
    if (!request->order || !policy_admit(policy, request->order, &fault) || request->order->wants_help)
        return reply_refusing(fault ? fault->message : NULL, usage);
    *runs = request_pin(request, thread, &fault);
    return *runs ? reply_acknowledging(request, places) : reply_refusing(fault->message, NULL);
}

/* A workflow that is run again takes over the reply that it made before. */
static bool answer(Request *request, const Thread *thread, const Report *report, GError **error) {
    g_autofree char *marker = reply_marker(request),
                    *markdown = reply_addressed(request, report, FORGE_LONGEST_COMMENT);
    if (!signals_carry_on(error)) return false;
    g_autoptr(Json) reply = comment_put(thread->forge, thread->number, marker, markdown, error);
    request->reply = member_whole(reply, "id");
    return reply != NULL;
}

bool accept_event(Json *event, Forge *forge, const Settings *settings, const Policy *policy, const Places *places,
                  Progress *progress, Request **accepted, GError **error) {
    Json *issue = member(event, "issue");
    Thread thread = {settings, forge, member_whole(issue, "number"), member(issue, "pull_request") != NULL,
                     member(event, "comment")};
    const char *login = member_text(member(thread.comment, "user"), "login");
    bool may = false, runs = false;
    if (!may_ask(forge, login, &may, error)) return false;
    if (!may) {
        progress_step(progress, "the comment's author has no write access, so it gets no answer");
        return true;
    }
    g_autoptr(Request) request = g_new0(Request, 1);
    *request = (Request){.requester = g_strdup(login), .comment = member_whole(thread.comment, "id")};
    g_autoptr(Report) report = consider(request, &thread, policy, places, &runs);
    if (!answer(request, &thread, report, error)) return false;
    progress_step(progress, runs ? "acknowledged the comment" : "answered the comment; there is nothing to measure");
    if (runs) *accepted = g_steal_pointer(&request);
    return true;
}

/* As an output, and not an artifact, the request is out of the reach of step 2. */
char *request_as_outputs(const Request *request, const Policy *policy) {
    g_autoptr(Json) document = request_to_json(request), matrix = json_object_new_array();
    const char *text = json_indented(document);
    g_autofree char *encoded = g_base64_encode((const guchar *)text, strlen(text));
    g_autoptr(GString) names = g_string_new(",");
    for (guint i = 0; i < request->order->targets->len; i++) {
        const Target *target = policy_target(policy, request->order->targets->pdata[i]);
        Json *labels = record_list(list_add_named(matrix, target->name), "labels");
        for (char **label = target->labels; *label; label++) list_add_text(labels, *label);
        g_string_append_printf(names, "%s,", target->name);
    }
    return g_strdup_printf("request=%s\nbase=%s\ntargets=%s\nmatrix=%s\n", encoded, request->base, names->str,
                           json_compact(matrix));
}
