#include "loop.h"

#include "memory.h"
#include "stopwatch.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum { PHASE_SETTING_UP, PHASE_WARMING, PHASE_TIMING, PHASE_ENDED } loop_phase;

struct lane_bench_run {
    const harness_case *item;
    harness_driver *driver;
    harness_outcome outcome;
    loop_phase phase;
    bool paused, cold;
    protocol_request request;
    uint64_t turns_owed; /* of this batch, not yet handed to the loop */
    harness_stopwatch watch;
    double caller_ns;
    uint64_t caller_reports;
};

static bool clocks_run(const lane_bench_run *run) { return run->phase == PHASE_TIMING && !run->paused; }

/* The probe lies inside the stopwatch, so that reading the clocks is not in a profile. */
static void start_clocks(lane_bench_run *run) {
    if (!clocks_run(run)) return;
    harness_stopwatch_start(&run->watch);
    if (run->driver->enter_probe) run->driver->enter_probe();
}

static void stop_clocks(lane_bench_run *run) {
    if (!clocks_run(run)) return;
    if (run->driver->leave_probe) run->driver->leave_probe();
    harness_stopwatch_stop(&run->watch);
}

void lane_bench_stop_(lane_bench_run *run, bool failed, const char *reason) {
    if (run->outcome.finished.ending == ENDING_MEASURED) {
        run->outcome.finished.ending = failed ? ENDING_FAILED : ENDING_SKIPPED;
        snprintf(run->outcome.reason, sizeof run->outcome.reason, "%s", reason ? reason : "no reason given");
    }
    run->phase = PHASE_ENDED;
}

static uint64_t fail(lane_bench_run *run, const char *reason) {
    lane_bench_stop_(run, true, reason);
    return 0;
}

static uint64_t hand_out_turns(lane_bench_run *run) {
    uint64_t turns = run->cold ? 1 : run->turns_owed;
    run->turns_owed -= turns;
    if (run->cold) harness_evict_caches();
    start_clocks(run);
    return turns;
}

static uint64_t begin_timing(lane_bench_run *run) {
    run->phase = PHASE_TIMING;
    run->turns_owed = run->request.turns;
    run->caller_ns = 0;
    run->caller_reports = 0;
    harness_stopwatch_open(&run->watch);
    return hand_out_turns(run);
}

static uint64_t ask_driver(lane_bench_run *run, const protocol_batch *done) {
    if (!run->driver->next(run->driver, done, &run->request)) {
        run->phase = PHASE_ENDED;
        return 0;
    }
    if (run->cold || run->request.warm_turns == 0) return begin_timing(run);
    run->phase = PHASE_WARMING;
    return run->request.warm_turns;
}

static uint64_t end_batch(lane_bench_run *run) {
    protocol_batch batch = {.turns = run->request.turns, .caller_ns = run->caller_reports ? run->caller_ns : -1};
    harness_stopwatch_close(&run->watch, &batch);
    if (run->caller_reports && run->caller_reports < batch.turns)
        return fail(run, "lane_bench_time was called in some turns and not in others");
    if (batch.elapsed_ns >= run->request.least_ns) return ask_driver(run, &batch);

    /* Aim a little past the mark, but trust a very short batch only so far. */
    double growth = fmin(1.2 * run->request.least_ns / fmax(batch.elapsed_ns, 1), 10);
    run->request.turns = (uint64_t)ceil((double)batch.turns * growth);
    return begin_timing(run);
}

uint64_t lane_bench_more_turns_(lane_bench_run *run) {
    stop_clocks(run);
    switch (run->phase) {
    case PHASE_SETTING_UP: return ask_driver(run, NULL);
    case PHASE_WARMING: return begin_timing(run);
    case PHASE_TIMING: return run->turns_owed ? hand_out_turns(run) : end_batch(run);
    case PHASE_ENDED: break;
    }
    return fail(run, "it has a second lane_bench_next loop; a benchmark has one");
}

void lane_bench_pause_(lane_bench_run *run) {
    stop_clocks(run);
    if (run->paused) fail(run, "lane_bench_pause was called again without lane_bench_resume");
    run->paused = true;
}

void lane_bench_resume_(lane_bench_run *run) {
    if (!run->paused) fail(run, "lane_bench_resume was called without lane_bench_pause");
    run->paused = false;
    start_clocks(run);
}

void lane_bench_time_(lane_bench_run *run, double nanoseconds) {
    if (!(nanoseconds > 0 && isfinite(nanoseconds))) fail(run, "lane_bench_time needs a finite time above zero");
    run->caller_ns += nanoseconds;
    run->caller_reports++;
}

void lane_bench_cold_(lane_bench_run *run) { run->cold = true; }

const void *lane_bench_context_(lane_bench_run *run) { return run->item->benchmark->context; }

void lane_bench_rate_(lane_bench_run *run, lane_rate_kind_ kind, double amount) {
    switch (kind) {
    case LANE_RATE_ITEMS_: run->outcome.finished.items = amount; break;
    case LANE_RATE_BYTES_: run->outcome.finished.bytes = amount; break;
    case LANE_RATE_COPY_: run->outcome.finished.copy_per_second = amount; break;
    }
}

void lane_bench_output_(lane_bench_run *run, lane_output_kind_ kind, const void *data, size_t size, double tolerance) {
    if (!(tolerance >= 0))
        fail(run, "an output's tolerance must be 0 or more");
    else if (run->driver->output)
        run->driver->output((protocol_output){kind, tolerance}, data, size);
}

/* A missing axis fails the benchmark, which meanwhile gets a value that its set-up is likely to survive. */
static harness_value axis_value(lane_bench_run *run, const char *name, const char *wanted, harness_axis_kind last) {
    static char no_text[] = "";
    const harness_benchmark *benchmark = run->item->benchmark;
    for (size_t a = 0; a < benchmark->axis_count; a++)
        if (strcmp(benchmark->axes[a]->name, name) == 0 && benchmark->axes[a]->kind <= last)
            return *harness_case_value(run->item, a);
    char reason[sizeof run->outcome.reason];
    snprintf(reason, sizeof reason, "it has no %s named \"%s\"", wanted, name);
    fail(run, reason);
    return (harness_value){no_text, 1, 1};
}

int64_t lane_bench_int_(lane_bench_run *run, const char *axis) {
    return axis_value(run, axis, "integer axis", AXIS_POWERS).integer;
}

double lane_bench_float_(lane_bench_run *run, const char *axis) {
    return axis_value(run, axis, "numeric axis", AXIS_FLOATS).real;
}

const char *lane_bench_string_(lane_bench_run *run, const char *axis) {
    return axis_value(run, axis, "axis", AXIS_STRINGS).label;
}

harness_outcome harness_run_case(const harness_case *item, harness_driver *driver) {
    lane_bench_run run = {.item = item, .driver = driver, .cold = driver->cold};
    harness_stopwatch_init(&run.watch);
    item->benchmark->function(&run);
    if (run.phase == PHASE_SETTING_UP) fail(&run, "it returned without calling lane_bench_next or lane_bench_skip");
    if (run.phase != PHASE_ENDED) fail(&run, "it left the timed loop before lane_bench_next was false");

    protocol_finished *finished = &run.outcome.finished;
    bool on_the_host = finished->ending == ENDING_MEASURED && run.caller_reports == 0;
    if (driver->measure_copy && on_the_host && finished->bytes > 0 && finished->copy_per_second == 0)
        finished->copy_per_second = harness_copy_bandwidth(finished->bytes, run.cold);
    return run.outcome;
}
