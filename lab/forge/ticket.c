#include "forge/ticket.h"

#include <harness/filter.h>

static GPtrArray *texts_new(void) { return g_ptr_array_new_with_free_func(g_free); }

Ticket *ticket_new(const char *topic) {
    Ticket *ticket = g_new(Ticket, 1);
    *ticket = (Ticket){.topic = g_strdup(topic),
                       .items = texts_new(),
                       .labels = texts_new(),
                       .owners = texts_new(),
                       .ended = texts_new()};
    return ticket;
}

void ticket_free(gpointer data) {
    Ticket *ticket = data;
    GPtrArray *lists[] = {ticket->items, ticket->labels, ticket->owners, ticket->ended};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) g_ptr_array_unref(lists[i]);
    g_clear_pointer(&ticket->body, report_free);
    g_clear_pointer(&ticket->evidence, report_free);
    g_clear_pointer(&ticket->ending, report_free);
    if (ticket->free_source) ticket->free_source(ticket->source);
    json_object_put(ticket->place);
    g_free(ticket->topic);
    g_free(ticket->title);
    g_free(ticket->obstacle);
    g_free(ticket);
}

void names_add(GPtrArray *names, const char *name) {
    for (guint i = 0; i < names->len; i++)
        if (g_ascii_strcasecmp(names->pdata[i], name) == 0) return;
    g_ptr_array_add(names, g_strdup(name));
}

void ticket_assign(Ticket *ticket, const Settings *settings, const char *benchmark) {
    for (guint i = 0; i < settings->ownerships->len; i++) {
        const Ownership *ownership = settings->ownerships->pdata[i];
        if (!glob_takes(ownership->glob, benchmark)) continue;
        for (char **label = ownership->labels; label && *label; label++) names_add(ticket->labels, *label);
        for (char **owner = ownership->owners; owner && *owner; owner++) names_add(ticket->owners, *owner);
    }
}

Nearness ticket_nearness(const Ticket *ticket, Json *place) {
    return ticket->nearness ? ticket->nearness(ticket, place) : PLACE_SAME;
}
