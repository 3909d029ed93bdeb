/* Building JSON. NULL texts and figures that are not finite become null. */
#ifndef LAB_RECORDS_H
#define LAB_RECORDS_H

#include "results/members.h"

json_object *json_text(const char *text);
json_object *json_figure(double value);
/* An object with one text. */
json_object *json_of_text(const char *key, const char *text);

/* As text, which lasts as long as `value` stays the same. */
const char *json_compact(json_object *value);
const char *json_indented(json_object *value);

void record_text(json_object *record, const char *key, const char *text);
void record_figure(json_object *record, const char *key, double value);
void record_whole(json_object *record, const char *key, gint64 number);
void record_flag(json_object *record, const char *key, bool flag);

void record_texts(json_object *record, const char *key, const GPtrArray *texts);
/* A list with the name and reason of each Remark. */
void record_remarks(json_object *record, const char *key, const GPtrArray *remarks);
void record_context(json_object *record, const Context *context);
/* `samples` is an array of double, or NULL. The record holds a reference. */
void record_samples(json_object *record, const char *key, GArray *samples);

/* Adds "family" and "axes". */
void record_axes(json_object *record, const char *family, const GArray *axes);

/* These give the new, empty member. */
json_object *record_list(json_object *record, const char *key);
json_object *record_object(json_object *record, const char *key);

void list_add_text(json_object *list, const char *text);
/* Appends an empty object, and gives it. */
json_object *list_add_record(json_object *list);

/* Appends an object that holds just its name, and gives it. */
json_object *list_add_named(json_object *list, const char *name);

#endif
