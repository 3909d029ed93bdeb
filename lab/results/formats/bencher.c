/* Bencher Metric Format: benchmarks, their measures, and a value for each. Only its built-in measures have units. */
#include "results/formats.h"

#include <string.h>

static bool recognises(json_object *head, json_object *item G_GNUC_UNUSED) {
    FOR_EACH_MEMBER(benchmark, head)
    FOR_EACH_MEMBER(measure, benchmark.val)
    if (has_member(measure.val, "value")) return true;
    return false;
}

static bool is_named(const char *measure, const char *slug) {
    g_autofree char *dashed = g_strdelimit(g_strdup(measure), " ", '-');
    return !g_ascii_strcasecmp(dashed, slug);
}

static void read_measure(Reading *reading, const char *name, json_object *figures, bool has_latency) {
    Unit unit = unit_of_counter(name);
    const char *metric = g_str_equal(name, METRIC_TIME) ? "time counter" : name;
    if (is_named(name, "latency") || is_named(name, "throughput")) {
        unit = is_named(name, "latency") ? NANOSECONDS : has_latency ? PER_SECOND : unit_parse("ops/s");
        metric = unit.kind == UNIT_RATE ? METRIC_ITEM_RATE : METRIC_TIME;
    } else if (is_named(name, "build-time")) {
        unit = SECONDS;
    } else if (unit.direction != BETTER_HIGHER && (is_named(name, "file-size") || strcasestr(name, "bytes"))) {
        unit = BYTES;
    } else if (strcasestr(name, "blocks")) {
        unit = COST;
    }
    double value = member_figure(reading, figures, "value");
    double low = member_number(figures, "lower_value"), high = member_number(figures, "upper_value");
    Result *result = reading_lone_value(reading, metric, unit, value);
    if (low <= value && value <= high && low < high) result->noise = (high - low) / 2 / fabs(value);
}

static void read_head(Reading *reading, json_object *head) {
    FOR_EACH_MEMBER(benchmark, head) {
        reading_open(reading, benchmark.key, AXES_EQUALS);
        bool has_latency = false;
        FOR_EACH_MEMBER(measure, benchmark.val) has_latency |= is_named(measure.key, "latency");
        FOR_EACH_MEMBER(measure, benchmark.val) read_measure(reading, measure.key, measure.val, has_latency);
        if (!first_member(benchmark.val)) reading_skipped(reading, "it has no measures");
    }
}

const JsonFormat bencher_json = {NULL, recognises, NULL, read_head, NULL};
