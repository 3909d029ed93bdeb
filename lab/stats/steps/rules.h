/* The rules behind stats/steps.h, and the parts that they share. */
#ifndef LAB_STEPS_RULES_H
#define LAB_STEPS_RULES_H

#include "stats/steps.h"
#include "stats/steps/trace.h"

void robust_find(const Trace *trace, double least_change, GArray *steps);
void robust_explain(const double *values, const Step *step, double least_change, GArray *checks);

void dotnet_find(const Trace *trace, double least_change, GArray *steps);
void dotnet_explain(const double *values, const Step *step, double least_change, GArray *checks);

typedef struct {
    double mean, variance, count;
} Moments;

typedef struct {
    double t, critical;
} DotnetTest;

DotnetTest dotnet_test(Moments before, Moments after);

/* An array of int: every index where a level may begin, and many where none does, from the last down to 0. */
GArray *propose_edges(const Trace *trace);

/* The index in [first, last] that best parts points at level `before` from points at level `after`. */
int edge_locate(const Trace *trace, int first, int last, double before, double after);

/* Fills in the noise, the sharpness and the range of a step, from its begin, index and end. */
void edge_describe(const Trace *trace, Step *step);

enum { LEAST_STEADINESS = 4, LEAST_HUGE_STEADINESS = 2 };

/* Too large to put down to wander. */
#define HUGE_CHANGE 0.2

/* Adds, in no order, a step for each drift within [begin, end). Its `begin` and `end` are left unset. */
void drifts_find(const Trace *trace, int begin, int end, double least_change, GArray *steps);

void checks_add(GArray *checks, const char *name, bool passed, const char *format, ...) G_GNUC_PRINTF(4, 5);
void checks_add_edge(GArray *checks, const Step *step);

#endif
