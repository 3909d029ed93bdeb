/* A document is taken apart at its outermost commas, since a tree of a whole file would take ten times the file's size.
 */
#include "results/document.h"

#include <string.h>

typedef struct {
    Cursor cursor;
    json_object *head;
    const JsonFormat *format, *const *candidates;
} Document;

/* An object starts with a key, and a list of benchmarks with an object; "[ INFO ]" is neither. */
static bool starts_document(const char *text) {
    if (*text != '{' && *text != '[') return false;
    char second = *skip_spaces(text + 1);
    return second && strchr(*text == '{' ? "\"}" : "{[]", second);
}

const char *document_find(const char *line) {
    static const char assignment[] = "window.BENCHMARK_DATA";
    for (; line; line = strchr(line, '\n')) {
        line = skip_spaces(line);
        if (*line == *assignment && !strncmp(line, assignment, strlen(assignment)))
            line += strlen(assignment) + strspn(line + strlen(assignment), " =");
        if (starts_document(line)) return line;
    }
    return NULL;
}

static const JsonFormat *find_format(const Document *document, const char *list, json_object *item) {
    for (const JsonFormat *const *format = document->candidates; *format; format++)
        if ((!list || !g_strcmp0((*format)->list, list)) && (*format)->recognises(document->head, item)) return *format;
    return NULL;
}

/* The next value, while the format is not known: without the long lists of any whose list is under `key`. */
static json_object *skim(Document *document, const char *key) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (const JsonFormat *const *format = document->candidates; *format; format++)
        for (const char *const *own = (*format)->long_lists; own && *own && !g_strcmp0((*format)->list, key); own++)
            g_ptr_array_add(keys, (char *)*own);
    g_ptr_array_add(keys, NULL);
    return cursor_value(&document->cursor, (const char *const *)keys->pdata);
}

static void recognise_by_item(Document *document, const char *key) {
    const char *start = document->cursor.next;
    g_autoptr(Json) item = skim(document, key);
    if (item) document->format = find_format(document, key, item);
    if (!document->cursor.reading->error) document->cursor.next = start;
}

/* Gives the items that no format took. */
static json_object *read_list(Document *document, const char *key) {
    Cursor *cursor = &document->cursor;
    json_object *others = json_object_new_array();
    if (cursor_take(cursor, ']')) return others;
    if (!document->format) recognise_by_item(document, key);
    const JsonFormat *taker = document->format && !g_strcmp0(document->format->list, key) ? document->format : NULL;
    for (bool more = !cursor->reading->error; more; more = cursor_continues(cursor, ']')) {
        if (taker) {
            json_object *item = cursor_item(cursor, taker->long_lists);
            if (!cursor->reading->error) taker->read_item(cursor->reading, item);
        } else if (*key) {
            json_object_array_add(others, cursor_value(cursor, NULL));
        } else {
            cursor_item(cursor, NULL);
        }
    }
    return others;
}

static void read_members(Document *document) {
    Cursor *cursor = &document->cursor;
    if (cursor_take(cursor, '}')) return;
    do {
        g_autoptr(Json) name = cursor_value(cursor, NULL);
        const char *key = value_string(name);
        if (key && cursor_take(cursor, ':'))
            json_object_object_add(document->head, key,
                                   cursor_take(cursor, '[') ? read_list(document, key) : skim(document, NULL));
        else
            cursor_fail(cursor, "expected a key and a colon");
    } while (cursor_continues(cursor, '}'));
}

bool document_read(Reading *reading, const JsonFormat *const *formats) {
    const char *start = reading->next;
    Document document = {cursor_new(reading, start), json_object_new_object(), NULL, formats};
    if (cursor_take(&document.cursor, '['))
        json_object_put(read_list(&document, ""));
    else if (cursor_take(&document.cursor, '{'))
        read_members(&document);
    reading->at = start;
    reading->next = document.cursor.next;
    if (!document.format && !reading->error) document.format = find_format(&document, NULL, NULL);
    if (document.format && document.format->read_head) document.format->read_head(reading, document.head);
    json_object_put(document.head);
    cursor_clear(&document.cursor);
    return document.format;
}
