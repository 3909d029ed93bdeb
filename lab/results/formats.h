/* The formats that can be read. To add one, write its file in formats/, and give it a row in formats.c. */
#ifndef LAB_FORMATS_H
#define LAB_FORMATS_H

#include "results/cursor.h"

/* A JSON document is its list of benchmarks, which is parsed an item at a time, and its head: all the rest. */
typedef struct {
    const char *list; /* the list's key; "" if the document is the list; NULL if all of it is head */
    /* Asked with the first item and the head so far, and for want of a taker with the whole head and no item. */
    bool (*recognises)(json_object *head, json_object *item);
    void (*read_item)(Reading *reading, json_object *item); /* which lasts only for the call */
    void (*read_head)(Reading *reading, json_object *head); /* last, even after an error; may be NULL */
    /* The keys, up to a NULL, of lists that are too long for a tree, at any depth of an item or, with no `list`, of the
     * head. Only FOR_EACH_IN_LONG_LIST and list_read_samples see their items. May be NULL. */
    const char *const *long_lists;
} JsonFormat;

#define LONG_LISTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The first line that any format recognises decides. That format then reads from the top. */
typedef struct {
    bool (*recognises)(const char *line);
    void (*read)(Reading *reading);
} TextFormat;

extern const JsonFormat lanelab_json, gbench_json, nvbench_json, dotnet_json, hyperfine_json, pytest_json, jmh_json,
    action_json, action_history, bencher_json;
extern const TextFormat gbench_csv, gbench_console, nvbench_markdown, dotnet_table, go_text, rust_text, catch2_xml,
    plain_table, plain_lines;

/* Each ends with NULL. `plain_lines` has no line of its own to be known by, and is tried when no other format fits. */
extern const JsonFormat *const json_formats[];
extern const TextFormat *const text_formats[];

#endif
