/* The manual's grammar in plain code that shares nothing with the library. The C library rounds its floats. */
#ifndef TESTS_TEXT_PARSE_MODEL_H
#define TESTS_TEXT_PARSE_MODEL_H

#include "types.h"

/* Leaves *bits alone where the library leaves *dst alone. */
lane_text model_number(reading r, u64 *bits, const char *text, size_t size);

lane_batch model_column(reading r, u64 *values, size_t capacity, const char *text, size_t size);

#endif
