/* Optimal partitioning by least squares, with spikes pulled in and a low price for an edge. */
#include "stats/steps/rules.h"

#include <math.h>

/* A limit on the length of a part keeps the time linear. The edges that it forces are weighed like any other. */
enum { LONGEST_PART = 64 };

#define SPIKE P[0] /* deviations from the running median */
#define PRICE P[1] /* of an edge, in variances */

GArray *propose_edges(const Trace *trace) {
    int count = trace->count;
    g_autofree double *calm = g_new(double, count), *cost = g_new(double, count + 1);
    g_autofree guint8 *last_part = g_new0(guint8, count + 1);
    double inverse[LONGEST_PART + 1];
    for (int length = 1; length <= LONGEST_PART; length++) inverse[length] = 1.0 / length;
    for (int i = 0; i < count; i++)
        calm[i] = trace->smooth[i] + clip(trace->y[i] - trace->smooth[i], SPIKE * trace_jitter(trace, i));

    cost[0] = 0;
    for (int end = 1; end <= count; end++) {
        double sum = 0, squares = 0, best = INFINITY, jitter = trace_jitter(trace, end);
        int best_length = end;
        for (int length = 1; length <= MIN(end, LONGEST_PART); length++) {
            double value = calm[end - length] - calm[end - 1];
            sum += value;
            squares += value * value;
            if (length < FEWEST_POINTS) continue;
            double total = cost[end - length] + (squares - sum * sum * inverse[length]);
            best_length = total <= best ? length : best_length;
            best = lesser(total, best);
        }
        last_part[end] = (guint8)best_length;
        cost[end] = best + PRICE * jitter * jitter;
    }

    guint parts = 0;
    for (int end = count; end > 0; end -= last_part[end]) parts++;
    GArray *edges = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(int)), parts);
    for (int end = count; end > 0; end -= last_part[end]) g_array_index(edges, int, --parts) = end - last_part[end];
    return edges;
}
