/* hyperfine's --export-json. Times are in seconds, and each sample is a process. */
#include "results/formats.h"

static bool recognises(json_object *head G_GNUC_UNUSED, json_object *item) {
    return has_member(item, "command") && (has_member(item, "mean") || has_member(item, "times") ||
                                           has_member(item, "summary") || has_member(item, "measurements"));
}

/* With --ignore-failure it times commands that fail. Some do so by design, as grep does; a crash is no result. */
static bool check_exits(Reading *reading, const char *name, json_object *codes) {
    enum { NOT_RUNNABLE = 126 };
    size_t runs = 0, failures = 0;
    double worst = 0;
    FOR_EACH_IN_LONG_LIST(reading, run, codes) {
        runs++;
        if (json_object_is_type(run, json_type_object) && !has_member(run, "exit_code")) continue;
        json_object *code = json_object_is_type(run, json_type_object) ? member(run, "exit_code") : run;
        double status = code ? fabs(value_number(code)) : INFINITY;
        failures += status != 0;
        worst = fmax(worst, status);
    }
    if (!failures) return true;
    g_autofree char *how = isfinite(worst) ? g_strdup_printf("exit status %g", worst) : g_strdup("a signal");
    g_autofree char *reason = g_strdup_printf("failed with %s in %zu of %zu runs", how, failures, runs);
    bool crashed = worst >= NOT_RUNNABLE || failures < runs;
    if (crashed) reading_failed(reading, reason);
    if (!crashed) notes_warn(&reading->set->notes, "%s %s, so its time may not be its work's", name, reason);
    return !crashed;
}

static void read_summary(Reading *reading, json_object *summary, const char *metric, Unit unit) {
    Result *result =
        reading_mean(reading, metric, unit, member_number(summary, "mean"), member_number(summary, "stddev"));
    if (!isnan(result->mean)) result->median = unit_convert(unit, member_number(summary, "median"));
    result->count = member_number(summary, "count");
    result->sample_kind = SAMPLE_RESTART;
}

static void read_version_1(Reading *reading, json_object *item) {
    list_read_samples(reading, member(item, "times"), METRIC_TIME, SECONDS);
    Result *time = reading_result(reading, METRIC_TIME, SECONDS);
    time->sample_kind = SAMPLE_RESTART;
    if (has_member(item, "mean") || !time->samples->len) read_summary(reading, item, METRIC_TIME, SECONDS);
    reading_mean(reading, METRIC_CPU_TIME, SECONDS, member_number(item, "user") + member_number(item, "system"), NAN);
    list_read_samples(reading, member(item, "memory_usage_byte"), "peak_memory", BYTES);
    reading_result(reading, "peak_memory", BYTES)->sample_kind = SAMPLE_RESTART;
}

static const char *metric_of(const char *key, json_object *figure, Unit *unit) {
    bool is_time = g_str_has_prefix(key, "time_"), is_size = g_str_has_prefix(key, "memory_");
    Unit stated = unit_parse(member_text(figure, "unit") ?: is_time ? "s" : is_size ? "B" : "");
    *unit = stated.kind == UNIT_TIME || stated.kind == UNIT_SIZE ? stated : COST;
    if (g_str_equal(key, "time_wall_clock")) return METRIC_TIME;
    return g_str_equal(key, "time_cpu")               ? METRIC_CPU_TIME
           : g_str_equal(key, "memory_peak_resident") ? "peak_memory"
                                                      : key;
}

static void read_version_2(Reading *reading, json_object *item) {
    Unit unit;
    FOR_EACH_IN_LONG_LIST(reading, run, member(item, "measurements")) {
        FOR_EACH_MEMBER(figure, run) {
            const char *metric = metric_of(figure.key, figure.val, &unit);
            if (has_member(figure.val, "value"))
                reading_sample(reading, metric, unit, member_number(figure.val, "value"))->sample_kind = SAMPLE_RESTART;
        }
    }
    FOR_EACH_MEMBER(figure, member(item, "summary")) {
        const char *metric = metric_of(figure.key, figure.val, &unit);
        read_summary(reading, figure.val, metric, unit);
    }
}

static void read_item(Reading *reading, json_object *item) {
    const char *name = member_text(item, "name") ?: member_required(reading, item, "command");
    reading_open(reading, name, AXES_NONE);
    FOR_EACH_MEMBER(parameter, member(item, "parameters")) {
        const char *value = value_text(member(parameter.val, "value") ?: parameter.val);
        reading_axis(reading, parameter.key, value, g_strstr_len(name, 4096, value) ? AXIS_IMPLIED : AXIS_NAMED);
    }
    json_object *runs = member(item, "measurements");
    if (!check_exits(reading, name, runs ?: member(item, "exit_codes"))) return;
    (runs || has_member(item, "summary") ? read_version_2 : read_version_1)(reading, item);
}

const JsonFormat hyperfine_json = {"results", recognises, read_item, NULL,
                                   LONG_LISTS("times", "exit_codes", "memory_usage_byte", "measurements")};
