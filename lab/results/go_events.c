#include "results/go_events.h"

#include "results/cursor.h"
#include "results/document.h"

#include <string.h>

static bool is_event(const char *line) {
    static const char *const first_keys[] = {"\"Time\"", "\"Action\"", "\"ImportPath\""};
    if (*line != '{') return false;
    for (size_t i = 0; i < G_N_ELEMENTS(first_keys); i++)
        if (!strncmp(line + 1, first_keys[i], strlen(first_keys[i])))
            return memmem(line, strcspn(line, "\n"), "\"Action\"", strlen("\"Action\""));
    return false;
}

bool go_events_found(const GString *text) { return is_event(document_find(text->str) ?: ""); }

static void free_line(gpointer line) { g_string_free(line, TRUE); }

/* A benchmark's name and its figures are two events, and another package's can come between them. */
static void take_event(json_object *event, GHashTable *unfinished, GString *plain) {
    const char *output = member_text(event, "Output"), *package = member_text(event, "Package") ?: "";
    if (!output) return;
    GString *line = g_hash_table_lookup(unfinished, package);
    if (!line) g_hash_table_insert(unfinished, g_strdup(package), line = g_string_new(NULL));
    g_string_append(line, output);
    if (!g_str_has_suffix(output, "\n")) return;
    g_string_append_len(plain, line->str, (gssize)line->len - 1);
    g_string_truncate(line, 0);
}

GString *go_events_unwrap(const char *source, const GString *text, GError **error) {
    g_auto(Reading) reading = reading_new(source, text->str, text->len);
    g_auto(Cursor) cursor = cursor_new(&reading, text->str);
    g_autoptr(GHashTable) unfinished = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_line);
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *line = text->str, *end; line < reading.end && !reading.error; line = end + 1) {
        end = strchrnul(line, '\n');
        cursor.next = line + strspn(line, " \t");
        if (is_event(cursor.next))
            take_event(cursor_item(&cursor, NULL), unfinished, plain);
        else
            g_string_append_len(plain, line, end - line);
        g_string_append_c(plain, '\n');
    }
    return reading_check(&reading, error) ? g_steal_pointer(&plain) : NULL;
}
