#include "forge/body.h"

#include "forge/comments.h"
#include "forge/tags.h"
#include "results/records.h"

#include <string.h>

static const char start_marker[] = MARKER_START "issue ";
static const char evidence_marker[] = MARKER_START "evidence" MARKER_END, end_marker[] = MARKER_START "end" MARKER_END;

/* Only at the start of a line, so that a quotation has none. */
static const char *find_start(const char *text) {
    for (const char *at = text; at && (at = strstr(at, start_marker)); at++)
        if (at == text || at[-1] == '\n') return at;
    return NULL;
}

static size_t line_length(const char *line) { return strcspn(line, "\r\n"); }

Json *body_fingerprint(const char *text) {
    const char *start = find_start(text);
    const char *end = start ? g_strstr_len(start, (gssize)line_length(start), MARKER_END) : NULL;
    if (!end || end < start + strlen(start_marker)) return NULL;
    g_autofree char *json = g_strndup(start + strlen(start_marker), (size_t)(end - start) - strlen(start_marker));
    g_autoptr(Json) fingerprint = json_tokener_parse(json);
    return member_whole(fingerprint, "version") > 0 ? g_steal_pointer(&fingerprint) : NULL;
}

static void append_fingerprint(GString *out, Json *fingerprint) {
    g_string_append(out, start_marker);
    for (const char *at = json_compact(fingerprint); *at; at++)
        if (strchr("<>@#", *at))
            g_string_append_printf(out, "\\u%04x", (unsigned)*at);
        else
            g_string_append_c(out, *at);
    g_string_append(out, MARKER_END);
}

/* A browser sends an edited text back with other line ends. */
static char **lines_of(const char *text) {
    char **lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) g_strchomp(*line);
    return lines;
}

Body body_read(const char *text) {
    Body body = {body_fingerprint(text), g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)};
    if (!body.fingerprint) return body;
    const char *start = find_start(text), *end = strstr(start, end_marker);
    g_string_append_len(body.above, text, start - text);
    if (end) g_string_append(body.below, end + strlen(end_marker));
    const char *inside = strstr(start, MARKER_END) + strlen(MARKER_END);
    g_autofree char *region = end ? g_strndup(inside, (size_t)MAX(end - inside, 0)) : g_strdup(inside);
    g_auto(GStrv) lines = lines_of(region);
    bool in_evidence = false, in_listing = false, after_theirs = false;
    for (char **line = lines; *line; line++) {
        bool is_marker = g_str_equal(*line, evidence_marker);
        bool theirs = **line && !is_marker && !tags_have(member_text(body.fingerprint, "lines"), *line);
        /* A line from a listing stays code, since it may hold a name. */
        if (theirs)
            g_string_append_printf(body.below, "%s%s%s", after_theirs ? "\n" : "\n\n", in_listing ? "    " : "", *line);
        if (!theirs && in_evidence) g_string_append_printf(body.evidence, "%s\n", *line);
        if (!theirs && g_str_has_prefix(*line, "```")) in_listing = !in_listing;
        in_evidence |= is_marker;
        after_theirs = theirs;
    }
    return body;
}

void body_clear(Body *body) {
    json_object_put(body->fingerprint);
    GString *texts[] = {body->above, body->below, body->evidence};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_string_free(texts[i], TRUE);
}

static void append_paragraphs(GString *out, const char *text) {
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    g_string_append_printf(out, "\n\n%s", trimmed);
}

char *body_write(Body *body, const char *report) {
    g_autoptr(GString) ours = g_string_new(NULL);
    append_paragraphs(ours, report);
    if (body->evidence->len) {
        append_paragraphs(ours, evidence_marker);
        append_paragraphs(ours, body->evidence->str);
    }
    g_auto(GStrv) lines = lines_of(ours->str);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (char **line = lines; *line; line++) g_ptr_array_add(list, *line);
    g_autofree char *tags = tags_of(list, G_MAXUINT);
    record_text(body->fingerprint, "lines", tags);

    GString *out = g_string_new(body->above->str);
    append_fingerprint(out, body->fingerprint);
    g_string_append_printf(out, "%s\n\n%s%s", ours->str, end_marker, body->below->str);
    return g_string_free(out, FALSE);
}

char *body_with_note(const char *text, const char *key, const char *value) {
    g_autoptr(Json) fingerprint = body_fingerprint(text);
    if (!fingerprint) return g_strdup(text);
    record_text(fingerprint, key, value);
    const char *start = find_start(text);
    GString *out = g_string_new_len(text, start - text);
    append_fingerprint(out, fingerprint);
    return g_string_free(g_string_append(out, strstr(start, MARKER_END) + strlen(MARKER_END)), FALSE);
}
