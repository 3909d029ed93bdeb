/* What the processor and the operating system offer. */
#ifndef LANE_DISPATCH_CPU_H
#define LANE_DISPATCH_CPU_H

#include <stddef.h>

/* A mask of 1u << lane_isa. */
unsigned lane_cpu_isas(void);

/* The size of the last cache that one core can fill, or 0 if unknown. */
size_t lane_cpu_cache_bytes(void);

#endif
