#include "memory.h"

#include "support.h"
#include "system.h"

#include <lanelab/bench.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { KIB = 1024, MIB = KIB * KIB, CACHE_LINE = 64, PAGE = 4096 };

/* Three times the cache, because replacement policies shield old lines from a single sweep. */
static size_t beyond_the_caches(void) {
    const size_t largest = harness_largest_cache();
    return 3 * (largest ? largest : 32 * MIB);
}

void harness_evict_caches(void) {
    static unsigned char *ballast;
    static size_t size;
    if (!ballast) {
        size = beyond_the_caches();
        ballast = harness_allocate(size);
        memset(ballast, 1, size); /* untouched pages would all be the one zero page */
    }
    unsigned sum = 0;
    for (size_t i = 0; i < size; i += CACHE_LINE) sum += ballast[i];
    lane_keep(sum);
}

static double fastest_copy_ns(size_t size) {
    enum { TRIES = 7, LEAST_BYTES_A_TRY = 16 * MIB };
    size_t stride = (size + PAGE - 1) / PAGE * PAGE;
    unsigned char *memory = harness_allocate(2 * stride + PAGE);
    unsigned char *source = memory + -(uintptr_t)memory % PAGE, *destination = source + stride;
    memset(source, 1, size);
    size_t copies = 1 + LEAST_BYTES_A_TRY / (size + KIB);
    double fastest = INFINITY;
    for (int i = 0; i < TRIES; i++) {
        int64_t start = harness_now_ns();
        for (size_t copy = 0; copy < copies; copy++) {
            memcpy(destination, source, size);
            lane_keep(destination);
        }
        fastest = fmin(fastest, (double)(harness_now_ns() - start) / (double)copies);
    }
    free(memory);
    return fastest;
}

double harness_copy_bandwidth(double bytes, bool cold) {
    static size_t last_size;
    static double last_bandwidth;
    double most = 2.0 * (double)beyond_the_caches();
    size_t size = (size_t)ceil((cold ? most : fmin(bytes, most)) / 2);
    if (size != last_size) {
        last_size = size;
        last_bandwidth = 2e9 * (double)size / fastest_copy_ns(size);
    }
    return last_bandwidth;
}
