/* JMH's -rf json. */
#include "results/formats.h"

static bool recognises(json_object *head G_GNUC_UNUSED, json_object *item) { return has_member(item, "primaryMetric"); }

/* In sample mode an iteration is a list of [value, count]. */
static double histogram_mean(json_object *histogram) {
    double sum = 0, count = 0;
    FOR_EACH_ITEM(bin, histogram) {
        if (list_size(bin) != 2) continue;
        double weight = value_number(json_object_array_get_idx(bin, 1));
        sum += weight * value_number(json_object_array_get_idx(bin, 0));
        count += weight;
    }
    return sum / count;
}

static void read_metric(Reading *reading, json_object *figures, const char *metric, Unit unit) {
    Result *result = reading_mean(reading, metric, unit, member_number(figures, "score"), NAN);
    if (isnan(result->mean)) return;
    json_object *forks = member(figures, "rawData") ?: member(figures, "rawDataHistogram");
    FOR_EACH_ITEM(fork, forks) {
        FOR_EACH_ITEM(iteration, fork) {
            double sample =
                unit_convert(unit, list_size(iteration) ? histogram_mean(iteration) : value_number(iteration));
            if (isfinite(sample)) g_array_append_val(result->samples, sample);
        }
    }
    if (list_size(forks) > 1 && result->samples->len == list_size(forks)) result->sample_kind = SAMPLE_RESTART;
    /* Its error is half a 99.9% interval. */
    if (!result->samples->len)
        result->noise = 1.960 / 3.291 * member_number(figures, "scoreError") / member_number(figures, "score");
}

/* A profiler's rates and totals grow when the benchmark gets faster, so only what is per operation has a direction. */
static void read_secondary(Reading *reading, const char *name, json_object *figures) {
    if (g_str_has_prefix(name, "·")) name += sizeof "·" - 1;
    const char *unit_name = member_text(figures, "scoreUnit") ?: "";
    Unit unit = unit_parse(unit_name);
    if (unit.kind != UNIT_OPERATION_RATE)
        unit.direction = g_str_has_suffix(unit_name, "/op") ? BETTER_LOWER : BETTER_UNKNOWN;
    if (!g_str_equal(name, METRIC_TIME))
        read_metric(reading, figures, g_str_equal(name, "gc.alloc.rate.norm") ? METRIC_ALLOCATED : name, unit);
}

static void read_item(Reading *reading, json_object *item) {
    reading_open(reading, member_required(reading, item, "benchmark"), AXES_NONE);
    if (member_text(item, "mode")) reading_axis(reading, "mode", member_text(item, "mode"), AXIS_NAMED);
    if (member_number(item, "threads") > 1)
        reading_axis(reading, "threads", value_text(member(item, "threads")), AXIS_NAMED);
    FOR_EACH_MEMBER(parameter, member(item, "params"))
    reading_axis(reading, parameter.key, value_text(parameter.val), AXIS_NAMED);

    json_object *primary = member(item, "primaryMetric");
    Unit unit = unit_parse(member_required(reading, primary, "scoreUnit"));
    read_metric(reading, primary, unit_metric(unit), unit);
    FOR_EACH_MEMBER(secondary, member(item, "secondaryMetrics")) read_secondary(reading, secondary.key, secondary.val);

    const char *version = member_text(item, "jdkVersion");
    g_autofree char *java = g_strjoin(" ", member_text(item, "vmName") ?: "Java", version, NULL);
    if (version) context_set(&reading->set->context, FACT_COMPILER, java);
}

const JsonFormat jmh_json = {"", recognises, read_item, NULL, NULL};
