/* json-c takes 4 µs to build the tree of a small object, and a file has up to millions that differ only in their
 * figures. A stencil is one such tree, with the places of its values in the text, so that the next can be poured in. */
#ifndef LAB_STENCIL_H
#define LAB_STENCIL_H

#include <glib.h>
#include <json.h>
#include <stdbool.h>

enum { DEEPEST_NESTING = 64 };

/* Decoded text has no carriage returns. */
static inline const char *skip_spaces(const char *text) {
    while (*text == ' ' || *text == '\n' || *text == '\t') text++;
    return text;
}

typedef struct Stencil Stencil;

/* Of the value at `text`, which must outlast the tree. NULL if that is broken or unusual, and so for json-c alone.
 * A list under one of `long_lists`, keys that end with NULL, stays in the text. It is empty in the tree. */
Stencil *stencil_cut(json_tokener *tokener, const char *text, const char *const *long_lists);
void stencil_free(Stencil *stencil);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stencil, stencil_free)

/* Makes the tree that of the value at `text`, and gives the end of that. NULL if it has another shape, and the tree is
 * then of no use until the next call. */
const char *stencil_fill(Stencil *stencil, json_tokener *tokener, const char *text);

/* The stencil's own. */
json_object *stencil_tree(const Stencil *stencil);

/* The opening bracket of a list that stayed in the text; NULL for any other value. */
const char *stencil_long_list(json_object *value);

#endif
