/* Reading many numbers. column.c holds the grammar; a kernel reads the stretches where nothing is amiss. */
#ifndef LANE_TEXT_PARSE_COLUMN_H
#define LANE_TEXT_PARSE_COLUMN_H

#include "text/parse/syntax.h"

typedef struct {
    syntax how;
    char separator;
    lane_status notice; /* whether a float has overflowed or underflowed */
    bool is_wary;       /* a block ends at a field with a letter, which is likely to stop the call */
} column;

INLINE bool is_line_end(char c) { return c == '\n' || c == '\r'; }

typedef enum { WHOLE_INPUT, CHUNK } extent;

HIDDEN lane_batch lane_read_column(column *c, void *dst, size_t capacity, const char *text, size_t size, extent given);

/* Takes the status of a number that fills its field. Returns LANE_OK if it is a value, or else why the column stops. */
INLINE lane_status accept(column *c, lane_status status) {
    if (status == LANE_OK || status == LANE_BAD_NUMBER) return status;
    if (!c->how.type.is_float || c->how.options.stop_out_of_range) return status;
    if (c->notice != LANE_OVERFLOW) c->notice = status;
    return LANE_OK;
}

#endif
