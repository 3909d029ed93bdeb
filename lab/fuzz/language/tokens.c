#include "fuzz/language/tokens.h"

#include <string.h>

/* Of the space, comment or directive that starts here, if one does. A byte order mark counts as space, as do
   the no-break spaces that web pages put in. */
static size_t blank_length(const char *at) {
    if (g_ascii_isspace(*at)) return 1;
    if (strncmp(at, "\xc2\xa0", 2) == 0) return 2;
    if (strncmp(at, "\xef\xbb\xbf", 3) == 0) return 3;
    if (strncmp(at, "/*", 2) == 0) {
        const char *end = strstr(at + 2, "*/");
        return end ? (size_t)(end + 2 - at) : strlen(at);
    }
    if (*at != '#' && strncmp(at, "//", 2) != 0) return 0;
    size_t length = strcspn(at, "\r\n");
    while (at[length] && at[length - 1] == '\\') {
        length += strncmp(at + length, "\r\n", 2) == 0 ? 2 : 1;
        length += strcspn(at + length, "\r\n");
    }
    return length;
}

static size_t token_length(const char *at) {
    size_t length = 1;
    if (*at == '$') return at[1] ? 2 : 1;
    if (*at == '"') {
        length += strcspn(at + 1, "\"\n");
        return length + (at[length] == '"');
    }
    while (fuzz_is_in_word(*at) && fuzz_is_in_word(at[length])) length++;
    return length;
}

GArray *fuzz_tokens(const char *text, GStringChunk *store) {
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(FuzzToken));
    FuzzToken token = {.line = 1};
    while (*text) {
        size_t blank = blank_length(text), length = blank ? blank : token_length(text);
        if (!blank) {
            token.text = g_string_chunk_insert_len(store, text, (gssize)length);
            g_array_append_val(tokens, token);
        }
        for (; length; length--, text++) token.line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    }
    token.text = "";
    return g_array_append_val(tokens, token);
}
