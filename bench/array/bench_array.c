/* Every array routine on the lanelab harness, for `lanelab ab` between commits. */
#include "workload.h"

#include <lane/lane.h>
#include <lanelab/bench.h>

enum { SCALAR = 7 };

/* The handle comes by value, so that the timed loop's copy can stay in registers. */
static bool set_up(lane_bench b, arguments *with) {
    const routine *r = lane_bench_context(&b);
    i64 n = lane_bench_int(&b, "n"), offset = lane_bench_int(&b, "offset");
    if (n < 0 || offset < 0 || !make_workload(with, r, n, offset, SCALAR)) {
        lane_bench_fail(&b, "n and offset must be 0 or more, and the arrays must fit in memory");
        return false;
    }
    lane_bench_items(&b, n);
    lane_bench_bytes(&b, workload_traffic(r, n));
    return true;
}

static void report_output(lane_bench b, const arguments *with) {
    const routine *r = lane_bench_context(&b);
    if (is_array(r, SLOT_dst)) lane_bench_output(&b, with->slots[SLOT_dst], operand_bytes(r, SLOT_dst, with->n));
    if (r->result.size) lane_bench_output(&b, &(u64){r->call(r->entry, with, 1)}, sizeof(u64));
}

/* A function for each routine, so that the timed call is a direct one, as a user's is. */
#define ROUTINE(T, K, name, returns, operands, oracle)                                                                 \
    LANE_BENCH_FUNCTION(time_##name##_##T, b) {                                                                        \
        arguments with;                                                                                                \
        if (!set_up(*b, &with)) return;                                                                                \
        UNPACK(operands, T, &with);                                                                                    \
        while (lane_bench_next(b)) lane_##name##_##T ARGUMENTS(operands, T, n);                                        \
        report_output(*b, &with);                                                                                      \
    }
#include "array/operations.def"
#undef ROUTINE

#define ROUTINE(T, K, name, returns, operands, oracle) time_##name##_##T,
static lane_bench_function *const timers[] = {
#include "array/operations.def"
};

LANE_BENCH_SETUP(array) {
    for (size_t i = 0; i < routine_count; i++) {
        lane_bench_axis *const axes[] = {LANE_INTS("n", 128, 3079), LANE_INTS("offset", 0), NULL};
        lane_bench_register(routines[i].name, timers[i], &routines[i], axes);
    }
}
