/* What a comment's Markdown holds for the bot. Quotations, code and hidden text give no command. */
#ifndef LAB_BOT_PARTS_H
#define LAB_BOT_PARTS_H

#include "base/error.h"

typedef struct {
    GPtrArray *commands; /* the lines that start with /lanelab, tidied */
    char *benchmark;     /* the first fenced one, or NULL */
    bool benchmark_is_cxx, has_other_code;
} Parts;

/* One of our own comments has none. */
Parts parts_of_comment(const char *comment);
void parts_clear(Parts *parts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parts, parts_clear)

/* People type in any case. */
static inline bool typed_as(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

#endif
