/* A place in a JSON text, from which values are taken one at a time. Faults go to the reading. */
#ifndef LAB_CURSOR_H
#define LAB_CURSOR_H

#include "results/members.h"
#include "results/stencil.h"

enum { RECENT_STENCILS = 8 };

typedef struct {
    Reading *reading;
    const char *next;
    json_tokener *tokener;
    Stencil *recent[RECENT_STENCILS]; /* the last one used comes first */
    json_object *loose;               /* the last value that no stencil took */
} Cursor;

Cursor cursor_new(Reading *reading, const char *next);
void cursor_clear(Cursor *cursor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cursor, cursor_clear)

/* Steps over `mark`, if that comes next. */
bool cursor_take(Cursor *cursor, char mark);

/* After a member or an item: whether another follows. */
bool cursor_continues(Cursor *cursor, char closer);

/* Gives false. */
bool cursor_fail(Cursor *cursor, const char *cause);

/* The next value, for the caller to put. `long_lists` is as for stencil_cut, and may be NULL. */
json_object *cursor_value(Cursor *cursor, const char *const *long_lists);

/* The same, many times faster, but only lent: the next call writes over it. Give every call the same `long_lists`. */
json_object *cursor_item(Cursor *cursor, const char *const *long_lists);

/* As FOR_EACH_ITEM, for a list that a format has among its long ones. An item lasts for its own turn only. */
#define FOR_EACH_IN_LONG_LIST(reading, item, list)                                                                     \
    for (g_auto(LongList) item##_list = long_list_open(reading, list); !item##_list.ended; item##_list.ended = true)   \
        for (json_object * item; long_list_next(&item##_list, &item);)

typedef struct {
    Cursor cursor;
    json_object *tree; /* if the list did not stay in the text */
    const char *at;    /* the reading's place before */
    size_t count;
    bool ended;
} LongList;

LongList long_list_open(Reading *reading, json_object *list);
bool long_list_next(LongList *list, json_object **item);
void long_list_close(LongList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LongList, long_list_close)

/* Adds each number of a list, long or not, as a sample. A list that was cut short with a remark gives none. */
void list_read_samples(Reading *reading, json_object *list, const char *metric, Unit unit);

#endif
