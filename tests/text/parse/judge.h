/* Holds the library against the model, with the text and the destination beside pages that fault. */
#ifndef TESTS_TEXT_PARSE_JUDGE_H
#define TESTS_TEXT_PARSE_JUDGE_H

#include "types.h"

void judge_number(reading r, const char *text, size_t size);
void judge_column(reading r, size_t capacity, const char *text, size_t size);

/* Feeds the text in pieces of up to `most_bytes`, with room for up to `most_values` a call. */
void judge_pieces(reading r, size_t most_bytes, size_t most_values, const char *text, size_t size);

/* A valid reading for any number. Most have no options. */
reading reading_from(u64 choice);

#endif
