/* The records of one batch, kept until it is over. Signal handlers on any thread may add to them. */
#ifndef LANELAB_TRACE_H
#define LANELAB_TRACE_H

#include "protocol.h"

#include <stddef.h>

typedef struct {
    const uint64_t *words;
    size_t count;
} harness_trace;

void harness_trace_init(void);

/* Room for a record's words, or NULL when the trace is full. */
uint64_t *harness_trace_add(protocol_record_kind kind, size_t words);

/* Adds where the program and its libraries lie, and empties the trace. Nothing may be adding to it. */
harness_trace harness_trace_take(void);

#endif
