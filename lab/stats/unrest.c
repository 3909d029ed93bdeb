#include "stats/unrest.h"

#include "stats/summary.h"

#include <math.h>
#include <stdbool.h>

/* A spell that outlasts LONGEST_SPELL is the new normal. */
enum { LEVEL_RUNS = 9, JITTER_RUNS = 60, LEAST_JITTER_RUNS = 12, LEAST_MOVES = 3, LONGEST_SPELL = 64 };

/* A rise counts from `least_rise`, and no machine is taken to be steadier than `least_jitter`. */
static const double least_rise = 0.005, least_jitter = 0.0003, rise_in_jitters = 5, unsteady_in_jitters = 3;

/* A walk through the runs, forwards or backwards, that remembers the latest calm ones. */
typedef struct {
    const double *logs;
    guint count, width;
    bool backwards;
    double levels[UNREST_MOST_SERIES];
    guint calm[LEVEL_RUNS], calm_count;
    double moves[JITTER_RUNS], jitter; /* the sizes of moves between calm runs, and their median */
    guint move_count;
} Walk;

static guint run_at(const Walk *walk, guint turn) { return walk->backwards ? walk->count - 1 - turn : turn; }

static const double *row_at(const Walk *walk, guint turn) {
    return walk->logs + (size_t)run_at(walk, turn) * walk->width;
}

/* The median of the differences; NaN if too few series are in both rows. */
static double common_move(const double *from, const double *to, guint width) {
    double moves[UNREST_MOST_SERIES];
    guint count = 0;
    for (guint i = 0; i < width; i++)
        if (!isnan(moves[count] = to[i] - from[i])) count++;
    return count < UNREST_LEAST_SERIES ? NAN : stats_median(moves, count);
}

static double move_into(const Walk *walk, guint turn) {
    return common_move(row_at(walk, turn - 1), row_at(walk, turn), walk->width);
}

static double rise_at(const Walk *walk, guint turn) {
    return common_move(walk->levels, row_at(walk, turn), walk->width);
}

static void remember_calm(Walk *walk, guint turn) {
    bool follows = walk->calm_count && walk->calm[(walk->calm_count - 1) % LEVEL_RUNS] == turn - 1;
    double move = follows ? move_into(walk, turn) : NAN;
    if (!isnan(move)) walk->moves[walk->move_count++ % JITTER_RUNS] = fabs(move);
    walk->jitter = fmax(least_jitter, stats_median(walk->moves, MIN(walk->move_count, JITTER_RUNS)));
    walk->calm[walk->calm_count++ % LEVEL_RUNS] = turn;
    for (guint series = 0; series < walk->width; series++) {
        double values[LEVEL_RUNS];
        guint count = 0;
        for (guint i = 0; i < MIN(walk->calm_count, LEVEL_RUNS); i++)
            if (!isnan(values[count] = row_at(walk, walk->calm[i])[series])) count++;
        walk->levels[series] = count ? stats_select(values, count, count / 2) : NAN;
    }
}

static bool is_raised(const Walk *walk, guint turn) {
    return walk->move_count >= LEAST_JITTER_RUNS &&
           rise_at(walk, turn) > fmax(least_rise, rise_in_jitters * walk->jitter);
}

/* The share of the series that went the way of `move` into this run. */
static double unison(const Walk *walk, guint turn, double move) {
    const double *from = row_at(walk, turn - 1), *to = row_at(walk, turn);
    guint with = 0, measured = 0;
    for (guint i = 0; i < walk->width; i++) {
        with += (to[i] - from[i]) * move > 0;
        measured += !isnan(to[i] - from[i]);
    }
    return (double)with / measured;
}

/* It must move both ways, since a string of regressions is restless too. */
static bool is_unsteady(const Walk *walk, guint begin, guint end) {
    double sizes[LONGEST_SPELL], bar = unsteady_in_jitters * walk->jitter, travel = 0, travel_in_unison = 0;
    guint count = 0;
    bool rose = false, fell = false;
    for (guint turn = begin + 1; turn < end; turn++) {
        double move = move_into(walk, turn);
        if (isnan(move)) continue;
        sizes[count++] = fabs(move);
        rose |= move > bar;
        fell |= move < -bar;
        travel += fabs(move);
        travel_in_unison += fabs(move) * unison(walk, turn, move);
    }
    double least_unison = 0.5 + 0.75 / sqrt(walk->width); /* unrelated series give about 0.5 + 0.5 / sqrt(width) */
    return count >= LEAST_MOVES && rose && fell && stats_median(sizes, count) > bar &&
           travel_in_unison >= least_unison * travel;
}

static void walk_runs(Walk *walk, double *rises) {
    for (guint turn = 0; turn < walk->count;) {
        guint end = turn;
        while (end < walk->count && end - turn < LONGEST_SPELL && is_raised(walk, end)) end++;
        if (end - turn < LONGEST_SPELL && is_unsteady(walk, turn, end)) {
            for (; turn < end; turn++) rises[run_at(walk, turn)] = rise_at(walk, turn);
        } else {
            do remember_calm(walk, turn++);
            while (turn < end);
        }
    }
}

double *unrest_find(const double *logs, guint count, guint width) {
    double *rises = g_new0(double, count);
    /* Backwards too, for a history that begins in a spell. */
    walk_runs(&(Walk){.logs = logs, .count = count, .width = width, .backwards = true}, rises);
    walk_runs(&(Walk){.logs = logs, .count = count, .width = width}, rises);
    return rises;
}
