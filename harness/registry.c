#include "registry.h"

#include "filter.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_POINTS = 1000000 };

/* Constructors fill this before main(). */
static harness_benchmark *benchmarks;
static size_t benchmark_count;

void lane_bench_register(const char *name, lane_bench_function *function, const void *context,
                         lane_bench_axis *const *axes) {
    harness_benchmark benchmark = {.name = harness_format("%s", name), .function = function, .context = context};
    for (; axes && *axes; axes++) {
        benchmark.axes = harness_grow(benchmark.axes, benchmark.axis_count, sizeof *axes);
        benchmark.axes[benchmark.axis_count++] = *axes;
    }
    benchmarks = harness_grow(benchmarks, benchmark_count, sizeof benchmark);
    benchmarks[benchmark_count++] = benchmark;
}

void harness_override_axis(const char *setting) {
    const char *equals = strchr(setting, '=');
    if (!equals) harness_die("--axis %s: write NAME=VALUE,VALUE", setting);
    char *name = harness_format("%.*s", (int)(equals - setting), setting);
    bool found = false;
    for (size_t i = 0; i < benchmark_count; i++) {
        for (size_t a = 0; a < benchmarks[i].axis_count; a++) {
            if (strcmp(benchmarks[i].axes[a]->name, name) != 0) continue;
            harness_axis_override(benchmarks[i].axes[a], equals + 1);
            found = true;
        }
    }
    if (!found) harness_die("--axis %s: no benchmark has an axis named \"%s\"", setting, name);
    free(name);
}

/* The last axis varies fastest. */
const harness_value *harness_case_value(const harness_case *item, size_t axis) {
    lane_bench_axis *const *axes = item->benchmark->axes;
    size_t point = item->point;
    for (size_t later = item->benchmark->axis_count - 1; later > axis; later--) point /= axes[later]->count;
    return &axes[axis]->values[point % axes[axis]->count];
}

static size_t point_count(const harness_benchmark *benchmark) {
    uint64_t points = 1;
    for (size_t a = 0; a < benchmark->axis_count; a++) {
        points *= benchmark->axes[a]->count;
        if (points > MOST_POINTS) harness_die("%s: its axes span more than %d cases", benchmark->name, MOST_POINTS);
    }
    return (size_t)points;
}

static harness_case new_case(const harness_benchmark *benchmark, size_t point) {
    harness_case item = {harness_format("%s", benchmark->name), benchmark, point};
    for (size_t a = 0; a < benchmark->axis_count; a++) {
        char *start = item.name;
        item.name = harness_format("%s/%s=%s", start, benchmark->axes[a]->name, harness_case_value(&item, a)->label);
        free(start);
    }
    return item;
}

static void keep_if(bool wanted, harness_cases *cases, harness_case item) {
    if (!wanted) {
        free(item.name);
        return;
    }
    cases->items = harness_grow(cases->items, cases->count, sizeof item);
    cases->items[cases->count++] = item;
}

static bool matches(const char *name, const char *const *globs, size_t glob_count) {
    for (size_t i = 0; i < glob_count; i++)
        if (glob_takes(globs[i], name)) return true;
    return glob_count == 0;
}

static int compare_names(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

static void refuse_twins(harness_cases cases) {
    char **names = harness_allocate(cases.count * sizeof *names);
    for (size_t i = 0; i < cases.count; i++) names[i] = cases.items[i].name;
    qsort(names, cases.count, sizeof *names, compare_names);
    for (size_t i = 1; i < cases.count; i++)
        if (strcmp(names[i - 1], names[i]) == 0) harness_die("two benchmarks are named %s", names[i]);
    free(names);
}

harness_cases harness_cases_matching(const char *const *globs, size_t glob_count) {
    harness_cases cases = {0};
    for (size_t i = 0; i < benchmark_count; i++) {
        for (size_t point = 0, points = point_count(&benchmarks[i]); point < points; point++) {
            harness_case item = new_case(&benchmarks[i], point);
            keep_if(matches(item.name, globs, glob_count), &cases, item);
        }
    }
    refuse_twins(cases);
    return cases;
}

harness_cases harness_cases_named(const char *name) {
    harness_cases cases = {0};
    for (size_t i = 0; i < benchmark_count; i++) {
        if (strncmp(name, benchmarks[i].name, strlen(benchmarks[i].name)) != 0) continue;
        for (size_t point = 0, points = point_count(&benchmarks[i]); point < points && !cases.count; point++) {
            harness_case item = new_case(&benchmarks[i], point);
            keep_if(strcmp(item.name, name) == 0, &cases, item);
        }
    }
    return cases;
}

void harness_cases_free(harness_cases cases) {
    for (size_t i = 0; i < cases.count; i++) free(cases.items[i].name);
    free(cases.items);
}
