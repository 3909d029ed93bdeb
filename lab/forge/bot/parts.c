#include "forge/bot/parts.h"

#include "forge/comments.h"

#include <string.h>

/* Undoes what keyboards and editors do to dashes, quotes and spaces. */
static char *tidied(const char *line) {
    GString *plain = g_string_new(NULL);
    for (const char *at = line; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_type(c) == G_UNICODE_FORMAT) continue;
        if (g_unichar_type(c) == G_UNICODE_DASH_PUNCTUATION || c == 0x2212) c = '-';
        if (c == 0x2018 || c == 0x2019 || c == '`') c = '\'';
        if (c >= 0x201c && c <= 0x201e) c = '"';
        g_string_append_unichar(plain, g_unichar_isspace(c) ? ' ' : c);
    }
    return g_strstrip(g_string_free(plain, FALSE));
}

void parts_clear(Parts *parts) {
    g_ptr_array_unref(parts->commands);
    g_free(parts->benchmark);
}

static size_t fence_length(const char *text) {
    size_t length = strspn(text, *text == '~' ? "~" : "`");
    return length >= 3 && (*text == '~' || !strchr(text + length, '`')) ? length : 0;
}

static bool closes_fence(const char *line, const char *opening) {
    const char *text = line + strspn(line, " ");
    size_t length = fence_length(text);
    return *text == *opening && length >= fence_length(opening) && text - line < 4 &&
           !text[length + strspn(text + length, " \t")];
}

/* Gives the block's last line. */
static char **take_fenced(char **line, const char *opening, Parts *parts) {
    const char *language = opening + fence_length(opening);
    g_autoptr(GString) code = g_string_new(NULL);
    while (line[1] && !closes_fence(*++line, opening)) g_string_append_printf(code, "%s\n", *line);
    bool is_cxx = typed_as("^\\s*(c\\+\\+|cpp|cxx|cc)(\\s|$)", language) || strstr(code->str, "benchmark::");
    bool is_benchmark = g_regex_match_simple("\\b(LANE_BENCH|BENCHMARK\\w*)\\s*\\(", code->str, 0, 0);
    if (is_benchmark && !parts->benchmark) {
        parts->benchmark = g_strdup(code->str);
        parts->benchmark_is_cxx = is_cxx;
    }
    parts->has_other_code |= parts->commands->len && (is_cxx || typed_as("^\\s*(c|c#|cs|csharp)(\\s|$)", language));
    return line;
}

/* Gives the last line of the hidden or preformatted text that starts on `line`. */
static char **skip_markup(char **line) {
    static const char *const pairs[][2] = {
        {"^\\s*<!--", "-->"}, {"^\\s*<pre\\b", "</pre>"}, {"^\\s*<blockquote\\b", "</blockquote>"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        if (!typed_as(pairs[i][0], *line)) continue;
        while (line[1] && !typed_as(pairs[i][1], *line)) line++;
        break;
    }
    return line;
}

Parts parts_of_comment(const char *comment) {
    Parts parts = {.commands = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *valid = g_strchug(g_utf8_make_valid(comment, -1));
    if (g_str_has_prefix(valid, MARKER_START)) return parts;
    g_auto(GStrv) lines = g_regex_split_simple("\r\n|\r|\n", valid, G_REGEX_RAW, 0);
    bool follows_text = false;
    for (char **line = lines; *line; line++) {
        size_t indent = strspn(*line, " \t");
        const char *text = *line + indent;
        bool is_indented_code = !follows_text && (indent >= 4 || memchr(*line, '\t', indent));
        follows_text = *text && !is_indented_code;
        if (!follows_text) continue;
        g_autofree char *plain = tidied(text);
        if (fence_length(text))
            line = take_fenced(line, text, &parts);
        else if (*text == '<')
            line = skip_markup(line);
        else if (*plain == '/' && typed_as("^/lanelab( |$)", plain))
            g_ptr_array_add(parts.commands, g_steal_pointer(&plain));
    }
    return parts;
}
