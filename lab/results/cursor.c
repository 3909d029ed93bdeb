#include "results/cursor.h"

#include <string.h>

Cursor cursor_new(Reading *reading, const char *next) {
    return (Cursor){.reading = reading, .next = next, .tokener = next ? json_tokener_new_ex(DEEPEST_NESTING) : NULL};
}

void cursor_clear(Cursor *cursor) {
    for (int i = 0; i < RECENT_STENCILS; i++) g_clear_pointer(&cursor->recent[i], stencil_free);
    g_clear_pointer(&cursor->tokener, json_tokener_free);
    g_clear_pointer(&cursor->loose, json_object_put);
}

bool cursor_take(Cursor *cursor, char mark) {
    cursor->next = skip_spaces(cursor->next);
    if (cursor->reading->error || *cursor->next != mark) return false;
    cursor->next++;
    return true;
}

bool cursor_fail(Cursor *cursor, const char *cause) {
    Reading *reading = cursor->reading;
    if (!reading->error) reading->at = cursor->next;
    if (cursor->next == reading->end) return reading_fail(reading, "the JSON stops short; was the run cut off?");
    return reading_fail(reading, "broken JSON: %s", cause);
}

bool cursor_continues(Cursor *cursor, char closer) {
    bool comma = cursor_take(cursor, ',');
    if (cursor->reading->error || cursor_take(cursor, closer)) return false;
    return comma || cursor_fail(cursor, closer == ']' ? "expected , or ]" : "expected , or }");
}

static json_object *parse_plainly(Cursor *cursor) {
    json_tokener_reset(cursor->tokener);
    json_object *value =
        json_tokener_parse_ex(cursor->tokener, cursor->next, (int)MIN(cursor->reading->end - cursor->next, G_MAXINT));
    cursor->next += json_tokener_get_parse_end(cursor->tokener);
    enum json_tokener_error fault = json_tokener_get_error(cursor->tokener);
    if (fault != json_tokener_success) cursor_fail(cursor, json_tokener_error_desc(fault));
    return value;
}

static bool fills(Cursor *cursor, Stencil *stencil) {
    const char *end = stencil ? stencil_fill(stencil, cursor->tokener, cursor->next) : NULL;
    if (end) cursor->next = end;
    return end;
}

json_object *cursor_value(Cursor *cursor, const char *const *long_lists) {
    cursor->reading->at = cursor->next = skip_spaces(cursor->next);
    g_autoptr(Stencil) stencil = long_lists ? stencil_cut(cursor->tokener, cursor->next, long_lists) : NULL;
    return fills(cursor, stencil) ? json_object_get(stencil_tree(stencil)) : parse_plainly(cursor);
}

json_object *cursor_item(Cursor *cursor, const char *const *long_lists) {
    cursor->reading->at = cursor->next = skip_spaces(cursor->next);
    Stencil **recent = cursor->recent;
    int fitting = 0;
    while (fitting < RECENT_STENCILS && !fills(cursor, recent[fitting])) fitting++;
    if (fitting == RECENT_STENCILS) {
        g_clear_pointer(&recent[--fitting], stencil_free);
        recent[fitting] = stencil_cut(cursor->tokener, cursor->next, long_lists);
        if (!fills(cursor, recent[fitting])) {
            json_object_put(cursor->loose);
            return cursor->loose = parse_plainly(cursor);
        }
    }
    Stencil *stencil = recent[fitting];
    for (; fitting > 0; fitting--) recent[fitting] = recent[fitting - 1];
    return stencil_tree(recent[0] = stencil);
}

LongList long_list_open(Reading *reading, json_object *list) {
    const char *bracket = stencil_long_list(list);
    return (LongList){cursor_new(reading, bracket ? bracket + 1 : NULL), list, reading->at, 0, false};
}

bool long_list_next(LongList *list, json_object **item) {
    Cursor *cursor = &list->cursor;
    if (cursor->next ? !(list->count ? cursor_continues(cursor, ']') : !cursor_take(cursor, ']'))
                     : list->count == list_size(list->tree))
        return false;
    *item = cursor->next ? cursor_item(cursor, NULL) : json_object_array_get_idx(list->tree, list->count);
    list->count++;
    return !cursor->reading->error;
}

void long_list_close(LongList *list) {
    list->cursor.reading->at = list->at;
    cursor_clear(&list->cursor);
}

/* Nearly every list of samples is of plain numbers above 0, which need no tree. False for any other. */
static bool read_plain_samples(const char *text, Unit unit, GArray *samples) {
    enum { AT_ONCE = 256 };
    double batch[AT_ONCE];
    guint count = 0;
    do {
        double sample = batch[count++] = unit_convert(unit, number_read(skip_spaces(text + 1), &text));
        if (!(isfinite(sample) && sample > 0)) return false;
        text = skip_spaces(text);
        if (count < AT_ONCE && *text == ',') continue;
        g_array_append_vals(samples, batch, count);
        count = 0;
    } while (*text == ',');
    return *text == ']';
}

void list_read_samples(Reading *reading, json_object *list, const char *metric, Unit unit) {
    GArray *samples = reading_result(reading, metric, unit)->samples;
    guint before = samples->len;
    if (stencil_long_list(list) && read_plain_samples(stencil_long_list(list), unit, samples)) return;
    g_array_set_size(samples, before);
    FOR_EACH_IN_LONG_LIST(reading, item, list)
    if (json_object_is_type(item, json_type_string) && isnan(value_number(item))) return;
    FOR_EACH_IN_LONG_LIST(reading, item, list) reading_sample(reading, metric, unit, value_number(item));
}
