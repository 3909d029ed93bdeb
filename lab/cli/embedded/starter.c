/* A first benchmark. Include your project's header, and put a call to your code in place of sum(). */
#include <lanelab/bench.h>
#include <stdlib.h>

static uint64_t sum(const uint32_t *values, size_t count) {
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) total += values[i];
    return total;
}

LANE_BENCH(sum, b, LANE_INTS("n", 1000, 100000)) {
    size_t n = (size_t)lane_bench_int(b, "n");
    uint32_t *values = (uint32_t *)malloc(n * sizeof *values);
    for (size_t i = 0; i < n; i++) values[i] = (uint32_t)i * 2654435761u;

    uint64_t total = 0;
    while (lane_bench_next(b)) { /* only this loop is timed */
        total = sum(values, n);
        lane_keep(total);
    }
    lane_bench_items(b, n);
    lane_bench_output(b, &total, sizeof total); /* `lanelab ab` checks that both sides agree on it */
    free(values);
}
