/* Seeded texts that take the parser down each of its paths. */
#ifndef TESTS_TEXT_PARSE_TEXTS_H
#define TESTS_TEXT_PARSE_TEXTS_H

#include "types.h"

enum { LONGEST_NUMBER = 1200, NUMBER_STYLES = 13 };

/* Each writes at `to` and returns the end. A number is valid, though a float may be out of range. */
char *write_number(char *to, reading r, unsigned style);
char *write_near_limit(char *to, type_id type); /* this one may overflow */
char *write_gap(char *to, reading r, unsigned style);

/* Replaces a byte by one that has some meaning, or is next to one that has. */
void damage(char *text, size_t size);

/* Text number `index` among those of `size` characters from `alphabet`. Returns false past the last. */
bool write_nth_text(char *to, size_t size, const char *alphabet, size_t index);

#endif
