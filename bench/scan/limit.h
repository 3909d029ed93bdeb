/* The copy limit: reading and writing as many bytes as a routine does, and doing nothing else. */
#ifndef BENCH_SCAN_LIMIT_H
#define BENCH_SCAN_LIMIT_H

#include "routines.h"

/* On c's arrays and all of its pool's threads. Whether it pays to stream depends on the size, so time both. */
void move_bytes(const routine *r, const call *c, size_t kept, bool streams);

#endif
