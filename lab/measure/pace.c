#include "measure/pace.h"

#include "stats/summary.h"

#include <math.h>

/* Times in ns. A virtual machine is interrupted about once a millisecond: that spoils half of all 1 ms batches,
 * but so few of 0.1 ms that their median is ten times as steady. */
static const double batch_ns = 0.1e6;
static const double stretch_ns = 10e6;     /* one side's uninterrupted run in the trial */
static const double long_batch_ns = 2e6;   /* too long for a stretch to show how it settles */
static const double long_turn_ns = 20e6;   /* long enough to warm its own data */
static const double least_span_ns = 1.6e6; /* timed on each side in one restart */

enum { STRETCHES = 3, FEWEST_VISITS = 3, MOST_VISITS = 500 };

/* What the trial saw of one side. */
typedef struct {
    uint64_t turns;
    double batch_ns;   /* pauses included */
    double settle_ns;  /* after the other side has run */
    double unevenness; /* mean over median */
} Trial;

double batch_ns_per_turn(const protocol_batch *batch, Clock clock) {
    double ns = clock == TIME_BY_WALL ? batch->wall_ns : clock == TIME_BY_CPU ? batch->cpu_ns : batch->caller_ns;
    return ns / (double)batch->turns;
}

/* The turn count may grow all through the stretch, so that a slow start or an interrupt does not leave it low. */
static bool calibrate(Crew *crew, size_t side, Trial *trial, Habits *habits, GError **error) {
    protocol_batch batch;
    if (!crew_run(crew, side, (protocol_request){.turns = 1}, &batch, error)) return false;
    *trial = (Trial){.batch_ns = INFINITY, .unevenness = 1};
    double spent = 0;
    while (spent < stretch_ns) {
        if (!crew_run(crew, side, (protocol_request){.turns = batch.turns, .least_ns = batch_ns}, &batch, error))
            return false;
        habits_note(habits, &batch);
        trial->batch_ns = batch.turns == trial->turns ? fmin(trial->batch_ns, batch.elapsed_ns) : batch.elapsed_ns;
        trial->turns = batch.turns;
        spent += batch.elapsed_ns;
    }
    return true;
}

/* How many batches pass before three in a row are, by their median, within 2% of the stretch's last third. */
static size_t batches_to_settle(const double *times, size_t count) {
    size_t tail = (count + 2) / 3, unsettled = 0;
    double settled = 1.02 * stats_median(times + count - tail, tail);
    while (unsettled + 3 <= count - tail && stats_median(times + unsettled, 3) > settled) unsettled++;
    return unsettled + (times[unsettled] > settled);
}

static bool run_stretch(Crew *crew, size_t side, uint64_t turns, GArray *times, Habits *habits, GError **error) {
    for (double spent = 0; spent < stretch_ns;) {
        protocol_batch batch;
        if (!crew_run(crew, side, (protocol_request){.turns = turns}, &batch, error)) return false;
        habits_note(habits, &batch);
        Clock clock = batch.caller_ns >= 0              ? TIME_BY_CALLER
                      : batch.blocked || batch.threaded ? TIME_BY_WALL
                                                        : TIME_BY_CPU;
        g_array_append_vals(times, &(double){batch_ns_per_turn(&batch, clock)}, 1);
        spent += fmax(batch.elapsed_ns, batch_ns);
    }
    return true;
}

static bool watch_settling(Crew *crew, size_t side_count, Trial *trials, Habits *habits, GError **error) {
    g_autoptr(GArray) times_a = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) times_b = g_array_new(FALSE, FALSE, sizeof(double));
    GArray *times[MOST_SIDES] = {times_a, times_b};
    double unsettled[MOST_SIDES][STRETCHES];
    for (size_t stretch = 0; stretch < STRETCHES; stretch++) {
        for (size_t side = 0; side < side_count; side++) {
            guint start = times[side]->len;
            if (!run_stretch(crew, side, trials[side].turns, times[side], habits, error)) return false;
            unsettled[side][stretch] =
                (double)batches_to_settle(&g_array_index(times[side], double, start), times[side]->len - start);
        }
    }
    for (size_t side = 0; side < side_count; side++) {
        const double *all = &g_array_index(times[side], double, 0);
        trials[side].settle_ns = stats_median(unsettled[side], STRETCHES) * trials[side].batch_ns;
        trials[side].unevenness = stats_mean(all, times[side]->len) / stats_median(all, times[side]->len);
    }
    return true;
}

/* Sides of like speed run the same turns, which matters when a turn's work depends on the turns before it. */
static void match_turns(Trial *a, Trial *b) {
    Trial *fewer = a->turns < b->turns ? a : b, *more = fewer == a ? b : a;
    double factor = (double)more->turns / (double)fewer->turns;
    if (factor > 2) return;
    fewer->turns = more->turns;
    fewer->batch_ns *= factor;
}

static void choose_pace(Pace *pace, const Trial *trials, size_t side_count, double start_ns) {
    const Trial *a = &trials[0], *b = &trials[side_count - 1];
    double longest_ns = fmax(a->batch_ns, b->batch_ns), settle_ns = fmax(a->settle_ns, b->settle_ns);
    for (size_t side = 0; side < side_count; side++) {
        double one_batch_ns = a->turns == b->turns ? longest_ns : trials[side].batch_ns;
        double turn_ns = one_batch_ns / (double)trials[side].turns;
        double warm_ns = longest_ns > long_batch_ns ? long_batch_ns : fmax(1.5 * settle_ns, batch_ns / 4);
        pace->visit[side] = (Visit){.warm_turns = turn_ns > long_turn_ns ? 0 : (uint64_t)ceil(warm_ns / turn_ns),
                                    .turns = trials[side].turns,
                                    .batches = (guint)fmax(settle_ns / one_batch_ns, 1)};
    }
    /* A restart must last long enough to meet rare slow turns, and to be worth the set-up that it costs. */
    bool uneven = fmax(a->unevenness, b->unevenness) > UNEVEN || fabs(a->unevenness - b->unevenness) > 0.03;
    double span_ns = fmax(uneven ? (STRETCHES + 1) * stretch_ns : least_span_ns, start_ns / 4);
    double visits = span_ns / fmax(longest_ns, settle_ns);
    pace->visits = (guint)CLAMP(visits, longest_ns > long_turn_ns ? 1 : FEWEST_VISITS, MOST_VISITS);
}

static bool run_trial(const Plan *plan, const char *name, Pace *pace, GError **error) {
    gint64 began = g_get_monotonic_time();
    g_autoptr(Crew) crew = crew_start(plan, name, pace->habits, error);
    if (!crew) return false;
    double start_ns = 1e3 * (double)(g_get_monotonic_time() - began) / (double)plan->side_count;

    Trial trials[MOST_SIDES] = {0};
    for (size_t side = 0; side < plan->side_count; side++)
        if (!calibrate(crew, side, &trials[side], &pace->habits, error)) return false;
    match_turns(&trials[0], &trials[plan->side_count - 1]);
    bool short_batches = fmax(trials[0].batch_ns, trials[1].batch_ns) <= long_batch_ns;
    if (short_batches && !watch_settling(crew, plan->side_count, trials, &pace->habits, error)) return false;
    choose_pace(pace, trials, plan->side_count, start_ns);
    return crew_finish(crew, error);
}

bool pace_find(const Plan *plan, const char *name, Pace *pace, GError **error) {
    bool knew_of_threads = pace->habits.uses_threads;
    if (!run_trial(plan, name, pace, error)) return false;
    /* Threads that started late were held to one core. */
    return pace->habits.uses_threads == knew_of_threads || run_trial(plan, name, pace, error);
}
