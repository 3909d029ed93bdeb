/* What a mistyped word may have been meant as. */
#ifndef LAB_SPELLING_H
#define LAB_SPELLING_H

#include "base/error.h"

/* "did you mean `a` or `b`?", of the `known` words that are nearest, or NULL if none is near. Letter case and leading
   dashes do not count, and the start of a word is near it. */
char *spelling_suggestion(const char *word, const GPtrArray *known);

#endif
