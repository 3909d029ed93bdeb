#include "results/records.h"

#include <glib.h>
#include <math.h>
#include <string.h>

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

const char *json_compact(json_object *value) {
    return json_object_to_json_string_ext(value, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}

const char *json_indented(json_object *value) {
    return json_object_to_json_string_ext(value, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_NOSLASHESCAPE);
}

static json_object *add_member(json_object *record, const char *key, json_object *value) {
    json_object_object_add(record, key, value);
    return value;
}

void record_text(json_object *record, const char *key, const char *text) { add_member(record, key, json_text(text)); }

void record_figure(json_object *record, const char *key, double value) { add_member(record, key, json_figure(value)); }

void record_whole(json_object *record, const char *key, gint64 number) {
    add_member(record, key, json_object_new_int64(number));
}

void record_flag(json_object *record, const char *key, bool flag) {
    add_member(record, key, json_object_new_boolean(flag));
}

json_object *record_list(json_object *record, const char *key) {
    return add_member(record, key, json_object_new_array());
}

json_object *record_object(json_object *record, const char *key) {
    return add_member(record, key, json_object_new_object());
}

json_object *json_of_text(const char *key, const char *text) {
    json_object *object = json_object_new_object();
    record_text(object, key, text);
    return object;
}

void list_add_text(json_object *list, const char *text) { json_object_array_add(list, json_text(text)); }

json_object *list_add_record(json_object *list) {
    json_object *record = json_object_new_object();
    json_object_array_add(list, record);
    return record;
}

json_object *list_add_named(json_object *list, const char *name) {
    json_object *record = list_add_record(list);
    record_text(record, "name", name);
    return record;
}

void record_texts(json_object *record, const char *key, const GPtrArray *texts) {
    json_object *list = record_list(record, key);
    for (guint i = 0; texts && i < texts->len; i++) list_add_text(list, texts->pdata[i]);
}

void record_remarks(json_object *record, const char *key, const GPtrArray *remarks) {
    json_object *list = record_list(record, key);
    for (guint i = 0; i < remarks->len; i++) {
        const Remark *remark = remarks->pdata[i];
        record_text(list_add_named(list, remark->name), "reason", remark->reason);
    }
}

void record_context(json_object *record, const Context *context) {
    for (Fact fact = 0; fact < FACT_COUNT; fact++) record_text(record, fact_name(fact), context->facts[fact]);
}

/* A million samples are too many to make objects of, and only JSON prints them. */
static int print_samples(json_object *list, struct printbuf *out, int level G_GNUC_UNUSED, int flags G_GNUC_UNUSED) {
    const GArray *samples = json_object_get_userdata(list);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (guint i = 0; i < samples->len; i++) {
        double sample = g_array_index(samples, double, i);
        const char *text = isfinite(sample) ? g_ascii_formatd(digits, sizeof digits, "%.9g", sample) : "null";
        printbuf_memappend(out, i ? ", " : "[ ", 2);
        printbuf_memappend(out, text, (int)strlen(text));
    }
    return printbuf_memappend(out, " ]", 2);
}

static void release_samples(json_object *list G_GNUC_UNUSED, void *samples) { g_array_unref(samples); }

void record_samples(json_object *record, const char *key, GArray *samples) {
    if (samples && samples->len)
        json_object_set_serializer(record_list(record, key), print_samples, g_array_ref(samples), release_samples);
    else
        record_text(record, key, NULL);
}

void record_axes(json_object *record, const char *family, const GArray *axes) {
    record_text(record, "family", family);
    json_object *values = record_object(record, "axes");
    for (guint i = 0; i < axes->len; i++) {
        const Axis *axis = &g_array_index(axes, Axis, i);
        g_autofree char *key = g_utf8_make_valid(axis->name, -1);
        record_text(values, key, axis->value);
    }
}
