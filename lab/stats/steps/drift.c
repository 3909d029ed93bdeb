/* A level that creeps, smoothly or by steps too small to report, has no edge to find. It shows as a long swing in the
 * levels of blocks, whose increments agree with each other better than a random walk's would. */
#include "stats/steps/rules.h"
#include "stats/student.h"
#include "stats/summary.h"

#include <math.h>
#include <string.h>

enum { SMALLEST_BLOCK = 8, GROWTH = 2, FEWEST_INCREMENTS = 4 };

static const double LEAST_DRIFT = 0.03;
static const double CHANCE = 1e-3; /* that a random walk is as steady */
static const double FAR = 40;      /* deviations: a huge swing of this many may be uneven */

typedef struct {
    const Trace *trace;
    double least_change;
    int begin, size, count; /* of the blocks */
    double *levels;
    bool *taken; /* for each of the smallest blocks, whether it is part of a drift that was found */
    GArray *steps;
} Blocks;

static double value_at(const Blocks *blocks, int block) {
    int count = MIN(blocks->size, REACH);
    return level_of(blocks->trace->values + blocks->begin + block * blocks->size + (blocks->size - count) / 2, count);
}

static bool differ(const Blocks *blocks, int first, int second) {
    return trace_change(blocks->trace, blocks->levels[first], blocks->levels[second]) >= blocks->least_change;
}

/* Student's t of the mean increment. A lone jump scores 1. */
static double steadiness(const double *levels, int increments) {
    double mean = (levels[increments] - levels[0]) / increments, squares = 0;
    for (int i = 0; i < increments; i++) squares += pow(levels[i + 1] - levels[i] - mean, 2);
    return squares > 0 ? fabs(mean) / sqrt(squares / (increments - 1) / increments) : INFINITY;
}

static void consider_swing(Blocks *blocks, int from, int to) {
    /* A swing's extremes may lie far out on the flat ground to either side of its slope. */
    const double *levels = blocks->levels, height = levels[to] - levels[from];
    int foot = from, top = from;
    for (; (levels[top] - levels[from]) / height < 0.9; top++)
        if ((levels[top] - levels[from]) / height <= 0.1) foot = top;
    if (top - foot < FEWEST_INCREMENTS) return;
    double strength = steadiness(levels + foot, top - foot);
    bool steady =
        strength >= LEAST_STEADINESS && student_log_tails(lesser(strength, 1e6), top - foot - 1) < log(CHANCE);
    double jitter = trace_jitter(blocks->trace, blocks->begin + (foot + top) / 2 * blocks->size);
    bool huge = trace_change(blocks->trace, levels[from], levels[to]) >= HUGE_CHANGE && fabs(height) > FAR * jitter;
    if (!steady && !(huge && strength >= LEAST_HUGE_STEADINESS)) return;

    int parts = blocks->size / SMALLEST_BLOCK, first = foot * parts, count = (top - foot + 1) * parts;
    if (memchr(blocks->taken + first + parts, true, count - 2 * parts)) return;
    memset(blocks->taken + first + parts, true, count - 2 * parts);

    /* It is dated to where it first amounted to the least change, which stays put as it goes on. */
    int crossing = from + 1;
    while (crossing < top && !differ(blocks, from, crossing)) crossing++;
    int index = blocks->begin + crossing * blocks->size;
    Step step = {
        .index = index,
        .earliest = MIN(index, blocks->begin + foot * blocks->size + blocks->size / 2),
        .latest = blocks->begin + top * blocks->size + blocks->size / 2,
        .before = value_at(blocks, from),
        .after = value_at(blocks, to),
        .noise = trace_share(blocks->trace, trace_jitter(blocks->trace, index), levels[from], levels[to]),
        .evidence = {.least_change = blocks->least_change, .strength = strength, .drift = true},
    };
    if (step.before != step.after) g_array_append_val(blocks->steps, step);
}

/* A swing ends at its extreme, once the level has come back from there by the least change. */
static void follow_swings(Blocks *blocks) {
    const double *levels = blocks->levels;
    int lowest = 0, highest = 0, block = 1;
    for (; block < blocks->count && (lowest == highest || !differ(blocks, MIN(lowest, highest), MAX(lowest, highest)));
         block++) {
        if (levels[block] < levels[lowest]) lowest = block;
        if (levels[block] > levels[highest]) highest = block;
    }
    int from = MIN(lowest, highest), to = MAX(lowest, highest);
    if (from == to || !differ(blocks, from, to)) return;
    for (; block < blocks->count; block++) {
        if (levels[block] == levels[to]) continue;
        if ((levels[block] > levels[to]) == (levels[to] > levels[from])) {
            to = block;
        } else if (differ(blocks, to, block)) {
            consider_swing(blocks, from, to);
            from = to;
            to = block;
        }
    }
    consider_swing(blocks, from, to);
}

void drifts_find(const Trace *trace, int begin, int end, double least_change, GArray *steps) {
    int count = (end - begin) / SMALLEST_BLOCK;
    if (count <= FEWEST_INCREMENTS) return;
    g_autofree double *levels = g_new(double, count);
    g_autofree bool *taken = g_new0(bool, count);
    for (int i = 0; i < count; i++)
        levels[i] = stats_mean(trace->smooth + begin + (size_t)i * SMALLEST_BLOCK, SMALLEST_BLOCK);
    Blocks blocks = {
        trace, isnan(least_change) ? LEAST_DRIFT : least_change, begin, SMALLEST_BLOCK, count, levels, taken, steps};
    while (blocks.count > FEWEST_INCREMENTS) {
        follow_swings(&blocks);
        blocks.count /= GROWTH;
        blocks.size *= GROWTH;
        for (int i = 0; i < blocks.count; i++) levels[i] = stats_mean(levels + (size_t)i * GROWTH, GROWTH);
    }
}
