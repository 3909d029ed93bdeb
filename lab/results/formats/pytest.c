/* pytest-benchmark's --benchmark-json and its saved runs. Times are in seconds. */
#include "results/formats.h"

#include <string.h>

static bool recognises(json_object *head, json_object *item) {
    return has_member(item, "stats") || (has_member(head, "machine_info") && has_member(head, "commit_info"));
}

/* The name ends with the parameters' values in brackets. */
static void name_item(Reading *reading, json_object *item) {
    const char *name = member_text(item, "fullname") ?: member_required(reading, item, "name");
    reading_open(reading, name, AXES_NONE);
    const char *bracket = g_str_has_suffix(name, "]") ? strchr(name, '[') : NULL;
    if (!bracket) return;
    g_autofree char *family = g_strndup(name, (size_t)(bracket - name));
    g_autofree char *id = g_strndup(bracket + 1, strlen(bracket) - 2);
    reading_family(reading, family);
    json_object *parameters = member(item, "params");
    if (!parameters) reading_axis(reading, "param", id, AXIS_IMPLIED);
    FOR_EACH_MEMBER(parameter, parameters)
    reading_axis(reading, parameter.key, value_text(parameter.val), AXIS_IMPLIED);
}

static void read_item(Reading *reading, json_object *item) {
    name_item(reading, item);
    json_object *stats = member(item, "stats");
    Result *time =
        reading_mean(reading, METRIC_TIME, SECONDS, member_number(stats, "mean"), member_number(stats, "stddev"));
    if (isnan(time->mean)) return;
    time->median = unit_convert(SECONDS, member_number(stats, "median"));
    time->count = member_number(stats, "rounds");
    list_read_samples(reading, member(stats, "data"), METRIC_TIME, SECONDS);
    FOR_EACH_MEMBER(extra, member(item, "extra_info"))
    if (!json_object_is_type(extra.val, json_type_string) && !g_str_equal(extra.key, METRIC_TIME))
        reading_lone_value(reading, extra.key, unit_of_counter(extra.key), value_number(extra.val));
}

static void read_head(Reading *reading, json_object *head) {
    json_object *machine = member(head, "machine_info"), *cpu = member(machine, "cpu");
    json_object *commit = member(head, "commit_info");
    Context *context = &reading->set->context;
    g_autofree char *host =
        member_text(machine, "node") ? g_strconcat(member_text(machine, "node"), ": " UNNAMED_CPU, NULL) : NULL;
    context_set(context, FACT_CPU, member_text(cpu, "brand_raw") ?: member_text(cpu, "brand") ?: host);
    context_set(context, FACT_ISA, member_text(machine, "machine"));
    if (!member_is(commit, "id", "unversioned")) context_set(context, FACT_COMMIT, member_text(commit, "id"));
    const char *version = member_text(machine, "python_version");
    g_autofree char *python = g_strjoin(" ", member_text(machine, "python_implementation") ?: "Python", version, NULL);
    if (version) context_set(context, FACT_COMPILER, python);
}

const JsonFormat pytest_json = {"benchmarks", recognises, read_item, read_head, LONG_LISTS("data")};
