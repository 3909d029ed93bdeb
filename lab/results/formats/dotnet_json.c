/* BenchmarkDotNet's JSON exports, full and brief. Times are in ns. */
#include "results/formats.h"
#include "results/formats/dotnet.h"

#include <string.h>

static bool recognises(json_object *head, json_object *item) {
    return has_member(head, "HostEnvironmentInfo") || (has_member(item, "Method") && has_member(item, "Statistics"));
}

/* "N=1&Text=a&b": a value can hold the separator, so only one before `Name=` counts. */
static void read_pairs(Reading *reading, const char *text, const char *separator, const char *job) {
    g_autofree char *copy = g_strdup(text);
    for (char *name = copy, *next, *value; name && (value = strchr(name, '=')); name = next) {
        *value++ = '\0';
        for (next = value; (next = strstr(next, separator)); next++) {
            const char *after = next + strlen(separator);
            size_t size = strspn(after, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
            if (size && after[size] == '=') break;
        }
        if (next) *next = '\0';
        if (next) next += strlen(separator);
        if (job)
            dotnet_job_setting(reading, job, name, value);
        else
            reading_axis(reading, name, value, AXIS_NAMED);
    }
}

/* DisplayInfo reads "Type.Title: Job(Setting=Value, ...) [Parameter=Value, ...]". */
static void read_job(Reading *reading, json_object *item) {
    const char *display = member_text(item, "DisplayInfo") ?: "", *title = member_text(item, "MethodTitle");
    g_autofree char *title_end = g_strconcat(title ?: "", ": ", NULL);
    const char *start = strstr(display, title_end);
    g_autofree char *job = g_strdup(start ? start + strlen(title_end) : "");
    char *parameters = strstr(job, " [");
    if (parameters) *parameters = '\0';
    char *equals = strchr(job, '='), *settings = equals ? memrchr(job, '(', (size_t)(equals - job)) : NULL;
    if (settings && g_str_has_suffix(settings, ")")) settings[strlen(settings) - 1] = '\0';
    if (settings) *settings++ = '\0';
    dotnet_job(reading, job);
    if (settings) read_pairs(reading, settings, ", ", job);
}

static void read_time(Reading *reading, json_object *item, json_object *statistics) {
    Result *time = reading_mean(reading, METRIC_TIME, NANOSECONDS, member_number(statistics, "Mean"),
                                member_number(statistics, "StandardDeviation"));
    if (isnan(time->mean)) return;
    time->median = member_number(statistics, "Median");
    time->count = member_number(statistics, "N");
    list_read_samples(reading, member(statistics, "OriginalValues"), METRIC_TIME, NANOSECONDS);
    if (time->samples->len) return;
    FOR_EACH_IN_LONG_LIST(reading, turn, member(item, "Measurements"))
    if (member_is(turn, "IterationMode", "Result") ||
        (member_is(turn, "IterationMode", "Workload") && member_is(turn, "IterationStage", "Result")))
        reading_sample(reading, METRIC_TIME, NANOSECONDS,
                       member_number(turn, "Nanoseconds") / member_number(turn, "Operations"));
}

static void read_metrics(Reading *reading, json_object *item) {
    json_object *memory = member(item, "Memory");
    double turns = member_number(memory, "TotalOperations");
    if (turns > 0) {
        reading_lone_value(reading, METRIC_ALLOCATED, BYTES, member_number(memory, "BytesAllocatedPerOperation"));
        for (const char *const *name = (const char *const[]){"Gen0", "Gen1", "Gen2", NULL}; *name; name++) {
            g_autofree char *key = g_strconcat(*name, "Collections", NULL);
            if (member_number(memory, key) > 0)
                reading_lone_value(reading, *name, COST, 1000 * member_number(memory, key) / turns);
        }
    }
    FOR_EACH_ITEM(metric, member(item, "Metrics")) {
        json_object *descriptor = member(metric, "Descriptor");
        const char *name = member_text(descriptor, "DisplayName");
        if (!name || g_str_has_prefix(name, "Gen") || member_is(descriptor, "Id", "Allocated Memory")) continue;
        Unit unit = member_is(descriptor, "Unit", "B") ? BYTES : COST;
        if (member_is_true(descriptor, "TheGreaterTheBetter")) unit.direction = BETTER_HIGHER;
        reading_lone_value(reading, name, unit, member_number(metric, "Value"));
    }
}

static void read_item(Reading *reading, json_object *item) {
    const char *space = member_text(item, "Namespace") ?: "", *type = member_text(item, "Type") ?: "";
    g_autofree char *name =
        g_strconcat(space, *space ? "." : "", type, *type ? "." : "", member_required(reading, item, "Method"), NULL);
    reading_open(reading, name, AXES_NONE);
    read_pairs(reading, member_text(item, "Parameters"), "&", NULL);
    read_job(reading, item);
    json_object *statistics = member(item, "Statistics");
    read_time(reading, item, statistics);
    if (statistics) read_metrics(reading, item);
}

static void read_head(Reading *reading, json_object *head) {
    json_object *host = member(head, "HostEnvironmentInfo"), *processor = member(host, "ProcessorName");
    Context *context = &reading->set->context;
    context_set(context, FACT_CPU, member_text(host, "ProcessorName") ?: member_text(processor, "Value"));
    context_set(context, FACT_COMPILER, member_text(host, "RuntimeVersion"));
    if (member_is(host, "Configuration", "DEBUG"))
        notes_warn(&reading->set->notes, "the benchmarks were a debug build");
}

const JsonFormat dotnet_json = {"Benchmarks", recognises, read_item, read_head,
                                LONG_LISTS("OriginalValues", "Measurements")};
