#include "base/text.h"

#include <harness/filter.h>
#include <math.h>
#include <string.h>

/* These reorder or break the text around them, so that a name could pass for a verdict. */
static bool is_layout_control(gunichar c) { return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069); }

char *text_printable(const char *text, bool keep_lines) {
    const char *unusual = text;
    while (g_ascii_isprint(*unusual)) unusual++;
    if (!*unusual) return g_strdup(text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_iscntrl(c) && !(keep_lines && (c == '\n' || c == '\t')))
            g_string_append_printf(printable, "\\x%02x", c);
        else if (is_layout_control(c))
            g_string_append_printf(printable, "\\u%04x", c);
        else
            g_string_append_unichar(printable, c);
    }
    return g_string_free(printable, FALSE);
}

int text_width(const char *printable) {
    int width = 0;
    for (const char *at = printable; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        width += g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
    }
    return width;
}

static guint first_error_line(char **lines) {
    g_autoptr(GRegex) error =
        g_regex_new("\\berror\\b.{0,12}:|CMake Error|undefined reference", G_REGEX_CASELESS, 0, NULL);
    for (guint i = 0; lines[i]; i++)
        if (g_regex_match(error, lines[i], 0, NULL)) return i;
    return G_MAXUINT;
}

char *text_log_excerpt(const char *log, size_t size) {
    enum { BEFORE_ERROR = 4, AFTER_ERROR = 30, LAST_LINES = 15, LONGEST_LINE = 400, MOST_SEARCHED = 2 << 20 };
    size_t searched = MIN(size, MOST_SEARCHED);
    g_autofree char *valid = g_utf8_make_valid(log + size - searched, (gssize)searched);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(valid), "\n", -1);
    gint64 count = g_strv_length(lines), error_line = first_error_line(lines);
    GString *excerpt = g_string_new(NULL);
    bool in_gap = false;
    for (gint64 i = 0; i < count; i++) {
        bool kept = i >= count - LAST_LINES || (i >= error_line - BEFORE_ERROR && i <= error_line + AFTER_ERROR);
        if (kept) g_string_append_printf(excerpt, "%.*s\n", LONGEST_LINE, lines[i]);
        if (!kept && !in_gap) g_string_append(excerpt, "...\n");
        in_gap = !kept;
    }
    return g_strchomp(g_string_free(excerpt, FALSE));
}

char *text_shell_word(const char *word) {
    bool plain = *word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=./,:@%")];
    return plain ? g_strdup(word) : g_shell_quote(word);
}

bool filters_take(char *const *filters, const char *name) {
    for (char *const *glob = filters; glob && *glob; glob++)
        if (glob_takes(*glob, name)) return true;
    return !filters || !*filters;
}

char *text_glob_of(const char *name) {
    GString *glob = g_string_new(NULL);
    for (; *name; name++) g_string_append_c(strchr("*?[\\", *name) ? g_string_append_c(glob, '\\') : glob, *name);
    return g_string_free(glob, FALSE);
}

bool text_is_web_address(const char *text) {
    return !g_ascii_strncasecmp(text, "http://", 7) || !g_ascii_strncasecmp(text, "https://", 8);
}

bool text_to_amount(const char *text, const char *unit, const char *source, double *amount, GError **error) {
    char *end;
    *amount = g_ascii_strtod(text, &end);
    const char *rest = end + strspn(end, " ");
    if (end != text && (!*rest || g_str_equal(rest, unit)) && isfinite(*amount) && *amount >= 0) return true;
    return lab_fail(error, "%s: \"%s\" is not a number of 0 or more, such as 2 or 0.5%s", source, text, unit);
}

char *text_shortened(const char *printable, glong most) {
    glong length = g_utf8_strlen(printable, -1), tail = most / 3;
    if (length <= most) return g_strdup(printable);
    g_autofree char *head = g_utf8_substring(printable, 0, most - tail - 1);
    return g_strconcat(head, "…", g_utf8_offset_to_pointer(printable, length - tail), NULL);
}

void text_append_word(GString *command, const char *word) {
    g_autofree char *quoted = text_shell_word(word);
    g_string_append_printf(command, " %s", quoted);
}

int text_order(gconstpointer left, gconstpointer right) { return strcmp(*(char *const *)left, *(char *const *)right); }

char *text_brief(const char *text, glong most) {
    g_autofree char *printable = text_printable(text, false);
    return text_shortened(printable, most);
}

void text_append_filter(GString *command, const char *name, const char *more) {
    g_autofree char *stem = text_glob_of(name), *glob = g_strconcat(stem, more, NULL);
    text_append_word(g_string_append(command, " --filter"), glob);
}

char *text_digest(const char *text) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize size = sizeof digest;
    g_checksum_update(checksum, (const guchar *)text, -1);
    g_checksum_get_digest(checksum, digest, &size);
    return g_base64_encode(digest, size);
}

void texts_add_once(GPtrArray *texts, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL))
        g_ptr_array_add(texts, g_steal_pointer(&text));
}
