/* The data that scan and select are timed on: random, in arrays from malloc, as a caller's would be. */
#ifndef BENCH_SCAN_WORKLOAD_H
#define BENCH_SCAN_WORKLOAD_H

#include "routines.h"

/* Arguments with which `percent` of the items are selected, or start a run. The pool is null. The arrays last until
 * the next call. */
call workload(const routine *r, size_t n, int percent);

size_t bytes_read(const routine *r, size_t n);
size_t bytes_written(const routine *r, size_t n, size_t kept);

#endif
