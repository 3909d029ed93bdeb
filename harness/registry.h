/* The registered benchmarks, and the cases that their axes span. */
#ifndef LANELAB_REGISTRY_H
#define LANELAB_REGISTRY_H

#include "axis.h"

typedef struct {
    char *name;
    lane_bench_function *function;
    const void *context;
    lane_bench_axis **axes;
    size_t axis_count;
} harness_benchmark;

/* One point of one benchmark's grid. */
typedef struct {
    char *name; /* benchmark/axis=value/... */
    const harness_benchmark *benchmark;
    size_t point;
} harness_case;

typedef struct {
    harness_case *items;
    size_t count;
} harness_cases;

/* `setting` is NAME=VALUE,VALUE... */
void harness_override_axis(const char *setting);

/* The cases that match any of the globs, or all of them when there is none. */
harness_cases harness_cases_matching(const char *const *globs, size_t glob_count);
harness_cases harness_cases_named(const char *name);
void harness_cases_free(harness_cases cases);

const harness_value *harness_case_value(const harness_case *item, size_t axis);

#endif
