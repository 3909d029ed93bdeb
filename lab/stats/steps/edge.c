/* Where a step is, and what shape it has. */
#include "stats/steps/rules.h"
#include "stats/summary.h"

#include <math.h>

/* A point's vote for the new level against the old, as a share of the change. It is capped, so that a spike counts
 * for little more than a point at the level that it is nearer to. */
static double vote(double y, double middle, double inverse_change) { return clip((y - middle) * inverse_change, 0.75); }

int edge_locate(const Trace *trace, int first, int last, double before, double after) {
    double middle = (before + after) / 2, inverse_change = 1 / (after - before), misfit = 0, best = 0;
    int index = first;
    for (int i = first; i < last; i++) {
        misfit += vote(trace->y[i], middle, inverse_change);
        index = misfit < best ? i + 1 : index;
        best = lesser(misfit, best);
    }
    return index;
}

/* The points within reach of a step. */
typedef struct {
    const double *y; /* at its index */
    int left, right;
    double before, after, deviation;
} Edge;

/* With spikes pulled in to twice the upper decile, which leaves a second mode or a clock's ticks alone. */
static double deviation_of(const Edge *edge) {
    double distances[2 * REACH], squares = 0;
    int count = edge->left + edge->right;
    for (int i = -edge->left; i < edge->right; i++)
        distances[edge->left + i] = fabs(edge->y[i] - (i < 0 ? edge->before : edge->after));
    double limit = 2 * stats_select(distances, count, (count - 1) * 9 / 10);
    for (int i = 0; i < count; i++) squares += pow(lesser(distances[i], limit), 2);
    return sqrt(squares / (count - 2));
}

/* The capped squared error of a change that is spread over the points [from, to), counted from the index. */
static double misfit(const Edge *edge, int from, int to, int span) {
    double change = edge->after - edge->before, limit = greater(3 * edge->deviation, fabs(change) / 2), sum = 0;
    for (int i = -MIN(span, edge->left); i < MIN(span, edge->right); i++) {
        double done = i < from ? 0 : i >= to ? 1 : (i - from + 1.0) / (to - from + 1);
        sum += pow(clip(edge->y[i] - edge->before - done * change, limit), 2);
    }
    return sum;
}

void edge_describe(const Trace *trace, Step *step) {
    enum { SPAN = 32 };
    Edge edge = {.y = trace->y + step->index,
                 .left = MIN(REACH, step->index - step->begin),
                 .right = MIN(REACH, step->end - step->index)};
    edge.before = level_of(edge.y - edge.left, edge.left);
    edge.after = level_of(edge.y, edge.right);
    edge.deviation = deviation_of(&edge);
    step->noise = trace_share(trace, edge.deviation, edge.before, edge.after);
    step->earliest = step->latest = step->index;

    /* A fit is told from another when it is about 20 times as likely. */
    double slack = 6 * edge.deviation * edge.deviation * greater(1, sqrt(step->evidence.memory));
    double change = edge.after - edge.before, middle = edge.before + change / 2, lost = 0;
    for (int i = 1; i < edge.left && change != 0; i++)
        if ((lost -= 2 * change * change * vote(edge.y[-i], middle, 1 / change)) <= slack)
            step->earliest = step->index - i;
    lost = 0;
    for (int i = 1; i < edge.right && change != 0; i++)
        if ((lost += 2 * change * change * vote(edge.y[i - 1], middle, 1 / change)) <= slack)
            step->latest = step->index + i;

    double best = misfit(&edge, 0, 0, SPAN) - slack;
    step->sharp = true;
    for (int half = 1; half <= SPAN && half < MIN(edge.left, edge.right); half *= 2) {
        double ramp = misfit(&edge, -half, half, SPAN);
        if (ramp >= best) continue;
        best = ramp;
        step->sharp = false;
        step->earliest = MIN(step->earliest, step->index - half);
        step->latest = MAX(step->latest, step->index + half);
    }
}
