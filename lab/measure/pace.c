#include "measure/pace.h"

#include <math.h>

/* Times in ns. */
static const double self_warming_ns = 20e6; /* a turn this long warms its own data */
static const double least_span_ns = 1.6e6;  /* timed on each side in one restart */

/* Threads that are stopped for bookkeeping every turn do not spread over the cores as they would by themselves. */
static const double threads_batch_ns = 3e6;

/* The pace is the same in every restart, so no interval would show a bias from it. Both sides therefore run the same
 * turns, unless that would keep one for more than this many times as long as the other. */
static const double most_imbalance = 4;

enum { MOST_VISITS = 100 };

static uint64_t turns_in(double ns, double turn_ns) { return (uint64_t)ceil(ns / turn_ns); }

/* A restart must last long enough to meet rare slow turns, and to be worth the set-up that it costs. */
static double span_of_restart(const Trial *trial) {
    double a = trial->sides[0].unevenness, b = trial->sides[trial->side_count - 1].unevenness;
    bool uneven = fmax(a, b) > UNEVEN || fabs(a - b) > 0.03;
    return fmax(uneven ? trial->watched_ns : least_span_ns, trial->start_ns / 4);
}

Pace pace_choose(const Trial *trial) {
    const SideTrial *a = &trial->sides[0], *b = &trial->sides[trial->side_count - 1];
    double fastest_ns = fmin(a->turn_ns, b->turn_ns), slowest_ns = fmax(a->turn_ns, b->turn_ns);
    double opening_ns = fmax(a->opening_turns * a->turn_ns, b->opening_turns * b->turn_ns);
    double settle_ns = fmax(a->settle_turns * a->turn_ns, b->settle_turns * b->turn_ns);
    double batch_ns = trial->habits.uses_threads ? threads_batch_ns : BATCH_NS;
    double warm_ns = slowest_ns > LONG_TURN_NS ? LONG_TURN_NS : fmax(1.5 * settle_ns, batch_ns / 4);

    Pace pace = {.habits = trial->habits};
    double longest_batch_ns = 0;
    for (size_t side = 0; side < trial->side_count; side++) {
        double own_ns = trial->sides[side].turn_ns, turn_ns = fmax(fastest_ns, own_ns / most_imbalance);
        pace.turns[side] = (Turns){.opening = turns_in(1.5 * opening_ns, turn_ns),
                                   .warm = turn_ns > self_warming_ns ? 0 : turns_in(warm_ns, turn_ns),
                                   .batch = turns_in(batch_ns, turn_ns)};
        longest_batch_ns = fmax(longest_batch_ns, (double)pace.turns[side].batch * own_ns);
    }
    double span_ns = span_of_restart(trial);
    pace.batches = (guint)fmax(fmax(settle_ns / 3, span_ns / MOST_VISITS) / longest_batch_ns, 1);
    double fewest_visits = slowest_ns > self_warming_ns ? 1 : warm_ns > LONG_TURN_NS ? 2 : 3;
    double timed_ns = pace.batches * longest_batch_ns;
    double affordable_visits = fmax(span_ns, trial->watched_ns) / (timed_ns + MEAN_WARM_FACTOR * warm_ns);
    pace.visits = (guint)fmax(fmin(span_ns / timed_ns, affordable_visits), fewest_visits);
    return pace;
}
