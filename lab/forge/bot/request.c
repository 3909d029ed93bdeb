#include "forge/bot/request.h"

#include "forge/bot/handover.h"
#include "forge/bot/remote.h"
#include "results/records.h"

static const char kind[] = "lanelab_request";

void request_free(Request *request) {
    char *texts[] = {request->before.commit, request->before.label, request->after.commit,
                     request->after.label,   request->base,         request->requester};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
    g_clear_pointer(&request->order, order_free);
    g_free(request);
}

static void record_pinned(Json *record, const Pinned *pinned) {
    record_text(record, "commit", pinned->commit);
    record_text(record, "label", pinned->label);
}

Json *request_to_json(const Request *request) {
    const Order *order = request->order;
    Json *document = handover_new(kind);
    record_text(document, "command", order->line);
    record_pinned(record_object(document, "before"), &request->before);
    record_pinned(record_object(document, "after"), &request->after);
    record_text(document, "base", request->base);
    record_texts(document, "targets", order->targets);
    record_text(document, "requester", request->requester);
    record_whole(document, "comment", request->comment);
    record_whole(document, "reply", request->reply);
    record_text(document, "language", order->benchmark_is_cxx ? "c++" : "c");
    record_text(document, "benchmark", order->benchmark);
    return document;
}

static Pinned pinned_of(Json *record) {
    return (Pinned){g_strdup(member_text(record, "commit")), g_strdup(member_text(record, "label") ?: "")};
}

static bool fill(Request *request, Json *document, GError **error) {
    *request = (Request){.order = order_parse(member_text(document, "command") ?: "", error),
                         .before = pinned_of(member(document, "before")),
                         .after = pinned_of(member(document, "after")),
                         .base = g_strdup(member_text(document, "base")),
                         .requester = g_strdup(member_text(document, "requester")),
                         .comment = member_whole(document, "comment"),
                         .reply = member_whole(document, "reply")};
    Order *order = request->order;
    if (!order) return false;
    g_free(order->benchmark);
    order->benchmark = g_strdup(member_text(document, "benchmark"));
    order->benchmark_is_cxx = member_is(document, "language", "c++");
    g_ptr_array_set_size(order->targets, 0);
    FOR_EACH_ITEM(target, member(document, "targets")) {
        if (!is_target_name(value_text(target))) return lab_fail(error, "\"targets\" holds what is no target's name");
        g_ptr_array_add(order->targets, g_strdup(value_text(target)));
    }
    if (order->targets->len == 0) return lab_fail(error, "\"targets\" is empty");
    return (is_full_hash(request->before.commit) && is_full_hash(request->after.commit)) ||
           lab_fail(error, "\"before\" and \"after\" must each have a full hash as their \"commit\"");
}

Request *request_load(const char *path, GError **error) {
    g_autoptr(Json) document = handover_load(path, kind, error);
    if (!document) return NULL;
    g_autoptr(Request) request = g_new0(Request, 1);
    if (fill(request, document, error)) return g_steal_pointer(&request);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}
