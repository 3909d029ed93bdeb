/* Every scan and select routine on the harness. threads=0 is all that the process may use. */
#include "scan/pool.h"
#include "workload.h"

#include <lanelab/bench.h>

static void time_routine(lane_bench *b, const routine *r, int percent, int threads, bool never_packs) {
    call c = workload(r, (size_t)lane_bench_int(b, "n"), percent);
    c.pool = lane_pool_create(threads);
    if (!c.pool) {
        lane_bench_fail(b, "could not create a pool of that many threads");
        return;
    }
    c.pool->never_packs = never_packs;

    size_t kept = r->run(&c);
    lane_bench_items(b, c.n);
    lane_bench_bytes(b, bytes_read(r, c.n) + bytes_written(r, c.n, kept));
    while (lane_bench_next(b)) {
        kept = r->run(&c);
        lane_keep(kept);
    }
    lane_bench_output(b, c.dst, kept * dst_width(r));
    lane_pool_destroy(c.pool);
}

LANE_BENCH_FUNCTION(any_routine, b) {
    const routine *r = lane_bench_context(b);
    time_routine(b, r, r->is_scan ? 100 : (int)lane_bench_int(b, "percent"), (int)lane_bench_int(b, "threads"), false);
}

LANE_BENCH_SETUP(routines) {
    for (const routine *r = routines; r < routines + routine_count; r++) {
        lane_bench_axis *const axes[] = {LANE_POWERS("n", 10, 16, 24), LANE_INTS("threads", 1, 0),
                                         r->is_scan ? NULL : LANE_INTS("percent", 1, 54), NULL};
        lane_bench_register(r->name, any_routine, r, axes);
    }
}

LANE_BENCH(tile_state, b, LANE_POWERS("n", 20, 24), LANE_INTS("percent", 1, 54), LANE_INTS("packed", 1, 0)) {
    time_routine(b, routine_named("select_if_i32"), (int)lane_bench_int(b, "percent"), 0, !lane_bench_int(b, "packed"));
}
