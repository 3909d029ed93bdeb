#include "measure/restart.h"

#include "stats/summary.h"

#include <math.h>

/* The first turns pay for page faults and fill the caches. */
static bool open_side(Crew *crew, size_t side, Turns turns, GError **error) {
    protocol_batch unused;
    return crew_run(crew, side, (protocol_request){.warm_turns = turns.opening, .turns = turns.batch}, &unused, error);
}

static bool visit_side(Crew *crew, size_t side, const Pace *pace, double warm_factor, protocol_batch *batches,
                       GError **error) {
    Turns turns = pace->turns[side];
    protocol_request request = {.warm_turns = (uint64_t)((double)turns.warm * warm_factor), .turns = turns.batch};
    for (guint i = 0; i < pace->batches; i++, request.warm_turns = 0)
        if (!crew_run(crew, side, request, &batches[i], error)) return false;
    return true;
}

static bool visit_all(const Plan *plan, const char *name, const Pace *pace, protocol_batch *const *batches,
                      GError **error) {
    g_autoptr(Crew) crew = crew_start(plan, name, pace->habits, error);
    if (!crew) return false;
    for (guint round = 0; round <= pace->visits; round++) {
        size_t first = g_random_int() % plan->side_count;
        double warm_factor = g_random_double_range(1, 2 * MEAN_WARM_FACTOR - 1);
        for (size_t i = 0; i < plan->side_count; i++) {
            size_t side = (first + i) % plan->side_count;
            bool ran = round == 0 ? open_side(crew, side, pace->turns[side], error)
                                  : visit_side(crew, side, pace, warm_factor,
                                               batches[side] + (round - 1) * pace->batches, error);
            if (!ran) return false;
        }
    }
    return crew_finish(crew, error);
}

static Timing summarise(const Pace *pace, size_t side_count, protocol_batch *const *batches, Clock clock) {
    Timing timing = {0};
    g_autofree double *log_ratios = g_new0(double, pace->visits);
    for (size_t side = 0; side < side_count; side++) {
        size_t per_visit = pace->batches, count = pace->visits * per_visit;
        g_autofree double *times = g_new(double, count);
        for (size_t i = 0; i < count; i++) times[i] = batch_ns_per_turn(&batches[side][i], clock);
        timing.typical[side] = stats_median(times, count);
        timing.mean[side] = stats_mean(times, count);
        for (size_t visit = 0; visit < pace->visits; visit++)
            log_ratios[visit] += (side ? 1 : -1) * log(stats_median(times + visit * per_visit, per_visit));
    }
    timing.typical_log_ratio = stats_median(log_ratios, pace->visits);
    return timing;
}

static bool threads_took_turns(const protocol_batch *batches, size_t count) {
    size_t serial = 0;
    for (size_t i = 0; i < count; i++)
        serial += batches[i].threaded == THREADS_WORKING && batches[i].cpu_ns < 1.2 * batches[i].wall_ns;
    return 2 * serial > count;
}

bool restart_run(const Plan *plan, const char *name, const Pace *pace, Restart *restart, GError **error) {
    size_t per_side = (size_t)pace->visits * pace->batches, count = plan->side_count * per_side;
    g_autofree protocol_batch *all = g_new0(protocol_batch, count);
    protocol_batch *batches[MOST_SIDES] = {all, all + per_side};
    if (!visit_all(plan, name, pace, batches, error)) return false;

    *restart = (Restart){.callers_clock = true};
    for (size_t i = 0; i < count; i++) {
        habits_note(&restart->habits, &all[i]);
        restart->callers_clock &= all[i].caller_ns > 0;
    }
    for (size_t side = 0; side < plan->side_count; side++)
        restart->threads_took_turns[side] = threads_took_turns(batches[side], per_side);
    for (Clock clock = 0; clock < CLOCK_COUNT; clock++)
        if (clock != TIME_BY_CALLER || restart->callers_clock)
            restart->by_clock[clock] = summarise(pace, plan->side_count, batches, clock);
    return true;
}
