/* One request and its reply, bounded in size and time. Nothing here follows or repeats anything. */
#ifndef LAB_HTTP_H
#define LAB_HTTP_H

#include "base/error.h"

typedef struct {
    long status;         /* 0 when no whole reply came */
    char *fault;         /* then, why not */
    bool hopeless;       /* and whether another try would end the same way */
    GHashTable *headers; /* by name in lower case */
    GString *body;
} Reply;

typedef struct Http Http;

/* "scheme://host:port". Fails on an address that is unfit for a token: plain http beyond loopback, or with a user. */
char *http_origin(const char *url, GError **error);

/* `reference` as seen from `base`, or NULL. */
char *http_resolve(const char *base, const char *reference);

/* Seconds since 1970, or -1. `text` may be NULL. */
gint64 http_date(const char *text);

/* `headers` end with NULL, and go with every request. */
Http *http_new(const char *const *headers);
void http_free(Http *http);

/* `body` may be NULL. Ctrl-C ends it with a fault. */
Reply *http_send(Http *http, const char *method, const char *url, const char *body);
void reply_free(Reply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reply, reply_free)

const char *reply_header(const Reply *reply, const char *name);

#endif
