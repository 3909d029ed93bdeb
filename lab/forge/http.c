#include "forge/http.h"

#include "base/signals.h"

#include <curl/curl.h>
#include <string.h>

/* A page of 100 issues with the longest bodies is 26 MB. */
enum { MOST_REPLY_MEGABYTES = 32, MOST_HEADERS = 200, CONNECT_SECONDS = 20, REQUEST_SECONDS = 90 };

struct Http {
    CURL *curl;
    struct curl_slist *headers;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURLU, curl_url_cleanup)

static char *url_part(CURLU *url, CURLUPart which) {
    char *part = NULL;
    curl_url_get(url, which, &part, which == CURLUPART_PORT ? CURLU_DEFAULT_PORT : 0);
    char *copy = g_strdup(part);
    curl_free(part);
    return copy;
}

/* By libcurl's own reading, so that what we check is where it connects. */
char *http_origin(const char *url, GError **error) {
    g_autoptr(CURLU) parsed = curl_url();
    curl_url_set(parsed, CURLUPART_URL, url, 0);
    g_autofree char *scheme = url_part(parsed, CURLUPART_SCHEME), *user = url_part(parsed, CURLUPART_USER);
    g_autofree char *host = url_part(parsed, CURLUPART_HOST), *port = url_part(parsed, CURLUPART_PORT);
    if (!scheme || !host || !port || user || !g_strv_contains((const char *[]){"http", "https", NULL}, scheme)) {
        lab_fail(error, "is not an address such as https://HOST/PATH, with no user or password");
        return NULL;
    }
    g_autofree char *name = g_ascii_strdown(host, -1);
    bool loopback = g_str_equal(name, "localhost") || g_str_equal(name, "[::1]") ||
                    (g_str_has_prefix(name, "127.") && g_hostname_is_ip_address(name));
    if (loopback || g_str_equal(scheme, "https")) return g_strdup_printf("%s://%s:%s", scheme, name, port);
    lab_fail(error, "is on plain http at %s, where others could read the token; use https", name);
    return NULL;
}

char *http_resolve(const char *base, const char *reference) {
    g_autoptr(CURLU) url = curl_url();
    if (curl_url_set(url, CURLUPART_URL, base, 0) || curl_url_set(url, CURLUPART_URL, reference, 0)) return NULL;
    return url_part(url, CURLUPART_URL);
}

gint64 http_date(const char *text) { return text ? curl_getdate(text, NULL) : -1; }

Http *http_new(const char *const *headers) {
    Http *http = g_new0(Http, 1);
    http->curl = curl_easy_init();
    for (; *headers; headers++) http->headers = curl_slist_append(http->headers, *headers);
    return http;
}

void http_free(Http *http) {
    curl_easy_cleanup(http->curl);
    curl_slist_free_all(http->headers);
    g_free(http);
}

void reply_free(Reply *reply) {
    g_free(reply->fault);
    g_hash_table_unref(reply->headers);
    g_string_free(reply->body, TRUE);
    g_free(reply);
}

const char *reply_header(const Reply *reply, const char *name) { return g_hash_table_lookup(reply->headers, name); }

static size_t on_header(char *line, size_t one G_GNUC_UNUSED, size_t size, void *data) {
    GHashTable *headers = ((Reply *)data)->headers;
    const char *colon = memchr(line, ':', size);
    if (colon)
        g_hash_table_insert(headers, g_ascii_strdown(line, colon - line),
                            g_strstrip(g_strndup(colon + 1, (size_t)(line + size - colon - 1))));
    return g_hash_table_size(headers) <= MOST_HEADERS ? size : 0;
}

static size_t on_body(char *chunk, size_t one G_GNUC_UNUSED, size_t size, void *data) {
    GString *body = g_string_append_len(((Reply *)data)->body, chunk, (gssize)size);
    return body->len <= (size_t)MOST_REPLY_MEGABYTES << 20 ? size : 0;
}

static int on_progress(void *data G_GNUC_UNUSED, curl_off_t to_get G_GNUC_UNUSED, curl_off_t got G_GNUC_UNUSED,
                       curl_off_t to_send G_GNUC_UNUSED, curl_off_t sent G_GNUC_UNUSED) {
    return !signals_carry_on(NULL);
}

Reply *http_send(Http *http, const char *method, const char *url, const char *body) {
    Reply *reply = g_new0(Reply, 1);
    reply->headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    reply->body = g_string_new(NULL);
    CURL *curl = http->curl;
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, http->headers);
    if (body) curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
    /* When a connection that it has used before dies, libcurl sends the request again without a word. */
    curl_easy_setopt(curl, CURLOPT_FRESH_CONNECT, (long)g_str_equal(method, "POST"));
    /* Plain http is for loopback, and a proxy would see its token. */
    if (g_ascii_strncasecmp(url, "https:", strlen("https:")) != 0) curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)REQUEST_SECONDS);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, on_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, reply);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, reply);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);

    CURLcode code = curl_easy_perform(curl);
    reply->hopeless = code == CURLE_WRITE_ERROR || code == CURLE_PEER_FAILED_VERIFICATION;
    if (code == CURLE_OK)
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply->status);
    else if (code == CURLE_WRITE_ERROR)
        reply->fault = g_strdup_printf("the reply is over %d MB or %d headers", MOST_REPLY_MEGABYTES, MOST_HEADERS);
    else
        reply->fault = g_strdup(curl_easy_strerror(code));
    return reply;
}
