#include "forge/client.h"

#include "base/signals.h"
#include "base/text.h"
#include "forge/http.h"
#include "results/records.h"

#include <string.h>

enum { MOST_TRIES = 4, MOST_REDIRECTS = 5, MOST_PAGES = 4000, LONGEST_WAIT_SECONDS = 300, LONGEST_MESSAGE = 300 };

struct Forge {
    ForgeAddress *address;
    char *origin, *token;
    Http *http;
    Progress *progress;
    Json *memory;
    double pause;      /* seconds between writes, and the unit of the waits that we choose */
    gint64 next_write; /* on the monotonic clock */
};

typedef struct {
    const char *method;
    char *url;
    Json *body;
    bool writes;
    ForgeSearch *search; /* NULL when it does no harm to repeat it */
    void *data;

    /* From the reply. */
    char *next_page;
    guint64 total; /* items on all pages, or 0 */
} Request;

static void request_clear(Request *request) {
    g_free(request->url);
    g_free(request->next_page);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

GQuark forge_error_quark(void) { return g_quark_from_static_string("forge"); }

Forge *forge_open(const Settings *settings, const Tokens *tokens, Progress *progress, GError **error) {
    g_autoptr(ForgeAddress) address = forge_locate(settings, error);
    const char *token = address ? tokens_choose(tokens, address->kind, error) : NULL;
    double pause;
    if (!token || !text_to_amount(g_getenv("LANELAB_PAUSE") ?: "1", "s", "LANELAB_PAUSE", &pause, error)) return NULL;
    g_autofree char *authorization = g_strconcat("Authorization: Bearer ", token, NULL);
    const char *headers[] = {authorization,
                             "User-Agent: lanelab",
                             "Content-Type: application/json",
                             "Expect:",
                             address->kind == FORGE_GITHUB ? "Accept: application/vnd.github+json" : NULL,
                             "X-GitHub-Api-Version: 2022-11-28",
                             NULL};
    Forge *forge = g_new(Forge, 1);
    *forge = (Forge){.origin = http_origin(address->api, NULL),
                     .token = g_strdup(token),
                     .http = http_new(headers),
                     .progress = progress,
                     .memory = json_object_new_object(),
                     .pause = MIN(pause, LONGEST_WAIT_SECONDS)};
    forge->address = g_steal_pointer(&address);
    return forge;
}

void forge_close(Forge *forge) {
    forge_address_free(forge->address);
    http_free(forge->http);
    json_object_put(forge->memory);
    g_free(forge->origin);
    g_free(forge->token);
    g_free(forge);
}

const ForgeAddress *forge_address(const Forge *forge) { return forge->address; }

Json *forge_memory(Forge *forge) { return forge->memory; }

static gint64 time_in(double seconds) { return g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC); }

/* What a server wrote may hold anything, our token too. A `status` of 0 is trouble that is no refusal. */
static void fail(const Forge *forge, const Request *request, long status, const char *cause, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s %.*s: %s", request->method, (int)strcspn(request->url, "?"), request->url, cause);
    g_string_replace(text, forge->token, "***", 0);
    g_autofree char *message = text_brief(text->str, 2 * LONGEST_MESSAGE);
    g_set_error_literal(error, status ? FORGE_ERROR : LAB_ERROR, status ? (int)status : LAB_ERROR_TROUBLE, message);
}

static char *describe(const Reply *reply, Json *answer) {
    if (!reply->status) return g_strdup(reply->fault);
    if (reply->status / 100 == 2) return g_strdup("the reply is not JSON; check `api` and `forge` in " SETTINGS_FILE);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "status %ld", reply->status);
    if (member_text(answer, "message")) g_string_append_printf(text, ", %s", member_text(answer, "message"));
    FOR_EACH_ITEM(detail, member(answer, "errors"))
    g_string_append_printf(text, "; %s", member_text(detail, "message") ?: value_text(detail));
    if (reply->status == 401) g_string_append(text, " (the token is wrong, or has expired)");
    if (reply->status == 404) g_string_append(text, " (it is not there, or the token may not see it)");
    return g_string_free(text, FALSE);
}

static bool go_to(const Forge *forge, Request *request, const char *reference, GError **error) {
    g_autofree char *url = http_resolve(request->url, reference), *origin = url ? http_origin(url, NULL) : NULL;
    if (g_strcmp0(origin, forge->origin) != 0) {
        g_autofree char *cause =
            g_strdup_printf("the reply leads to %s, but the token goes only to %s", reference, forge->origin);
        fail(forge, request, 0, cause, error);
        return false;
    }
    g_free(request->url);
    request->url = g_steal_pointer(&url);
    return true;
}

/* Both forges redirect the requests for a repository that was renamed. */
static Reply *send_following(Forge *forge, Request *request, GError **error) {
    const char *body = request->body ? json_compact(request->body) : NULL;
    for (int redirects = 0; signals_sleep_until(request->writes ? forge->next_write : 0, error); redirects++) {
        g_autoptr(Reply) reply = http_send(forge->http, request->method, request->url, body);
        if (request->writes) forge->next_write = time_in(forge->pause);
        const char *location = reply_header(reply, "location");
        bool moved = location && reply->status / 100 == 3 && reply->status != 303 && redirects < MOST_REDIRECTS;
        if (!moved) return signals_carry_on(error) ? g_steal_pointer(&reply) : NULL;
        if (!go_to(forge, request, location, error)) break;
    }
    return NULL;
}

static bool is_rate_limit(const Reply *reply, Json *answer) {
    if (reply->status != 403) return reply->status == 429;
    return reply_header(reply, "retry-after") || g_strcmp0(reply_header(reply, "x-ratelimit-remaining"), "0") == 0 ||
           strstr(member_text(answer, "message") ?: "", "rate limit");
}

/* Times are taken against the server's clock. Where a limit names no time, GitHub asks for a minute, and then more. */
static double seconds_to_wait(const Forge *forge, const Reply *reply, bool limited, int tries) {
    const char *after = reply_header(reply, "retry-after"), *reset = reply_header(reply, "x-ratelimit-reset");
    gint64 now = http_date(reply_header(reply, "date"));
    if (now < 0) now = g_get_real_time() / G_USEC_PER_SEC;
    double backoff = forge->pause * (1 << (tries - 1)), asked = limited ? 60 * backoff : 0;
    if (after)
        asked = g_ascii_isdigit(*after) ? g_ascii_strtod(after, NULL) : (double)(http_date(after) - now);
    else if (reset && g_strcmp0(reply_header(reply, "x-ratelimit-remaining"), "0") == 0)
        asked = g_ascii_strtod(reset, NULL) - (double)now + forge->pause;
    return fmax(asked, backoff);
}

static char *next_page_of(const Reply *reply) {
    g_auto(GStrv) parts = g_regex_split_simple("<([^<>]*)>[^<]*?;\\s*rel=\"?next\\b", reply_header(reply, "link") ?: "",
                                               G_REGEX_RAW | G_REGEX_CASELESS, 0);
    return g_strv_length(parts) > 1 ? g_strdup(parts[1]) : NULL;
}

static Json *perform(Forge *forge, Request *request, GError **error) {
    for (int tries = 1;; tries++) {
        g_autoptr(Reply) reply = send_following(forge, request, error);
        if (!reply) return NULL;
        g_autoptr(Json) answer =
            reply->status ? json_tokener_parse(reply->status == 204 ? "{}" : reply->body->str) : NULL;
        /* Gitea spells some empty lists so. */
        if (reply->status && g_str_equal(g_strchomp(reply->body->str), "null")) answer = json_object_new_array();
        bool accepted = reply->status / 100 == 2, limited = is_rate_limit(reply, answer);
        if (accepted && answer) {
            request->next_page = next_page_of(reply);
            request->total = g_ascii_strtoull(reply_header(reply, "x-total-count") ?: "0", NULL, 10);
            return g_steal_pointer(&answer);
        }
        g_autofree char *cause = describe(reply, answer);
        bool unclear = reply->status ? reply->status >= 500 || (accepted && request->search) : !reply->hopeless;
        double wait = seconds_to_wait(forge, reply, limited, tries);
        if (!unclear && !limited) {
            fail(forge, request, accepted ? 0 : reply->status, cause, error);
            return NULL;
        }
        if (wait > LONGEST_WAIT_SECONDS) {
            g_autofree char *advice = g_strdup_printf("%s; try again in %.0f minutes", cause, ceil(wait / 60));
            fail(forge, request, 0, advice, error);
            return NULL;
        }
        if (tries < MOST_TRIES || (unclear && request->search)) {
            progress_step(forge->progress, "%s; waiting %.0f s",
                          limited ? "the forge's rate limit is reached" : "the forge did not answer well", wait);
            Json *found = NULL;
            if (!signals_sleep_until(time_in(wait), error) ||
                (request->search && !request->search(forge, request->data, &found, error)) || found)
                return found;
        }
        if (tries == MOST_TRIES) {
            fail(forge, request, 0, cause, error);
            return NULL;
        }
    }
}

static char *url_of(const Forge *forge, const char *path) {
    const ForgeAddress *address = forge->address;
    if (*path == '/') return g_strconcat(address->api, path, NULL);
    return g_strconcat(address->api, "/repos/", address->name, *path ? "/" : "", path, NULL);
}

Json *forge_get(Forge *forge, GError **error, const char *path_format, ...) {
    va_list arguments;
    va_start(arguments, path_format);
    g_autofree char *path = g_strdup_vprintf(path_format, arguments);
    va_end(arguments);
    g_auto(Request) request = {.method = "GET", .url = url_of(forge, path)};
    return perform(forge, &request, error);
}

Json *forge_patch(Forge *forge, Json *changes, GError **error, const char *path_format, ...) {
    va_list arguments;
    va_start(arguments, path_format);
    g_autofree char *path = g_strdup_vprintf(path_format, arguments);
    va_end(arguments);
    g_auto(Request) request = {.method = "PATCH", .url = url_of(forge, path), .body = changes, .writes = true};
    return perform(forge, &request, error);
}

Json *forge_post(Forge *forge, const char *path, Json *body, ForgeSearch *search, void *data, GError **error) {
    g_auto(Request) request = {
        .method = "POST", .url = url_of(forge, path), .body = body, .writes = true, .search = search, .data = data};
    return perform(forge, &request, error);
}

/* An Enterprise Server has it beside /api/v3, and not under it. */
Json *forge_query(Forge *forge, const char *query, GError **error) {
    const char *api = forge->address->api;
    int length = (int)(strlen(api) - (g_str_has_suffix(api, "/v3") ? strlen("/v3") : 0));
    g_autoptr(Json) body = json_of_text("query", query);
    g_auto(Request) request = {.method = "POST", .url = g_strdup_printf("%.*s/graphql", length, api), .body = body};
    return perform(forge, &request, error);
}

static char *url_of_page(const Forge *forge, const char *path, guint page) {
    g_autofree char *paged = g_strdup_printf("%s%c%s&page=%u", path, strchr(path, '?') ? '&' : '?',
                                             forge->address->kind == FORGE_GITEA ? "limit=50" : "per_page=100", page);
    return url_of(forge, paged);
}

bool forge_list(Forge *forge, const char *path, ForgeVisitor *visit, void *data, GError **error) {
    g_auto(Request) request = {.method = "GET", .url = url_of_page(forge, path, 1)};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint64 count = 0;
    for (guint page = 1; page <= MOST_PAGES && g_hash_table_add(seen, g_strdup(request.url)); page++) {
        g_autoptr(Json) items = perform(forge, &request, error);
        g_autofree char *next = g_steal_pointer(&request.next_page);
        if (!items) return false;
        if (!json_object_is_type(items, json_type_array)) {
            fail(forge, &request, 0, "the reply is not a list", error);
            return false;
        }
        FOR_EACH_ITEM(item, items) {
            Visit verdict = visit(item, data, error);
            if (verdict != VISIT_NEXT) return verdict == VISIT_DONE;
        }
        count += list_size(items);
        /* Some of Gitea's lists, such as the labels, have a total and no links. */
        if (!next && list_size(items) && count < request.total) next = url_of_page(forge, path, page + 1);
        if (!next) return true;
        if (!go_to(forge, &request, next, error)) return false;
    }
    fail(forge, &request, 0, "the list's pages never end", error);
    return false;
}
