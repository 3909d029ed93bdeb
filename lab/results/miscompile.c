#include "results/miscompile.h"

#include "results/members.h"

static const char *const kind_names[MISCOMPILE_KIND_COUNT] = {"wrong-code", "crash", "hang"};

typedef enum { FIELD_TEXT, FIELD_WORDS, FIELD_WHOLE, FIELD_FIGURE, FIELD_FLAG } FieldType;

static const struct {
    const char *key;
    size_t offset;
    FieldType type;
    bool required;
} fields[] = {
    {"id", offsetof(Miscompile, id), FIELD_TEXT, true},
    {"cause", offsetof(Miscompile, cause), FIELD_TEXT, true},
    {"file", offsetof(Miscompile, file), FIELD_TEXT, true},
    {"good", offsetof(Miscompile, good.argv), FIELD_WORDS, true},
    {"bad", offsetof(Miscompile, bad.argv), FIELD_WORDS, true},
    {"good_output", offsetof(Miscompile, good.output), FIELD_TEXT, true},
    {"bad_output", offsetof(Miscompile, bad.output), FIELD_TEXT, true},
    {"good_version", offsetof(Miscompile, good.version), FIELD_TEXT, false},
    {"bad_version", offsetof(Miscompile, bad.version), FIELD_TEXT, false},
    {"runner", offsetof(Miscompile, runner), FIELD_WORDS, false},
    {"undecided", offsetof(Miscompile, undecided), FIELD_FLAG, false},
    {"evidence", offsetof(Miscompile, evidence), FIELD_TEXT, false},
    {"culprit", offsetof(Miscompile, culprit), FIELD_TEXT, false},
    {"failing", offsetof(Miscompile, failing), FIELD_WORDS, false},
    {"operations", offsetof(Miscompile, operations), FIELD_WORDS, false},
    {"seed", offsetof(Miscompile, seed), FIELD_TEXT, false},
    {"features", offsetof(Miscompile, features), FIELD_TEXT, false},
    {"bytes_before", offsetof(Miscompile, bytes_before), FIELD_WHOLE, false},
    {"bytes_after", offsetof(Miscompile, bytes_after), FIELD_WHOLE, false},
    {"reduce_seconds", offsetof(Miscompile, reduce_seconds), FIELD_FIGURE, false},
    {"cut_short", offsetof(Miscompile, cut_short), FIELD_FLAG, false},
    {"hits", offsetof(Miscompile, hits), FIELD_WHOLE, false},
};

void miscompile_free(Miscompile *miscompile) {
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        void *place = (char *)miscompile + fields[i].offset;
        if (fields[i].type == FIELD_TEXT) g_free(*(char **)place);
        if (fields[i].type == FIELD_WORDS) g_strfreev(*(char ***)place);
    }
    g_free(miscompile);
}

bool miscompile_has_good_side(const Miscompile *miscompile) {
    return !g_str_equal(miscompile->good.output, miscompile->bad.output);
}

const char *miscompile_kind_name(MiscompileKind kind) { return kind_names[kind]; }

json_object *json_words(char *const *words) {
    json_object *list = words ? json_object_new_array() : NULL;
    for (; words && *words; words++) json_object_array_add(list, json_object_new_string(*words));
    return list;
}

char **words_from_json(json_object *list) {
    if (!json_object_is_type(list, json_type_array)) return NULL;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    FOR_EACH_ITEM(word, list) {
        if (!json_object_is_type(word, json_type_string)) return NULL;
        g_strv_builder_add(words, json_object_get_string(word));
    }
    return g_strv_builder_end(words);
}

static json_object *write_field(FieldType type, const void *place) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    switch (type) {
    case FIELD_TEXT: return *(char *const *)place ? json_object_new_string(*(char *const *)place) : NULL;
    case FIELD_WORDS: return json_words(*(char **const *)place);
    case FIELD_WHOLE: return json_object_new_int64(*(const gint64 *)place);
    case FIELD_FLAG: return json_object_new_boolean(*(const bool *)place);
    default:
        return json_object_new_double_s(*(const double *)place,
                                        g_ascii_formatd(digits, sizeof digits, "%.2f", *(const double *)place));
    }
}

json_object *miscompile_to_json(const Miscompile *miscompile) {
    json_object *record = json_object_new_object();
    json_object_object_add(record, "kind", json_object_new_string(kind_names[miscompile->kind]));
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        json_object_object_add(record, fields[i].key,
                               write_field(fields[i].type, (const char *)miscompile + fields[i].offset));
    return record;
}

/* False for a text or a list that is missing, and for an empty list. */
static bool read_field(json_object *record, const char *key, FieldType type, void *place) {
    switch (type) {
    case FIELD_TEXT: return (*(char **)place = g_strdup(member_text(record, key)));
    case FIELD_WORDS: return (*(char ***)place = words_from_json(member(record, key))) && **(char ***)place;
    case FIELD_WHOLE: *(gint64 *)place = json_object_get_int64(member(record, key)); break;
    case FIELD_FLAG: *(bool *)place = member_is_true(record, key); break;
    default: *(double *)place = json_object_get_double(member(record, key));
    }
    return true;
}

Miscompile *miscompile_from_json(json_object *record) {
    g_autoptr(Miscompile) miscompile = g_new0(Miscompile, 1);
    while (miscompile->kind < MISCOMPILE_KIND_COUNT && !member_is(record, "kind", kind_names[miscompile->kind]))
        miscompile->kind++;
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        if (!read_field(record, fields[i].key, fields[i].type, (char *)miscompile + fields[i].offset) &&
            fields[i].required)
            return NULL;
    return miscompile->kind < MISCOMPILE_KIND_COUNT ? g_steal_pointer(&miscompile) : NULL;
}
