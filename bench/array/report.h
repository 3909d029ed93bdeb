/* Prints liblane's time beside its fastest peer's: a summary by family, and then every row, worst ratio first. */
#ifndef BENCH_ARRAY_REPORT_H
#define BENCH_ARRAY_REPORT_H

#include "routines.h"

#include <lane/isa.h>

/* A time is NaN where nothing ran. */
typedef struct {
    const routine *routine;
    lane_isa isa;
    size_t n, offset;
    double ns, limit_ns, loop_ns, mkl_ns, peer_ns;
    const char *peer; /* the fastest open one, which may be a loop */
} row;

void report(row *rows, size_t count, const size_t *sizes, size_t size_count);

#endif
