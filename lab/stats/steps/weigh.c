#include "stats/steps/weigh.h"

#include <math.h>

/* What the levels leave unexplained around an edge. Each residual is clipped to the size of the change in question:
 * a far larger spike then cannot hide the change, while spikes and modes of its own size count against it in full. */
typedef struct {
    double values[2 * REACH];
    int count, edge;
} Residuals;

static void gather(const Trace *trace, const Stretch *after, double limit, Residuals *residuals) {
    int first = MAX(0, after->begin - REACH), end = MIN(trace->count, after->begin + REACH);
    residuals->count = end - first;
    residuals->edge = after->begin - first;
    for (const Stretch *s = after->previous; s && s->end > first; s = s->previous)
        for (int i = MAX(first, s->begin); i < s->end; i++)
            residuals->values[i - first] = clip(trace->y[i] - s->tail, limit);
    for (const Stretch *s = after; s && s->begin < end; s = s->next)
        for (int i = s->begin; i < MIN(end, s->end); i++)
            residuals->values[i - first] = clip(trace->y[i] - s->head, limit);
}

typedef struct {
    double variance, correlation;
} Spread;

static Spread spread_of(const double *values, int count) {
    double sum = values[0], squares = values[0] * values[0], products = 0;
    for (int i = 1; i < count; i++) {
        sum += values[i];
        squares += values[i] * values[i];
        products += values[i] * values[i - 1];
    }
    double offset = sum * sum / count, total = squares - offset;
    if (total <= 0) return (Spread){0, 0};
    return (Spread){total / (count - 1), (products - offset) / total};
}

static double inflation(double correlation) {
    correlation = CLAMP(correlation, 0, 0.95);
    return (1 + correlation) / (1 - correlation);
}

/* Neighbours show quick memory. Slow wander under louder noise shows only between the means of blocks. */
static double memory_of(const Residuals *residuals, Spread points) {
    enum { BLOCK = 4, FEWEST_BLOCKS = 8 };
    double memory = inflation(points.correlation), means[2 * REACH / BLOCK];
    const double *values = residuals->values;
    int size = BLOCK;
    for (int count = residuals->count / BLOCK; count >= FEWEST_BLOCKS && points.variance > 0; count /= BLOCK) {
        for (int i = 0; i < count; i++, values += BLOCK) means[i] = (values[0] + values[1] + values[2] + values[3]) / 4;
        Spread blocks = spread_of(means, count);
        double doubt = P[8] / sqrt(count);
        memory = greater(memory, size * blocks.variance / points.variance * inflation(blocks.correlation - doubt));
        values = means;
        size *= BLOCK;
    }
    return memory;
}

static double clipped_mean(const double *values, int count, double centre, double limit) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += clip(values[i] - centre, limit);
    return sum / count;
}

static void measure_strength(const Trace *trace, const Stretch *after, const Residuals *residuals,
                             StepEvidence *evidence) {
    const Stretch *before = after->previous;
    int left = MIN(REACH, before->end - before->begin), right = MIN(REACH, after->end - after->begin);
    double change = after->head - before->tail, middle = before->tail + change / 2, limit = P[9] * fabs(change);
    const double *y = trace->y + after->begin, *own = residuals->values + residuals->edge;
    double contrast = clipped_mean(y, right, middle, limit) - clipped_mean(y - left, left, middle, limit);
    Spread around = spread_of(residuals->values, residuals->count);
    double memory = evidence->memory = memory_of(residuals, around);
    double error = greater(around.variance, spread_of(own - left, left).variance) * lesser(1, memory / left) +
                   greater(around.variance, spread_of(own, right).variance) * lesser(1, memory / right);
    evidence->strength = error > 0 ? fabs(contrast) / sqrt(error) : INFINITY;
    /* The noise is itself estimated. This turns Student's t into about the normal deviate that is as rare. */
    double freedom = P[10] * (residuals->count - 2);
    evidence->strength = sqrt(freedom * log1p(evidence->strength * evidence->strength / freedom));
}

/* A level that wanders or drifts weakens every comparison of long stretches, but it makes no sudden jumps. */
static double prominence_of(const Trace *trace, const Stretch *after, const Residuals *residuals) {
    int width = MIN((int)P[11], MIN(after->end - after->begin, after->begin - after->previous->begin));
    if (residuals->count < 8 * width) return 0;
    double sums[2 * REACH + 1], rival = 0;
    sums[0] = 0;
    for (int i = 0; i < residuals->count; i++) sums[i + 1] = sums[i] + residuals->values[i];
    for (int i = width; i + width <= residuals->count; i++)
        if (abs(i - residuals->edge) >= width)
            rival = greater(rival, fabs(sums[i + width] - 2 * sums[i] + sums[i - width]));
    const double *y = trace->y + after->begin;
    double jump = level_of(y, width) - level_of(y - width, width);
    if (jump * (after->head - after->previous->tail) <= 0) return 0;
    return rival > 0 ? fabs(jump) * width / rival : INFINITY;
}

/* How often the series goes as far as the briefer stretch does, stays comparably long, and comes back. */
static guint count_visits(const Trace *trace, const Stretch *after) {
    const Stretch *before = after->previous;
    bool after_is_briefer = after->end - after->begin <= before->end - before->begin;
    const Stretch *brief = after_is_briefer ? after : before;
    double change = after->head - before->tail, middle = before->tail + change / 2;
    double outward = after_is_briefer ? change : -change;
    int first = MAX(0, after->begin - (int)P[12]), end = MIN(trace->count, after->begin + (int)P[12]);
    int shortest = MAX(P[14], (brief->end - brief->begin) / P[13]), since = first;
    guint visits = 0;
    for (int i = first; i < end; i++) {
        if ((trace->smooth[i] - middle) * outward > 0) continue;
        visits += i - since >= shortest && since > first && (i <= brief->begin || since >= brief->end);
        since = i + 1;
    }
    return visits;
}

/* Where there is next to no noise, as in a count of instructions, a far smaller change is real. */
static double default_least_change(const Trace *trace, const Stretch *after) {
    double jitter = 0;
    for (int offset = -2 * TRACE_BLOCK; offset <= 2 * TRACE_BLOCK; offset += TRACE_BLOCK)
        jitter = greater(jitter, trace_jitter(trace, CLAMP(after->begin + offset, 0, trace->count - 1)));
    return CLAMP(P[15] * trace_share(trace, jitter, after->previous->tail, after->head), 1e-12, LEAST_CHANGE);
}

static bool lasts(const Stretch *stretch) {
    return stretch->end - stretch->begin >= (stretch->next && stretch->previous ? BRIEFEST_STAY : FEWEST_POINTS);
}

bool weigh_edge(const Trace *trace, const Stretch *after, double least_change, StepEvidence *evidence) {
    const Stretch *before = after->previous;
    double size = fabs(after->head - before->tail);
    *evidence = (StepEvidence){.least_change = isnan(least_change) ? default_least_change(trace, after) : least_change};
    if (size == 0) return false;
    Residuals residuals;
    gather(trace, after, P[16] * size, &residuals);
    measure_strength(trace, after, &residuals, evidence);
    double share = trace->logarithmic ? expm1(size) : trace_share(trace, size, before->tail, after->head);
    if (share < evidence->least_change || !lasts(before) || !lasts(after)) return false;
    evidence->prominence = prominence_of(trace, after, &residuals);
    if (evidence->strength < LEAST_STRENGTH && evidence->prominence < LEAST_PROMINENCE) return false;
    evidence->visits = count_visits(trace, after);
    return evidence->visits <= MOST_VISITS;
}
