#include "report/records.h"

#include <glib.h>
#include <math.h>

json_object *json_text(const char *text) {
    if (!text) return NULL;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_object_new_string(valid);
}

json_object *json_figure(double value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (!isfinite(value)) return NULL;
    return json_object_new_double_s(value, g_ascii_formatd(digits, sizeof digits, "%.9g", value));
}

static json_object *add_member(json_object *record, const char *key, json_object *value) {
    json_object_object_add(record, key, value);
    return value;
}

void record_text(json_object *record, const char *key, const char *text) { add_member(record, key, json_text(text)); }

void record_figure(json_object *record, const char *key, double value) { add_member(record, key, json_figure(value)); }

json_object *record_list(json_object *record, const char *key) {
    return add_member(record, key, json_object_new_array());
}

json_object *record_object(json_object *record, const char *key) {
    return add_member(record, key, json_object_new_object());
}

json_object *list_add_named(json_object *list, const char *name) {
    json_object *record = json_object_new_object();
    record_text(record, "name", name);
    json_object_array_add(list, record);
    return record;
}
