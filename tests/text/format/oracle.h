/* The text that a value should have, from the C library and plain string handling. It shares nothing with liblane. */
#ifndef TESTS_TEXT_FORMAT_ORACLE_H
#define TESTS_TEXT_FORMAT_ORACLE_H

#include "testing.h"

#include <lane/format.h>

/* One of the ten types. A value travels as its bits. */
typedef struct {
    const char *name;
    size_t width, longest;
    lane_text (*one)(char *dst, size_t capacity, u64 bits, const lane_format_options *options);
    lane_batch (*many)(char *dst, size_t capacity, const void *x, size_t n, char separator,
                       const lane_format_options *options);
} number_type;

enum { I8, I16, I32, I64, U8, U16, U32, U64, F32, F64, TYPE_COUNT };
extern const number_type types[TYPE_COUNT];

static inline bool is_float(const number_type *type) { return type->name[0] == 'f'; }

/* For a precision or minimum of up to MOST_PRECISION digits. */
enum { MOST_PRECISION = 1200, MOST_TEXT = 2048 };

/* Writes a terminated text and returns its size. `options` may be null. */
size_t expected_text(char *text, const number_type *type, u64 bits, const lane_format_options *options);

u64 bits_of_double(const number_type *type, double value);
u64 bits_of_text(const number_type *type, const char *text);

#endif
