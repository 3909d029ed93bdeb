/* A series made ready for the search for steps. */
#ifndef LAB_STEPS_TRACE_H
#define LAB_STEPS_TRACE_H

#include <glib.h>
#include <stdbool.h>

enum {
    FEWEST_POINTS = 4, /* that can be a level */
    REACH = 160,       /* points to each side that a step is judged by */
    TRACE_BLOCK = 16,
};

typedef struct {
    const double *values;
    int count;
    bool logarithmic; /* every value is positive */
    double *y;        /* logarithms, or else the values scaled to at most 1 */
    double *smooth;   /* the running median of 7, which keeps edges and loses bursts of up to 3 */
    double *jitter;   /* for each block, the deviation of y that nearby differences imply */
} Trace;

Trace trace_of(const double *values, int count);
void trace_clear(Trace *trace);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trace, trace_clear)

static inline double trace_jitter(const Trace *trace, int index) { return trace->jitter[index / TRACE_BLOCK]; }

/* A distance in y as a share of the larger of two levels. */
double trace_share(const Trace *trace, double distance, double level, double other_level);

/* The change between two levels of y, as a share of the first. From zero it is infinite. */
double trace_change(const Trace *trace, double before, double after);

/* The midmean of from 1 to REACH values. */
double level_of(const double *values, int count);

/* These compile to one instruction each, which fmin and fmax do not. */
static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }
static inline double clip(double value, double limit) { return lesser(greater(value, -limit), limit); }

#endif
