/* Optimal partitioning by least squares, with spikes pulled in and a low price for an edge. */
#include "stats/steps/rules.h"

#include <math.h>

/* A limit on the length of a part keeps the time linear. The edges that it forces are weighed like any other. */
enum { LONGEST_PART = 64 };

static const double SPIKE = 2; /* deviations from the running median */
static const double PRICE = 8; /* of an edge, in variances */

typedef struct {
    double *calm;
    double *cost; /* of the best partition of the points before an index */
    double inverse[LONGEST_PART + 1];
} Partition;

/* The least cost of the points before `end`. Of equally good last parts, `best_length` gets the longest. */
static inline double cheapest(const Partition *partition, int end, int *best_length) {
    double sum = 0, squares = 0, best = INFINITY;
    for (int length = 1; length <= MIN(end, LONGEST_PART); length++) {
        double value = partition->calm[end - length] - partition->calm[end - 1];
        sum += value;
        squares += value * value;
        if (length < FEWEST_POINTS) continue;
        double total = partition->cost[end - length] + (squares - sum * sum * partition->inverse[length]);
        if (best_length && total <= best) *best_length = length;
        best = lesser(total, best);
    }
    return best;
}

GArray *propose_edges(const Trace *trace) {
    int count = trace->count;
    g_autofree double *calm = g_new(double, count), *cost = g_new(double, count + 1);
    Partition partition = {.calm = calm, .cost = cost};
    for (int length = 1; length <= LONGEST_PART; length++) partition.inverse[length] = 1.0 / length;
    for (int i = 0; i < count; i++)
        calm[i] = trace->smooth[i] + clip(trace->y[i] - trace->smooth[i], SPIKE * trace_jitter(trace, i));

    cost[0] = 0;
    for (int end = 1; end <= count; end++)
        cost[end] = cheapest(&partition, end, NULL) + PRICE * pow(trace_jitter(trace, end), 2);

    GArray *edges = g_array_new(FALSE, FALSE, sizeof(int));
    for (int end = count; end > 0;) {
        int length = end;
        cheapest(&partition, end, &length);
        end -= length;
        g_array_append_val(edges, end);
    }
    return edges;
}
