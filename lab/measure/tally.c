#include "measure/tally.h"

#include "base/text.h"
#include "measure/launch.h"

#include <math.h>

typedef struct {
    double value, turns;
    size_t side;
    guint restart; /* from 1; 0 before the first */
} Reading;

typedef struct {
    const char *metric, *unit; /* interned */
    Direction direction;
    GArray *readings;
} Tally;

typedef enum { GROWTH_UNKNOWN, GROWTH_NONE, GROWTH_WITH_TURNS, GROWTH_OTHER } Growth;

static void tally_free(gpointer tally) {
    g_array_unref(((Tally *)tally)->readings);
    g_free(tally);
}

static gboolean counts(gconstpointer tally, gconstpointer metric) { return ((const Tally *)tally)->metric == metric; }

void tally_note(Subject *subject, size_t side, const Result *counter, double turns) {
    const char *metric = result_intern(counter->metric);
    if (!subject->tallies) subject->tallies = g_ptr_array_new_with_free_func(tally_free);
    guint at = subject->tallies->len;
    if (!g_ptr_array_find_with_equal_func(subject->tallies, metric, counts, &at)) {
        Tally tally = {metric, result_intern(counter->unit), counter->direction,
                       g_array_new(FALSE, FALSE, sizeof(Reading))};
        g_ptr_array_add(subject->tallies, g_memdup2(&tally, sizeof tally));
    }
    Reading reading = {result_value(counter), turns, side, subject->prepared ? subject->restarts->len + 1 : 0};
    if (reading.value >= 0 && isfinite(reading.value))
        g_array_append_val(((Tally *)subject->tallies->pdata[at])->readings, reading);
}

typedef double Figure(const Reading *reading);

static double value_of(const Reading *reading) { return reading->value; }
static double turns_of(const Reading *reading) { return reading->turns; }
static double value_per_turn(const Reading *reading) { return reading->value / reading->turns; }

/* The logarithm of the largest over the smallest, on one side or with MOST_SIDES on all. */
static double spread_of(const Tally *tally, size_t side, Figure *figure) {
    double least = INFINITY, most = 0;
    for (guint i = 0; i < tally->readings->len; i++) {
        const Reading *reading = &g_array_index(tally->readings, Reading, i);
        if (side != MOST_SIDES && reading->side != side) continue;
        least = fmin(least, figure(reading));
        most = fmax(most, figure(reading));
    }
    return most <= least ? 0 : log(most / least);
}

static bool is_always_zero(const Tally *tally, size_t side) {
    for (guint i = 0; i < tally->readings->len; i++) {
        const Reading *reading = &g_array_index(tally->readings, Reading, i);
        if (reading->side == side && reading->value != 0) return false;
    }
    return true;
}

/* The first launches try repetitions of very different lengths, which shows what a counter does with them. */
static Growth growth_on(const Tally *tally, size_t side) {
    static const double loosest_proportion = 0.25;
    double of_turns = spread_of(tally, side, turns_of), of_values = spread_of(tally, side, value_of);
    if (of_turns == 0 || is_always_zero(tally, side)) return GROWTH_UNKNOWN;
    if (of_values < of_turns / 2) return GROWTH_NONE;
    return spread_of(tally, side, value_per_turn) < fmin(of_turns / 4, loosest_proportion) ? GROWTH_WITH_TURNS
                                                                                           : GROWTH_OTHER;
}

static Growth growth_of(const Tally *tally, size_t side_count) {
    Growth a = growth_on(tally, 0), b = growth_on(tally, side_count - 1);
    if (a != GROWTH_UNKNOWN && b != GROWTH_UNKNOWN) return a == b ? a : GROWTH_OTHER;
    if (a != b) return MAX(a, b);
    /* The turns never varied, or the program reports only aggregates and so does not tell them. */
    bool is_told = g_array_index(tally->readings, Reading, 0).turns > 0;
    bool is_level = is_told ? spread_of(tally, MOST_SIDES, turns_of) == 0 || spread_of(tally, MOST_SIDES, value_of) == 0
                            : spread_of(tally, 0, value_of) == 0 && spread_of(tally, 1, value_of) == 0;
    return is_level ? GROWTH_NONE : GROWTH_OTHER;
}

static Subject *subject_of(const Tally *tally, const Subject *timed, size_t side_count, Figure *figure) {
    static const double rounding = 1e-12;
    Subject *subject = subject_new(timed->name);
    subject->metric = tally->metric;
    subject->unit = tally->unit;
    subject->direction = tally->direction;
    subject->family = timed->family;
    subject->axes = timed->axes ? g_array_ref(timed->axes) : NULL;
    subject->error_share = timed->error_share / timed->tallies->len;
    subject->is_exact = tally->direction != BETTER_HIGHER && spread_of(tally, 0, figure) < rounding &&
                        spread_of(tally, 1, figure) < rounding;
    g_autofree Restart *restarts = g_new0(Restart, timed->restarts->len);
    g_autofree guint *heard = g_new0(guint, timed->restarts->len);
    for (guint i = 0; i < tally->readings->len; i++) {
        const Reading *reading = &g_array_index(tally->readings, Reading, i);
        if (reading->restart == 0 || reading->restart > timed->restarts->len) continue;
        Restart *restart = &restarts[reading->restart - 1];
        restart->callers_clock = true;
        restart_note(restart, reading->side, TIME_BY_CALLER, figure(reading), figure(reading));
        restart_note(restart, reading->side, TIME_BY_CPU, NAN, NAN);
        heard[reading->restart - 1] |= 1U << reading->side;
    }
    for (guint i = 0; i < timed->restarts->len; i++)
        if (heard[i] == (1U << side_count) - 1) g_array_append_val(subject->restarts, restarts[i]);
    return subject;
}

GPtrArray *tally_subjects(const Subject *subject, const Plan *plan, Notes *notes) {
    GPtrArray *subjects = g_ptr_array_new_with_free_func(subject_free);
    for (guint i = 0; subject->tallies && i < subject->tallies->len; i++) {
        const Tally *tally = subject->tallies->pdata[i];
        if (tally->readings->len == 0) continue;
        Growth growth = growth_of(tally, plan->side_count);
        Subject *counter =
            subject_of(tally, subject, plan->side_count, growth == GROWTH_WITH_TURNS ? value_per_turn : value_of);
        bool is_whole = counter->restarts->len == subject->restarts->len;
        if (is_whole && growth == GROWTH_OTHER)
            texts_add_once(notes->warnings, "the counter %s is left out where it varies with the number of iterations",
                           tally->metric);
        if (is_whole && growth != GROWTH_OTHER)
            g_ptr_array_add(subjects, counter);
        else
            subject_free(counter);
    }
    return subjects;
}
