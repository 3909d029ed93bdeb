/* Holds liblane to the oracle, with every buffer against a page that faults. */
#ifndef TESTS_TEXT_FORMAT_CHECKS_H
#define TESTS_TEXT_FORMAT_CHECKS_H

#include "oracle.h"

/* Values, and the text that each should have. */
enum { MOST_VALUES = 4096 };
typedef struct {
    const number_type *type;
    const u64 *bits;
    size_t n;
    const lane_format_options *options;
    char separator;
    const char *text;
    const size_t *ends; /* of each value's separator */
} column;

/* The result lasts until the next call. */
column expect_column(const number_type *type, const u64 *bits, size_t n, char separator,
                     const lane_format_options *options);

/* These run on the instruction set in use. */
void check_one(const column *c, size_t i, size_t capacity);
void check_many(const column *c, size_t capacity);

/* Singly and in bulk, with room to spare and with none, on every instruction set. The oracle runs once for all. */
void check_values(const number_type *type, const u64 *bits, size_t n, const lane_format_options *options);

/* Reads a type, options, a capacity and values from any bytes, and checks them. */
int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

#endif
