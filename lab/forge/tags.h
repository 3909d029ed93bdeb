/* Sets of texts, small enough to hide in an issue. A text's tag is five characters of its hash, and a set is its tags
 * with spaces between. */
#ifndef LAB_TAGS_H
#define LAB_TAGS_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char text[6];
} Tag;

Tag tag_of(const char *text);

/* The same whatever the order of `texts`. Of more than `most`, those with the lowest tags are taken. */
char *tags_of(const GPtrArray *texts, guint most);

/* `set` may be NULL. */
bool tags_have(const char *set, const char *text);

/* Whether a tag is in `a` and in `b`, and not in `except`. */
bool tags_share(const char *a, const char *b, const char *except);

#endif
