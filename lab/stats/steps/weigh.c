#include "stats/steps/weigh.h"

#include "stats/steps/rules.h"
#include "stats/summary.h"

#include <math.h>

enum {
    BRIEF = 10,   /* a stay shorter than this may be a burst */
    SETTLED = 24, /* a stay this long shows a small change as well as any */
    JUMP_WIDTH = 8,
};

/* The least change is three deviations, kept between these two. */
static const double SMALL_CHANGE = 0.006, CLEAR_CHANGE = 0.015;

/* Chance has few places to make a fresh step, so that needs less. */
static const double LEAST_STRENGTH = 4, LEAST_FRESH_STRENGTH = 3.6;

/* Real machines wander more slowly than any window shows, so an average is never trusted to be better than this share
 * of one point's variance. */
static const double WANDER = 0.035;

typedef struct {
    const Trace *trace;
    const Stretch *before, *after;
    double change;
    int briefer; /* the length of the shorter stretch */
    /* What the levels leave unexplained, within reach. The edge is at `middle`. */
    double residuals[2 * REACH];
    int count, middle;
} Scene;

/* Hampel's influence function, scaled to the change in question and not to the noise. Spikes and modes of about the
 * change's size count against it in full; those several times larger can neither hide it nor pass for it. */
static double influence(double distance, double change) {
    double limit = 1.25 * fabs(change);
    return clip(distance, lesser(limit, greater(0, 3 * limit - fabs(distance))));
}

static void gather_residuals(Scene *scene) {
    int index = scene->after->begin, first = MAX(0, index - REACH), end = MIN(scene->trace->count, index + REACH);
    const double *y = scene->trace->y, change = scene->change;
    scene->count = end - first;
    scene->middle = index - first;
    for (const Stretch *s = scene->before; s && s->end > first; s = s->previous)
        for (int i = MAX(first, s->begin); i < s->end; i++)
            scene->residuals[i - first] = influence(y[i] - s->tail, change);
    for (const Stretch *s = scene->after; s && s->begin < end; s = s->next)
        for (int i = s->begin, stop = MIN(end, s->end); i < stop; i++)
            scene->residuals[i - first] = influence(y[i] - s->head, change);
}

typedef struct {
    double variance, correlation;
} Spread;

static Spread spread_of(const double *values, int count) {
    /* Two sums at a time do not wait for each other. */
    typedef double Pair __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double)), may_alias));
    Pair sums = {values[0]}, squared = {values[0] * values[0]}, multiplied = {0};
    int i = 1;
    for (; i + 2 <= count; i += 2) {
        Pair these = *(const Pair *)(values + i);
        sums += these;
        squared += these * these;
        multiplied += these * *(const Pair *)(values + i - 1);
    }
    double sum = 0, squares = 0, products = 0;
    for (int lane = 0; lane < 2; lane++) {
        sum += sums[lane];
        squares += squared[lane];
        products += multiplied[lane];
    }
    for (; i < count; i++) {
        sum += values[i];
        squares += values[i] * values[i];
        products += values[i] * values[i - 1];
    }
    double offset = sum * sum / count, total = squares - offset;
    if (total <= 0) return (Spread){0, 0};
    return (Spread){total / (count - 1), (products - offset) / total};
}

/* Of the variance of a long mean, when each value keeps this share of the last. */
static double inflation(double correlation) {
    correlation = CLAMP(correlation, 0, 0.95);
    return (1 + correlation) / (1 - correlation);
}

/* Neighbours show quick memory. Slow wander under louder noise shows only between the means of 4 or 16 points, whose
 * correlation is taken less its standard error. */
static double memory_of(const Scene *scene, Spread points) {
    enum { FEWEST_BLOCKS = 8 };
    double memory = inflation(points.correlation), means[2 * REACH / 4];
    const double *values = scene->residuals;
    for (int size = 4; scene->count / size >= FEWEST_BLOCKS && points.variance > 0; size *= 4, values = means) {
        int count = scene->count / size;
        for (int i = 0; i < count; i++, values += 4) means[i] = (values[0] + values[1] + values[2] + values[3]) / 4;
        Spread blocks = spread_of(means, count);
        memory =
            greater(memory, size * blocks.variance / points.variance * inflation(blocks.correlation - 1 / sqrt(count)));
    }
    return memory;
}

static double mean_influence(const Scene *scene, int first, int count) {
    double sum = 0, midway = scene->before->tail + scene->change / 2;
    for (int i = first; i < first + count; i++) sum += influence(scene->trace->y[i] - midway, scene->change);
    return sum / count;
}

static void measure_strength(const Scene *scene, StepEvidence *evidence) {
    int index = scene->after->begin;
    int left = MIN(REACH, stretch_length(scene->before)), right = MIN(REACH, stretch_length(scene->after));
    /* Each side must keep to its own side of the midway point: a quiet one cannot speak for a noisy one. */
    double way = copysign(1, scene->change);
    double old_side = -way * mean_influence(scene, index - left, left),
           new_side = way * mean_influence(scene, index, right);
    double contrast = greater(0, lesser(old_side + new_side, 2.5 * lesser(old_side, new_side)));

    /* A few points may agree by luck, so no stretch is taken to be quieter than its surroundings. */
    Spread around = spread_of(scene->residuals, scene->count);
    double before = greater(around.variance, spread_of(scene->residuals + scene->middle - left, left).variance);
    double after = greater(around.variance, spread_of(scene->residuals + scene->middle, right).variance);
    double memory = evidence->memory = memory_of(scene, around);
    double error = before * lesser(1, memory / left) + after * lesser(1, memory / right) + WANDER * around.variance;
    if (error == 0) {
        evidence->strength = evidence->separation = contrast > 0 ? INFINITY : 0;
        return;
    }
    evidence->separation = contrast / sqrt((before + after) / 2);
    /* From Student's t to about the normal deviate that is as rare. */
    double freedom = scene->count - 2;
    evidence->strength = sqrt(freedom * log1p(contrast * contrast / error / freedom));
}

/* The share of the change that is made between the `width` points before the edge and as many after it. */
static double share_made(const Scene *scene, int width) {
    const double *y = scene->trace->y + scene->after->begin;
    return (level_of(y, width) - level_of(y - width, width)) / scene->change;
}

static bool goes_on(const Stretch *after, double change) {
    return after && after->previous && (after->head - after->previous->tail) * change > 0;
}

static bool line_fits_better(const Scene *scene) {
    int width = MIN(REACH, scene->briefer);
    const double *y = scene->trace->y + scene->after->begin, midway = scene->before->tail + scene->change / 2;
    double line = 0, line_squares = 0, step = 0;
    for (int i = 0; i < width; i++) {
        double rise = influence(y[i] - midway, scene->change) - influence(y[-1 - i] - midway, scene->change);
        line += (i + 0.5) * rise;
        line_squares += (i + 0.5) * (i + 0.5);
        step += rise;
    }
    return fabs(line) / sqrt(line_squares) > fabs(step) / sqrt(width);
}

/* The halves of a slope differ too, but only a quarter of that is made between their nearest quarters. Halves too short
 * to show that are suspect when they are two of a flight of stairs, unless the stair is huge. */
static bool is_slope(const Scene *scene, bool huge) {
    if (scene->briefer >= 4 * JUMP_WIDTH && share_made(scene, MIN(REACH, scene->briefer) / 4) < 0.4) return true;
    return !huge && (goes_on(scene->before, scene->change) || goes_on(scene->after->next, scene->change)) &&
           line_fits_better(scene);
}

/* A level that wanders or drifts weakens every comparison of long stretches, but it makes no sudden jumps. */
static double prominence_of(const Scene *scene) {
    int width = MIN(JUMP_WIDTH, scene->briefer);
    if (scene->count < 8 * width) return 0;
    double sums[2 * REACH + 1] = {0}, rival = 0;
    for (int i = 0; i < scene->count; i++) sums[i + 1] = sums[i] + scene->residuals[i];
    for (int i = width; i + width <= scene->count; i++)
        if (ABS(i - scene->middle) >= width)
            rival = greater(rival, fabs(sums[i + width] - 2 * sums[i] + sums[i - width]));
    double share = lesser(1, share_made(scene, width));
    if (share <= 0) return 0;
    return rival > 0 ? share * fabs(scene->change) * width / rival : INFINITY;
}

/* Counts the other times that the series left the longer stretch's level for the briefer one's, stayed a third as long
 * or more, and came back. Two make that level a second mode. Bursts vary in height, so for a short stay that has ended,
 * any trip as far or farther counts, and one is enough. */
static void count_visits(const Scene *scene, StepEvidence *evidence) {
    bool leaving = stretch_length(scene->after) == scene->briefer;
    const Stretch *stay = leaving ? scene->after : scene->before;
    double home = leaving ? scene->before->tail : scene->after->head, trip = leaving ? scene->change : -scene->change;
    bool burst = scene->briefer < BRIEF && stay->previous && stay->next &&
                 fabs(stay->next->head - stay->previous->tail) < fabs(trip) / 2;
    double nearest = burst ? 0.65 : 0.75, farthest = burst ? INFINITY : 1.25;
    int index = scene->after->begin, shortest = MAX(3, scene->briefer / 3), last_at_home = -1, stayed = 0;
    evidence->most_visits = burst ? 0 : 1;
    for (int i = MAX(0, index - 2 * REACH); i < MIN(scene->trace->count, index + 2 * REACH); i++) {
        double way = (scene->trace->smooth[i] - home) / trip;
        stayed += way > nearest && way < farthest;
        if (fabs(way) >= 0.25) continue;
        evidence->visits +=
            stayed >= shortest && last_at_home >= 0 && (i <= stay->begin || last_at_home + 1 >= stay->end);
        if (evidence->visits > evidence->most_visits) return;
        last_at_home = i;
        stayed = 0;
    }
}

/* Layout and temperature move a time by a percent or so, so a change that small counts only where it is plain to see
 * and lasts. Where there is next to no noise, as in a count of instructions, a far smaller one is real. */
static double default_least_change(const Scene *scene) {
    const Trace *trace = scene->trace;
    double nearby[5];
    for (int i = 0; i < 5; i++)
        nearby[i] = trace_jitter(trace, CLAMP(scene->after->begin + (i - 2) * TRACE_BLOCK, 0, trace->count - 1));
    double noise = trace_share(trace, stats_select(nearby, 5, 2), scene->before->tail, scene->after->head);
    double rounding = 1e-12, plain = greater(CLAMP(100 * noise, rounding, SMALL_CHANGE), 3 * noise);
    return lesser(plain * greater(1, (double)SETTLED / scene->briefer), CLEAR_CHANGE);
}

static bool lasts(const Stretch *stretch) {
    return stretch_length(stretch) >= (stretch->next && stretch->previous ? BRIEFEST_STAY : FEWEST_POINTS);
}

bool weigh_edge(const Trace *trace, const Stretch *after, double least_change, StepEvidence *evidence) {
    const Stretch *before = after->previous;
    Scene scene = {.trace = trace,
                   .before = before,
                   .after = after,
                   .change = after->head - before->tail,
                   .briefer = MIN(stretch_length(before), stretch_length(after))};
    *evidence = (StepEvidence){.least_change = isnan(least_change) ? default_least_change(&scene) : least_change};
    if (scene.change == 0) return false;
    gather_residuals(&scene);
    measure_strength(&scene, evidence);
    double share = trace_change(trace, before->tail, after->head);
    if (share < evidence->least_change || !lasts(before) || !lasts(after)) return false;
    evidence->least_strength = !after->next && stretch_length(after) <= BRIEF ? LEAST_FRESH_STRENGTH : LEAST_STRENGTH;
    if (evidence->strength < evidence->least_strength) {
        evidence->prominence = prominence_of(&scene);
        bool huge = share >= HUGE_CHANGE && scene.briefer >= BRIEF && evidence->separation >= LEAST_SEPARATION;
        if (!huge && evidence->prominence < LEAST_PROMINENCE) return false;
    }
    if (is_slope(&scene, share >= HUGE_CHANGE)) return false;
    count_visits(&scene, evidence);
    return evidence->visits <= evidence->most_visits;
}
