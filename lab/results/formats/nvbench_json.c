/* nvbench's --json. Before layout 1.0.0 its lists were objects, keyed by display names. */
#include "results/formats.h"

#include <string.h>

/* Tags without their "nv/", and the old keys. */
typedef struct {
    const char *metric, *tag, *old_key, *old_noise_key, *count_tag, *old_count_key;
    Clock clock;
} Timing;

static const Timing timings[] = {
    {METRIC_TIME, "cold/time/gpu", "Average GPU Time (Cold)", "GPU Relative Standard Deviation (Cold)", "cold",
     "Number of Samples (Cold)", TIME_BY_CALLER},
    {METRIC_TIME, "cpu_only/time/cpu", "", "", "cpu_only", "", TIME_BY_WALL},
    {METRIC_CPU_TIME, "cold/time/cpu", "Average CPU Time (Cold)", "CPU Relative Standard Deviation (Cold)", "cold",
     "Number of Samples (Cold)", TIME_BY_WALL},
    {"batch_time", "batch/time/gpu", "Average GPU Time (Batch)", "", "batch", "Number of Samples (Batch)",
     TIME_BY_CALLER}};

static bool recognises(json_object *head, json_object *item) {
    return has_member(item, "states") || has_member(member(member(head, "meta"), "version"), "nvbench");
}

static double summary_value(json_object *summary) {
    FOR_EACH_ITEM(datum, member(summary, "data"))
    if (member_is(datum, "name", "value")) return member_number(datum, "value");
    return member_number(member(summary, "value"), "value");
}

static double figure(json_object *summaries, const char *group, const char *leaf, const char *old_key) {
    g_autofree char *tag = g_strconcat("nv/", group, "/", leaf, NULL);
    FOR_EACH_ITEM(summary, summaries)
    if (member_is(summary, "tag", tag)) return summary_value(summary);
    return summary_value(member(summaries, old_key));
}

static bool read_timing(Reading *reading, json_object *summaries, const Timing *timing, const char *metric) {
    double mean = figure(summaries, timing->tag, "mean", timing->old_key);
    if (isnan(mean)) return false;
    double deviation = mean * figure(summaries, timing->tag, "stdev/relative", timing->old_noise_key);
    Result *result = reading_mean(reading, metric, SECONDS, mean, deviation);
    if (!isnan(result->mean)) result->median = unit_convert(SECONDS, figure(summaries, timing->tag, "median", ""));
    result->count = figure(summaries, timing->count_tag, "sample_size", timing->old_count_key);
    result->clock = timing->clock;
    return true;
}

static void read_figures(Reading *reading, json_object *summaries) {
    bool timed = false;
    for (size_t i = 0; i < G_N_ELEMENTS(timings); i++)
        timed |= read_timing(reading, summaries, &timings[i], timed ? timings[i].metric : METRIC_TIME);
    if (!timed) reading_skipped(reading, "the file gives no time for it");
    for (const char *const *group = (const char *const[]){"cold", "cpu_only", NULL}; *group; group++) {
        double items = figure(summaries, *group, "bw/item_rate", "Element Throughput");
        double bytes = figure(summaries, *group, "bw/global/bytes_per_second", "Average Global Memory Throughput");
        if (!isnan(items)) reading_mean(reading, METRIC_ITEM_RATE, PER_SECOND, items, NAN);
        if (!isnan(bytes)) reading_mean(reading, METRIC_BYTE_RATE, BYTES_PER_SECOND, bytes, NAN);
    }
    FOR_EACH_ITEM(summary, summaries) {
        const char *tag = member_text(summary, "tag");
        if (!tag || g_str_has_prefix(tag, "nv/") || has_member(summary, "hide")) continue;
        Unit unit = member_is(summary, "hint", "duration")    ? SECONDS
                    : member_is(summary, "hint", "bytes")     ? BYTES
                    : member_is(summary, "hint", "byte_rate") ? BYTES_PER_SECOND
                    : member_is(summary, "hint", "item_rate") ? PER_SECOND
                                                              : unit_of_counter(tag);
        if (!g_str_equal(tag, METRIC_TIME)) reading_mean(reading, tag, unit, summary_value(summary), NAN);
    }
}

/* A value is spelled as in nvbench's tables: 2^6 and 0.0003, not 64 and 0.00030000000000000003. */
static void read_axis(Reading *reading, const char *state_name, const char *name, json_object *axis) {
    const char *value = value_text(member(axis, "value"));
    double number = number_whole(value);
    g_autofree char *power = g_strdup_printf("%s=2^%g", name, log2(number));
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (member_is(axis, "type", "int64") && strstr(state_name, power)) value = power + strlen(name) + 1;
    if (member_is(axis, "type", "float64") && !isnan(number))
        value = g_ascii_formatd(digits, sizeof digits, "%.5g", number);
    reading_axis(reading, name, value, AXIS_NAMED);
}

static void read_state(Reading *reading, const char *benchmark, const char *name, json_object *state) {
    enum { LONGEST_NAME = 4096 };
    if (strlen(name) > LONGEST_NAME) name = "";
    reading_open(reading, benchmark, AXES_NONE);
    if (member_number(state, "device") >= 0)
        reading_axis(reading, "Device", value_text(member(state, "device")), AXIS_NAMED);
    json_object *axes = member(state, "axis_values");
    FOR_EACH_ITEM(axis, axes) read_axis(reading, name, member_required(reading, axis, "name"), axis);
    FOR_EACH_MEMBER(axis, axes) read_axis(reading, name, axis.key, axis.val);

    const char *reason = member_text(state, "skip_reason") ?: "";
    if (!member_is_true(state, "is_skipped"))
        read_figures(reading, member(state, "summaries"));
    else
        (g_str_has_prefix(reason, "Unexpected error") ? reading_failed : reading_skipped)(reading, reason);
}

static void read_item(Reading *reading, json_object *item) {
    const char *name = member_required(reading, item, "name");
    FOR_EACH_IN_LONG_LIST(reading, state, member(item, "states"))
    read_state(reading, name, member_text(state, "name") ?: "", state);
    FOR_EACH_MEMBER(state, member(item, "states")) read_state(reading, name, state.key, state.val);
}

static void read_head(Reading *reading, json_object *head) {
    g_autoptr(GString) names = g_string_new(NULL);
    const char *last = NULL;
    FOR_EACH_ITEM(device, member(head, "devices")) {
        const char *name = member_text(device, "name");
        if (name && g_strcmp0(name, last)) g_string_append_printf(names, "%s%s", last ? ", " : "", name);
        last = name ?: last;
    }
    if (last) context_set(&reading->set->context, FACT_CPU, names->str);
}

const JsonFormat nvbench_json = {"benchmarks", recognises, read_item, read_head, LONG_LISTS("states")};
