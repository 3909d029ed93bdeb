#include "results/decode.h"

#include <string.h>

static bool is_ascii(const GString *text) {
    guchar all = 0;
    for (size_t i = 0; i < text->len; i++) all |= (guchar)text->str[i];
    return all < 0x80;
}

/* NULL for UTF-8. What is not Unicode is taken to be from a spreadsheet on Windows. */
static const char *encoding_of(const GString *text) {
    if (text->len >= 4 && (!memcmp(text->str, "\xff\xfe\0\0", 4) || !memcmp(text->str, "\0\0\xfe\xff", 4)))
        return "UTF-32";
    if (g_str_has_prefix(text->str, "\xff\xfe") || g_str_has_prefix(text->str, "\xfe\xff")) return "UTF-16";
    return is_ascii(text) || g_utf8_validate_len(text->str, text->len, NULL) ? NULL : "WINDOWS-1252";
}

bool decode_is_wide(const GString *text) {
    return g_str_has_prefix(encoding_of(&(GString){text->str, MIN(text->len, 4), 0}) ?: "", "UTF");
}

static bool convert(GString *text) {
    const char *encoding = encoding_of(text);
    if (!encoding) return true;
    gsize size;
    g_autofree char *converted = g_convert(text->str, (gssize)text->len, "UTF-8", encoding, NULL, &size, NULL);
    if (converted) g_string_append_len(g_string_truncate(text, 0), converted, (gssize)size);
    return converted;
}

static size_t escape_size(const char *text) {
    size_t size = 2;
    if (text[1] == '(' && text[2]) return 3;
    if (text[1] != '[') return 1;
    while (text[size] >= ' ' && text[size] < '@') size++;
    return size + g_ascii_isalpha(text[size]);
}

/* GitHub Actions and Azure Pipelines start each line of a log so. */
static size_t stamp_size(const char *line) {
    static const char shape[] = "0000-00-00T00:00:00.0000000Z ";
    for (size_t i = 0; shape[i]; i++)
        if (shape[i] == '0' ? !g_ascii_isdigit(line[i]) : line[i] != shape[i]) return 0;
    return strlen(shape);
}

/* A byte-order mark can start any line of files that were joined. */
static size_t line_prefix_size(const char *line) {
    size_t mark = *line == "\ufeff"[0] && !strncmp(line, "\ufeff", 3) ? 3 : 0;
    return mark + stamp_size(line + mark);
}

static void clean(GString *text) {
    char *out = text->str;
    const char *in = text->str + line_prefix_size(text->str);
    while (*in) {
        size_t plain = strcspn(in, "\r\n\033\xc2");
        if (out != in) memmove(out, in, plain);
        in += plain;
        out += plain;
        if (*in == '\033') {
            in += escape_size(in);
        } else if (*in == '\xc2') {
            bool unbreakable_space = in[1] == '\xa0';
            *out++ = unbreakable_space ? ' ' : *in;
            in += 1 + unbreakable_space;
        } else if (*in) {
            while (in[0] == '\r' && (in[1] == '\r' || in[1] == '\n')) in++;
            *out++ = '\n';
            in += 1 + line_prefix_size(in + 1);
        }
    }
    g_string_truncate(text, (size_t)(out - text->str));
}

bool decode_text(GString *text) {
    if (!convert(text) || memchr(text->str, '\0', text->len)) return false;
    clean(text);
    return true;
}

bool decode_source(const char *source, size_t lines_before, GString *text, GError **error) {
    if (decode_text(text)) return true;
    const char *zero = decode_is_wide(text) ? NULL : memchr(text->str, '\0', text->len);
    g_autofree char *place =
        zero ? g_strdup_printf("; line %zu has a NUL byte", lines_before + count_line_ends(text->str, zero) + 1) : NULL;
    g_set_error(error, LAB_ERROR, LAB_ERROR_NO_RESULTS, "%s: not text in UTF-8, or in UTF-16 with a byte-order mark%s",
                source, place ?: "");
    return false;
}

size_t count_line_ends(const char *text, const char *end) {
    size_t count = 0;
    for (; text < end; text++) count += *text == '\n';
    return count;
}
