/* The arrays that a routine is timed on. */
#ifndef BENCH_ARRAY_WORKLOAD_H
#define BENCH_ARRAY_WORKLOAD_H

#include "routines.h"

/* The table given to ternary_logic: a ? b : c. An enum gets its first value. */
enum { WORKLOAD_OPTION = 202 };

/* Fixed random inputs, none of which faults, valid until the next call. With an `offset` of 0 every array starts on a
 * cache line; otherwise dst is that many elements past one, x twice as many, and so on. Returns false if memory ran
 * out. */
bool make_workload(arguments *with, const routine *r, size_t n, size_t offset, double scalar);

/* Bytes read and written by one call. */
size_t workload_traffic(const routine *r, size_t n);

#endif
