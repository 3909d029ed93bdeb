/* Looks words up in a table of patterns, and remembers the answers. */
#ifndef LAB_LEXICON_H
#define LAB_LEXICON_H

#include <glib.h>

/* A table ends with a NULL pattern. A word gets the values of all the patterns that match the whole of it. */
typedef struct {
    const char *pattern;
    guint value;
} WordRule;

typedef struct Lexicon Lexicon;

Lexicon *lexicon_new(const WordRule *rules);
void lexicon_free(Lexicon *lexicon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lexicon, lexicon_free)

guint lexicon_look_up(Lexicon *lexicon, const char *word, size_t size);

#endif
