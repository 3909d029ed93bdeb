#include "measure/trial.h"

#include "base/signals.h"
#include "stats/summary.h"

#include <math.h>

/* The sides take turns at uninterrupted stretches. The first is the opening. */
enum { STRETCHES = 4 };

typedef struct {
    GArray *times, *turns; /* double, for each batch: ns a turn, and the turns run before it */
    guint starts[STRETCHES + 1];
    protocol_request request;
    double turns_run, least_turn_ns;
} Log;

double batch_ns_per_turn(const protocol_batch *batch, Clock clock) {
    double ns = clock == TIME_BY_WALL ? batch->wall_ns : clock == TIME_BY_CPU ? batch->cpu_ns : batch->caller_ns;
    return ns / (double)batch->turns;
}

static void log_batch(Log *log, const protocol_batch *batch) {
    bool by_wall = batch->blocked || batch->threaded;
    Clock clock = batch->caller_ns >= 0 ? TIME_BY_CALLER : by_wall ? TIME_BY_WALL : TIME_BY_CPU;
    g_array_append_vals(log->times, &(double){batch_ns_per_turn(batch, clock)}, 1);
    g_array_append_val(log->turns, log->turns_run);
    log->turns_run += (double)batch->turns;
    log->least_turn_ns = fmin(log->least_turn_ns, batch->elapsed_ns / (double)batch->turns);
}

/* The batch may grow all the way through, so that a cold start or an interrupt does not leave it short. */
static bool run_stretch(Crew *crew, size_t side, double stretch_ns, Log *log, Habits *habits, GError **error) {
    for (double spent = 0; spent < stretch_ns;) {
        protocol_batch batch;
        if (!crew_run(crew, side, log->request, &batch, error)) return false;
        habits_note(habits, &batch);
        log_batch(log, &batch);
        log->request = (protocol_request){.turns = batch.turns, .least_ns = BATCH_NS};
        spent += fmax(batch.elapsed_ns, BATCH_NS);
    }
    return true;
}

/* The turns from batch `start` until three batches in a row are, by their median, near the last third before `end`. */
static double turns_to_settle(const Log *log, guint start, guint end, double tolerance) {
    const double *times = &g_array_index(log->times, double, 0), *turns = &g_array_index(log->turns, double, 0);
    guint tail = (end - start + 2) / 3, at = start;
    double settled = (1 + tolerance) * stats_median(times + end - tail, tail);
    while (at + 3 <= end - tail && stats_median(times + at, 3) > settled) at++;
    at += at + 1 < end && times[at] > settled;
    return turns[at] - turns[start];
}

static SideTrial read_log(const Log *log) {
    SideTrial side = {.turn_ns = log->least_turn_ns, .unevenness = 1};
    if (log->starts[STRETCHES] == 0) return side;
    double settling[STRETCHES - 1];
    for (size_t i = 1; i < STRETCHES; i++)
        settling[i - 1] = turns_to_settle(log, log->starts[i], log->starts[i + 1], 0.02);
    side.settle_turns = stats_median(settling, STRETCHES - 1);
    side.opening_turns = turns_to_settle(log, 0, log->starts[1], 0.05);
    const double *after_opening = &g_array_index(log->times, double, log->starts[1]);
    guint count = log->times->len - log->starts[1];
    side.unevenness = stats_mean(after_opening, count) / stats_median(after_opening, count);
    return side;
}

static bool run_stretches(Crew *crew, Trial *trial, Log *logs, GError **error) {
    size_t first = g_random_int() % trial->side_count;
    for (size_t stretch = 0; stretch < STRETCHES; stretch++) {
        for (size_t i = 0; i < trial->side_count; i++) {
            size_t side = (first + i) % trial->side_count;
            if (!run_stretch(crew, side, trial->watched_ns / STRETCHES, &logs[side], &trial->habits, error))
                return false;
            logs[side].starts[stretch + 1] = logs[side].times->len;
        }
        /* The first turn may be slow for reasons of its own, so a turn is called long only after a second. */
        bool long_turns = fmax(logs[0].least_turn_ns, logs[trial->side_count - 1].least_turn_ns) > LONG_TURN_NS;
        if (long_turns && stretch > 0) break;
    }
    return true;
}

static bool run_once(const Plan *plan, const char *name, Trial *trial, GError **error) {
    gint64 began = signals_time_running();
    g_autoptr(Crew) crew = crew_start(plan, name, trial->habits, error);
    if (!crew) return false;
    trial->start_ns = 1e3 * (double)(signals_time_running() - began) / (double)plan->side_count;

    Log logs[MOST_SIDES];
    for (size_t side = 0; side < MOST_SIDES; side++)
        logs[side] = (Log){.times = g_array_new(FALSE, FALSE, sizeof(double)),
                           .turns = g_array_new(FALSE, FALSE, sizeof(double)),
                           .request = {.turns = 1},
                           .least_turn_ns = INFINITY};
    bool ran = run_stretches(crew, trial, logs, error);
    for (size_t side = 0; side < MOST_SIDES; side++) {
        if (ran) trial->sides[side] = read_log(&logs[side]);
        g_array_unref(logs[side].times);
        g_array_unref(logs[side].turns);
    }
    return ran && crew_finish(crew, error);
}

bool trial_run(const Plan *plan, const char *name, Habits habits, Trial *trial, GError **error) {
    /* Six restarts of this length on both sides fit the time allowed. */
    double watched_ns = CLAMP(1e9 * plan->seconds / 22, 20e6, 10e9);
    *trial = (Trial){.side_count = plan->side_count, .habits = habits, .watched_ns = watched_ns};
    if (!run_once(plan, name, trial, error)) return false;
    /* Threads that started late were held to one core. */
    return trial->habits.uses_threads == habits.uses_threads || run_once(plan, name, trial, error);
}
