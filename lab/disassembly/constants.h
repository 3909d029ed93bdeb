/* Read-only data in words, so that a change to it shows in a listing. */
#ifndef LAB_CONSTANTS_H
#define LAB_CONSTANTS_H

#include <glib.h>

/* As in "0x3faf5c29 (1.37)", or "4 × 0x1". */
char *constant_describe(const guint8 *bytes, guint size);

/* The string that starts here, quoted, or NULL when the bytes are no text. */
char *constant_describe_string(const guint8 *bytes, size_t room);

#endif
