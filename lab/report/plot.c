#include "report/plot.h"

#include <math.h>

enum { REACH_IN_DEVIATIONS = 4 };

static void widen_to_bulk(const GArray *samples, double centre, double *low, double *high) {
    double least = centre, most = centre, distances = 0;
    for (guint i = 0; i < samples->len; i++) {
        double value = g_array_index(samples, double, i);
        least = MIN(least, value);
        most = MAX(most, value);
        distances += fabs(value - centre);
    }
    double reach = REACH_IN_DEVIATIONS * distances / samples->len;
    *low = fmin(*low, fmax(least, centre - reach));
    *high = fmax(*high, fmin(most, centre + reach));
}

Plot plot_samples(const GArray *const samples[2], const double centres[2]) {
    Plot plot = {.kind = PLOT_SAMPLES, .bars = {{0}}};
    double low = INFINITY, high = -INFINITY;
    for (size_t side = 0; side < 2; side++) widen_to_bulk(samples[side], centres[side], &low, &high);
    for (size_t side = 0; side < 2; side++) {
        guint counts[PLOT_BINS] = {0}, tallest = 1;
        for (guint i = 0; i < samples[side]->len; i++) {
            double place = high > low ? (g_array_index(samples[side], double, i) - low) / (high - low) : 0.5;
            guint count = ++counts[place >= 1 ? PLOT_BINS - 1 : place > 0 ? (int)(place * PLOT_BINS) : 0];
            tallest = MAX(tallest, count);
        }
        for (size_t bin = 0; bin < PLOT_BINS; bin++)
            plot.bars[side][bin] = (guint8)ceil((double)PLOT_BAR_HEIGHT * counts[bin] / tallest);
    }
    return plot;
}
