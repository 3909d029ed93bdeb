/* The parsing functions of every type, behind one signature. */
#ifndef TESTS_TEXT_PARSE_TYPES_H
#define TESTS_TEXT_PARSE_TYPES_H

#include "testing.h"

#include <lane/parse.h>

typedef enum { I8, I16, I32, I64, U8, U16, U32, U64, F32, F64, TYPE_COUNT } type_id;

/* What a text is read as. With options of all zeros, the calls below use the functions that take none. */
typedef struct {
    type_id type;
    char separator;
    lane_parse_options options;
} reading;

static inline bool is_float(type_id type) { return type >= F32; }
static inline bool is_signed(type_id type) { return type <= I64; }
static inline size_t width_of(type_id type) { return (size_t)1 << (is_float(type) ? type - F32 + 2 : type % 4); }
const char *name_of(type_id type);

lane_text parse_one(reading r, void *dst, const char *text, size_t size);
lane_batch parse_many(reading r, void *dst, size_t capacity, const char *text, size_t size);
lane_batch parse_chunk(reading r, void *dst, size_t capacity, const char *text, size_t size);

/* Element i, widened with zeros. */
u64 bits_at(const void *values, size_t i, type_id type);

#endif
