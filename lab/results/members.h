/* The members of JSON objects. Each takes anything, NULL too, and gives NULL, NaN or 0 for what is not there. */
#ifndef LAB_MEMBERS_H
#define LAB_MEMBERS_H

#include "results/reading.h"

#include <json.h>

typedef json_object Json; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Json, json_object_put)

json_object *member(json_object *object, const char *key);
bool has_member(json_object *object, const char *key);
bool member_is(json_object *object, const char *key, const char *text);
bool member_is_true(json_object *object, const char *key);
const char *member_text(json_object *object, const char *key);
double member_number(json_object *object, const char *key);

/* An id or a count, exactly. */
gint64 member_whole(json_object *object, const char *key);

/* A member that must be a text; otherwise an error, and "". */
const char *member_required(Reading *reading, json_object *object, const char *key);

/* As member_number, but a text that starts as a number and is none, such as "1,234", is an error. */
double member_figure(Reading *reading, json_object *object, const char *key);

/* A number, or a text that is one. */
double value_number(json_object *value);

/* NULL unless it is a text. */
const char *value_string(json_object *value);

/* Any value as an axis shows it. */
const char *value_text(json_object *value);

size_t list_size(json_object *list);

#define FOR_EACH_ITEM(item, list)                                                                                      \
    for (json_object *item##_list = (list), *item = NULL; item##_list; item##_list = NULL)                             \
        for (size_t item##_index = 0; item##_index < list_size(item##_list) &&                                         \
                                      (item = json_object_array_get_idx(item##_list, item##_index), true);             \
             item##_index++)

/* `pair.key` and `pair.val` are each member's. */
#define FOR_EACH_MEMBER(pair, object)                                                                                  \
    for (json_object_iter pair = {.entry = first_member(object)}; pair_load(&pair); pair.entry = pair.entry->next)

struct lh_entry *first_member(json_object *object);
bool pair_load(json_object_iter *pair);

#endif
