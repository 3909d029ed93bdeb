/* What `lanelab doctor` times. */
#include <lanelab/bench.h>
#include <stdlib.h>
#include <string.h>

LANE_BENCH(arithmetic, b) {
    uint64_t x = 1;
    while (lane_bench_next(b)) {
        for (int i = 0; i < 100; i++) x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9u + 1;
        lane_keep(x);
    }
}

LANE_BENCH(copy, b, LANE_INTS("KiB", 8, 2048, 65536)) {
    size_t size = (size_t)lane_bench_int(b, "KiB") << 10;
    char *memory = aligned_alloc(4096, 2 * size);
    if (!memory) {
        lane_bench_skip(b, "not enough memory");
        return;
    }
    memset(memory, 1, 2 * size);
    while (lane_bench_next(b)) {
        memcpy(memory + size, memory, size);
        lane_keep(memory);
    }
    lane_bench_bytes(b, 2 * size);
    lane_bench_copy_bandwidth(b, 1); /* this is the copy; it need not be held against another */
    free(memory);
}
