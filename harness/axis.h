/* An axis: a name and the values that a benchmark runs with. */
#ifndef LANELAB_AXIS_H
#define LANELAB_AXIS_H

#include <lanelab/bench.h>

/* Each kind can also be read as any later one. */
typedef enum { AXIS_INTS, AXIS_POWERS, AXIS_FLOATS, AXIS_STRINGS } harness_axis_kind;

typedef struct {
    char *label; /* as it stands in the benchmark's name */
    int64_t integer;
    double real;
} harness_value;

struct lane_bench_axis {
    char *name;
    harness_axis_kind kind;
    harness_value *values;
    size_t count;
};

/* Replaces the values by a comma-separated list from the command line. */
void harness_axis_override(lane_bench_axis *axis, const char *list);

#endif
