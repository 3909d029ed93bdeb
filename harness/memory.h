/* This machine's caches and copy speed. */
#ifndef LANELAB_MEMORY_H
#define LANELAB_MEMORY_H

#include <stdbool.h>

void harness_evict_caches(void);

/* Bytes read plus written in a second by a memcpy that moves `bytes` in all, and so meets the same cache level. */
double harness_copy_bandwidth(double bytes, bool cold);

#endif
