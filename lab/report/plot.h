/* The small pictures that a table's cell can hold. Formats without pictures show the cell's text instead. */
#ifndef LAB_PLOT_H
#define LAB_PLOT_H

#include <glib.h>

typedef enum { PLOT_INTERVAL, PLOT_SAMPLES, PLOT_SHADE, PLOT_HISTORY } PlotKind;

enum { PLOT_BINS = 30, PLOT_BAR_HEIGHT = 11, PLOT_POINTS = 60, PLOT_LINE_HEIGHT = 20 };

typedef struct {
    PlotKind kind;
    union {
        struct {
            double low, centre, high; /* logs of ratios; the ends may be NaN */
            double threshold, extent; /* logs too, and the same for a whole column */
        } interval;
        guint8 bars[2][PLOT_BINS]; /* before and after, from 0 to PLOT_BAR_HEIGHT */
        double shade;              /* from -1, the best, to 1, the worst */
        struct {
            guint8 heights[PLOT_POINTS]; /* from 0 to PLOT_LINE_HEIGHT */
            guint8 step, count;          /* the first point after the step, and the number of points */
        } history;
    };
} Plot;

/* Two histograms on one scale. `centres` say where each array of double has its bulk, so that outliers can be moved to
 * the edge. */
Plot plot_samples(const GArray *const samples[2], const double centres[2]);

#endif
