/* An order that was accepted, with its commits pinned: what step 1 hands to steps 2 and 3. */
#ifndef LAB_BOT_REQUEST_H
#define LAB_BOT_REQUEST_H

#include "forge/bot/order.h"
#include "forge/client.h"

typedef struct {
    char *commit; /* a full hash */
    char *label;  /* what people call it */
} Pinned;

typedef struct {
    Order *order;
    Pinned before, after;
    char *base;            /* the commit whose settings apply */
    char *requester;       /* an account; NULL by hand */
    gint64 comment, reply; /* their ids; 0 by hand */
} Request;

void request_free(Request *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)

Json *request_to_json(const Request *request);
Request *request_load(const char *path, GError **error);

#endif
