#include "results/members.h"

json_object *member(json_object *object, const char *key) { return json_object_object_get(object, key); }

bool has_member(json_object *object, const char *key) { return json_object_object_get_ex(object, key, NULL); }

bool member_is(json_object *object, const char *key, const char *text) {
    return g_strcmp0(member_text(object, key), text) == 0;
}

bool member_is_true(json_object *object, const char *key) { return json_object_get_boolean(member(object, key)); }

const char *member_text(json_object *object, const char *key) { return value_string(member(object, key)); }

double member_number(json_object *object, const char *key) { return value_number(member(object, key)); }

gint64 member_whole(json_object *object, const char *key) { return json_object_get_int64(member(object, key)); }

const char *member_required(Reading *reading, json_object *object, const char *key) {
    const char *text = member_text(object, key);
    if (!text) reading_fail(reading, "an entry has no text for \"%s\"", key);
    return text ?: "";
}

double member_figure(Reading *reading, json_object *object, const char *key) {
    const char *text = member_text(object, key);
    double value = member_number(object, key);
    if (isnan(value) && text && g_ascii_isdigit(*text))
        reading_fail(reading, "\"%s\" is \"%.80s\", which is not a plain number", key, text);
    return value;
}

double value_number(json_object *value) {
    switch (json_object_get_type(value)) {
    case json_type_double:
    case json_type_int: return json_object_get_double(value);
    case json_type_string: return number_whole(json_object_get_string(value));
    default: return NAN;
    }
}

const char *value_string(json_object *value) {
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

const char *value_text(json_object *value) { return json_object_get_string(value) ?: "null"; }

size_t list_size(json_object *list) {
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

struct lh_entry *first_member(json_object *object) {
    return json_object_is_type(object, json_type_object) ? json_object_get_object(object)->head : NULL;
}

bool pair_load(json_object_iter *pair) {
    if (!pair->entry) return false;
    pair->key = (char *)pair->entry->k;
    pair->val = (json_object *)pair->entry->v;
    return true;
}
