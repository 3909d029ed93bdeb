#include "stats/steps/trace.h"

#include "stats/summary.h"

#include <math.h>
#include <string.h>

/* Of the magnitude of the difference of two standard normal values. */
static const double UPPER_QUARTILE = 1.627;

static void order(double *a, double *b) {
    double low = lesser(*a, *b);
    *b = greater(*a, *b);
    *a = low;
}

static double median_of_7(const double *values) {
    static const int network[][2] = {{0, 5}, {0, 3}, {1, 6}, {2, 4}, {0, 1}, {3, 5}, {2, 6},
                                     {2, 3}, {3, 6}, {4, 5}, {1, 4}, {1, 3}, {3, 4}};
    double v[7];
    memcpy(v, values, sizeof v);
#pragma GCC unroll 13
    for (size_t i = 0; i < G_N_ELEMENTS(network); i++) order(&v[network[i][0]], &v[network[i][1]]);
    return v[3];
}

static void smooth(Trace *trace) {
    int count = trace->count;
    if (count < 7) {
        memcpy(trace->smooth, trace->y, count * sizeof *trace->y);
        return;
    }
    for (int i = 0; i < count; i++) trace->smooth[i] = median_of_7(trace->y + CLAMP(i - 3, 0, count - 7));
}

/* The quartile, unlike the median, sees both modes of a bimodal series and the ticks of a coarse clock. */
static double jitter_around(const Trace *trace, int block) {
    double gaps[2 * TRACE_BLOCK];
    int count = MIN(2 * TRACE_BLOCK, trace->count - 1);
    const double *y = trace->y + CLAMP(block * TRACE_BLOCK - TRACE_BLOCK / 2, 0, trace->count - 1 - count);
    for (int i = 0; i < count; i++) gaps[i] = fabs(y[i + 1] - y[i]);
    return stats_select(gaps, count, (count - 1) * 3 / 4) / UPPER_QUARTILE;
}

Trace trace_of(const double *values, int count) {
    int blocks = count / TRACE_BLOCK + 1;
    double lowest = INFINITY, largest = G_MINDOUBLE;
    for (int i = 0; i < count; i++) {
        lowest = lesser(lowest, values[i]);
        largest = greater(largest, fabs(values[i]));
    }
    Trace trace = {values, count, lowest > 0, g_new(double, count), g_new(double, count), g_new(double, blocks)};
    for (int i = 0; i < count; i++) trace.y[i] = trace.logarithmic ? log(values[i]) : values[i] / largest;
    smooth(&trace);
    for (int block = 0; block < blocks; block++) trace.jitter[block] = jitter_around(&trace, block);
    return trace;
}

void trace_clear(Trace *trace) {
    g_free(trace->y);
    g_free(trace->smooth);
    g_free(trace->jitter);
}

double trace_share(const Trace *trace, double distance, double level, double other_level) {
    if (trace->logarithmic || distance == 0) return distance;
    return distance / greater(distance, greater(fabs(level), fabs(other_level)));
}

double trace_change(const Trace *trace, double before, double after) {
    if (after == before) return 0;
    return fabs(trace->logarithmic ? expm1(after - before) : (after - before) / before);
}

double level_of(const double *values, int count) {
    double copy[REACH];
    memcpy(copy, values, count * sizeof *values);
    return stats_midmean(copy, count);
}
