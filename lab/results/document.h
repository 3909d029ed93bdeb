/* JSON documents, which may stand among the lines of a log. */
#ifndef LAB_DOCUMENT_H
#define LAB_DOCUMENT_H

#include "results/formats.h"

/* The start of the first document on this line or a later one, or NULL. */
const char *document_find(const char *line);

/* Reads the one at `reading->next`, and moves that past it or to its fault. False if it is in none of `formats`,
 * which end with NULL. */
bool document_read(Reading *reading, const JsonFormat *const *formats);

#endif
