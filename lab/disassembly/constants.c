#include "disassembly/constants.h"

#include <math.h>
#include <string.h>

enum { LONGEST_QUOTE = 48, MOST_BYTES_SHOWN = 16 };

static void append_element(GString *text, const guint8 *bytes, guint size) {
    guint64 bits = 0;
    float single;
    double real;
    memcpy(&bits, bytes, size);
    memcpy(&single, &bits, sizeof single);
    memcpy(&real, &bits, sizeof real);
    if (size == sizeof single) real = single;
    g_string_append_printf(text, "0x%" G_GINT64_MODIFIER "x", bits);
    /* The bytes carry no type, but few integers look like a float of modest size. */
    if (size >= sizeof single && fabs(real) > 1e-12 && fabs(real) < 1e12) g_string_append_printf(text, " (%.7g)", real);
}

/* The hash shows a change in what is left out. */
static void append_words(GString *text, const guint8 *bytes, guint size) {
    for (guint at = 0; at < MIN(size, MOST_BYTES_SHOWN); at += sizeof(guint32))
        append_element(g_string_append(text, at ? ", " : ""), bytes + at, MIN(size - at, sizeof(guint32)));
    g_autoptr(GBytes) whole = g_bytes_new_static(bytes, size);
    if (size > MOST_BYTES_SHOWN) g_string_append_printf(text, ", ... (hash %08x)", g_bytes_hash(whole));
}

char *constant_describe(const guint8 *bytes, guint size) {
    GString *text = g_string_new(NULL);
    guint period = size;
    while (period % 8 == 0 && memcmp(bytes, bytes + period / 2, period / 2) == 0) period /= 2;
    if (period < size) g_string_append_printf(text, "%u × ", size / period);
    if (period <= sizeof(guint64))
        append_element(text, bytes, period);
    else
        append_words(text, bytes, period);
    return g_string_free(text, FALSE);
}

char *constant_describe_string(const guint8 *bytes, size_t room) {
    const char *string = (const char *)bytes;
    size_t size = strnlen(string, room);
    if (size == 0 || size == room || !g_utf8_validate(string, -1, NULL)) return NULL;
    for (size_t i = 0; i < size; i++)
        if (g_ascii_iscntrl(string[i]) && !g_ascii_isspace(string[i])) return NULL;
    g_autofree char *start = g_strndup(string, LONGEST_QUOTE), *escaped = g_strescape(start, NULL);
    if (size <= LONGEST_QUOTE) return g_strdup_printf("\"%s\"", escaped);
    return g_strdup_printf("\"%s...\" (hash %08x)", escaped, g_str_hash(string));
}
