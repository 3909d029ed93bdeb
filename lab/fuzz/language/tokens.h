/* C text as tokens, without its comments and preprocessor lines. */
#ifndef LAB_FUZZ_TOKENS_H
#define LAB_FUZZ_TOKENS_H

#include <glib.h>
#include <stdbool.h>

static inline bool fuzz_is_in_word(char letter) { return g_ascii_isalnum(letter) || letter == '_'; }

typedef struct {
    const char *text; /* a word, a number, a string, a field such as $0, or one other character */
    int line;
} FuzzToken;

/* An array of FuzzToken, whose last has an empty text. The texts live in `store`. */
GArray *fuzz_tokens(const char *text, GStringChunk *store);

#endif
