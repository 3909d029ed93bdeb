/* From bytes as they were saved to the text that readers take. */
#ifndef LAB_DECODE_H
#define LAB_DECODE_H

#include "base/error.h"

/* Whether it starts as UTF-16 or UTF-32, which cannot be cut at a byte that looks like a line's end. */
bool decode_is_wide(const GString *text);

/* Leaves UTF-8 with \n at the ends of lines, and without a terminal's escapes or a CI log's time stamps.
 * False if it is not text. */
bool decode_text(GString *text);

/* The same for a file, or for its piece after `lines_before`. What is not text gives LAB_ERROR_NO_RESULTS. */
bool decode_source(const char *source, size_t lines_before, GString *text, GError **error);

size_t count_line_ends(const char *text, const char *end);

#endif
