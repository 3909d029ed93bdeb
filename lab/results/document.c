/* json-c parses every value. Only the outermost commas are stepped over here, since its tree of a whole file would
 * take ten times the file's size. */
#include "results/document.h"

#include <string.h>

enum { DEEPEST_NESTING = 64 };

typedef struct {
    Reading *reading;
    json_tokener *tokener;
    json_object *head;
    const JsonFormat *format, *const *candidates;
} Document;

static const char *skip_spaces(const char *text) { return text + strspn(text, " \t\n"); }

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

static bool take(Reading *reading, char mark) {
    reading->next = skip_spaces(reading->next);
    if (reading->error || *reading->next != mark) return false;
    reading->next++;
    return true;
}

static bool fail_syntax(Reading *reading, const char *cause) {
    if (!reading->error) reading->at = reading->next;
    if (reading->next == reading->end) return reading_fail(reading, "the JSON stops short; was the run cut off?");
    return reading_fail(reading, "broken JSON: %s", cause);
}

/* Goes on with the value that the tokener has begun, as far as `end` at most. */
static json_object *feed(Document *document, const char *end) {
    Reading *reading = document->reading;
    json_object *value =
        json_tokener_parse_ex(document->tokener, reading->next, (int)MIN(end - reading->next, G_MAXINT));
    reading->next += json_tokener_get_parse_end(document->tokener);
    return value;
}

static json_object *parse_value(Document *document) {
    Reading *reading = document->reading;
    reading->at = reading->next = skip_spaces(reading->next);
    json_tokener_reset(document->tokener);
    json_object *value = feed(document, reading->end);
    enum json_tokener_error fault = json_tokener_get_error(document->tokener);
    if (fault != json_tokener_success) fail_syntax(reading, json_tokener_error_desc(fault));
    return value;
}

/* Just inside the list, if `"key": [` comes before the item's first closing brace; otherwise NULL. */
static const char *find_samples(const char *item, const char *key) {
    const char *bracket = item + strcspn(item, "[}"), *at = bracket;
    while (at > item && strchr(" \t\n:", at[-1])) at--;
    size_t size = strlen(key);
    bool keyed = (size_t)(at - item) > size + 2 && at[-1] == '"' && !memcmp(at - 1 - size, key, size);
    return *bracket == '[' && keyed && *(at - 2 - size) == '"' ? bracket + 1 : NULL;
}

/* Gives the closing bracket, or NULL unless the list is all plain numbers. */
static const char *read_numbers(const char *text, GArray *numbers) {
    do {
        while (g_ascii_isspace(*text)) text++;
        double number = number_read(text, &text);
        if (isnan(number)) return NULL;
        g_array_append_val(numbers, number);
        while (g_ascii_isspace(*text)) text++;
    } while (*text++ == ',');
    return text[-1] == ']' ? text - 1 : NULL;
}

static void free_numbers(json_object *list G_GNUC_UNUSED, void *numbers) { g_array_unref(numbers); }

/* Samples are nearly all of a large file, and an object for each costs ten times what reading it does. So json-c is
 * shown an empty list, which then carries the numbers. Anything unusual is parsed again in the usual way. */
static json_object *parse_item(Document *document) {
    Reading *reading = document->reading;
    const char *key = document->format ? document->format->samples : NULL, *start = skip_spaces(reading->next);
    const char *first = key && *start == '{' ? find_samples(start, key) : NULL;
    g_autoptr(GArray) numbers = first ? g_array_new(FALSE, FALSE, sizeof(double)) : NULL;
    const char *last = first ? read_numbers(first, numbers) : NULL;
    if (!last) return parse_value(document);

    reading->at = reading->next = start;
    json_tokener_reset(document->tokener);
    json_object *item = feed(document, first);
    if (json_tokener_get_error(document->tokener) == json_tokener_continue) {
        reading->next = last;
        item = feed(document, reading->end);
        json_object *list = member(item, key);
        if (json_object_is_type(list, json_type_array) && !list_size(list)) {
            json_object_set_userdata(list, g_steal_pointer(&numbers), free_numbers);
            return item;
        }
    }
    json_object_put(item);
    reading->next = start;
    return parse_value(document);
}

/* After a member or an item: whether another follows. */
static bool continues(Reading *reading, char closer) {
    bool comma = take(reading, ',');
    if (reading->error || take(reading, closer)) return false;
    return comma || fail_syntax(reading, closer == ']' ? "expected , or ]" : "expected , or }");
}

static const JsonFormat *find_format(const Document *document, const char *list, json_object *item) {
    for (const JsonFormat *const *format = document->candidates; *format; format++)
        if ((!list || !g_strcmp0((*format)->list, list)) && (*format)->recognises(document->head, item)) return *format;
    return NULL;
}

/* Gives the items that no format took. */
static json_object *read_list(Document *document, const char *key) {
    Reading *reading = document->reading;
    json_object *others = json_object_new_array();
    if (take(reading, ']')) return others;
    bool first = true;
    do {
        json_object *item = parse_item(document);
        if (first && item && !document->format) document->format = find_format(document, key, item);
        first = false;
        if (!reading->error && document->format && !g_strcmp0(document->format->list, key))
            document->format->read_item(reading, item);
        else if (*key)
            json_object_array_add(others, json_object_get(item));
        json_object_put(item);
    } while (continues(reading, ']'));
    return others;
}

static void read_members(Document *document) {
    Reading *reading = document->reading;
    if (take(reading, '}')) return;
    do {
        json_object *name = parse_value(document);
        const char *key = json_object_is_type(name, json_type_string) ? json_object_get_string(name) : NULL;
        if (key && take(reading, ':'))
            json_object_object_add(document->head, key,
                                   take(reading, '[') ? read_list(document, key) : parse_value(document));
        else
            fail_syntax(reading, "expected a key and a colon");
        json_object_put(name);
    } while (continues(reading, '}'));
}

bool document_read(Reading *reading, const JsonFormat *const *formats) {
    Document document = {reading, json_tokener_new_ex(DEEPEST_NESTING), json_object_new_object(), NULL, formats};
    const char *start = reading->next;
    if (take(reading, '['))
        json_object_put(read_list(&document, ""));
    else if (take(reading, '{'))
        read_members(&document);
    reading->at = start;
    if (!document.format && !reading->error) document.format = find_format(&document, NULL, NULL);
    if (document.format && document.format->read_head) document.format->read_head(reading, document.head);
    json_object_put(document.head);
    json_tokener_free(document.tokener);
    return document.format;
}
