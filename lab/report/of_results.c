#include "report/of_results.h"

#include "report/records.h"
#include "report/sections.h"

#include <harness/units.h>

static void record_result(Report *report, json_object *list, const Result *result) {
    json_object *record = list_add_named(list, result->name);
    record_text(record, "metric", result->metric);
    record_text(record, "unit", result->unit);
    record_figure(record, "mean", result->mean);
    record_figure(record, "median", result->median);
    json_object *samples = record_list(record, "samples");
    for (guint i = 0; i < result->samples->len; i++)
        json_object_array_add(samples, json_figure(g_array_index(result->samples, double, i)));
    record_text(record, "clock", clock_name(result->clock));
    record_figure(record, "noise", result->noise);
    record_figure(record, "items_per_second", result->items_per_second);
    record_figure(record, "bytes_per_second", result->bytes_per_second);
    record_figure(record, "copy_share", result->copy_share);
    json_object_array_add(report->rows, json_object_get(record));
}

static void say_rate(Block *table, double per_second, const char *unit) {
    block_say(table, TONE_PLAIN, "%s", isfinite(per_second) ? units_rate(per_second, unit).text : "");
}

static void add_row(Block *table, const Result *time, const Result *cpu_time) {
    block_quote(table, time->name);
    block_say(table, TONE_PLAIN, "%s", units_time(time->median).text);
    block_say(table, TONE_QUIET, "%s", units_margin(time->noise).text);
    block_say(table, TONE_PLAIN, "%s", units_time(cpu_time ? cpu_time->median : NAN).text);
    say_rate(table, time->items_per_second, "/s");
    say_rate(table, time->bytes_per_second, "B/s");
    if (isfinite(time->copy_share))
        block_say(table, TONE_PLAIN, "%.0f%%", 100 * time->copy_share);
    else
        block_quote(table, "");
    block_say(table, TONE_QUIET, "%s", time->clock == TIME_BY_CALLER ? "its own" : "");
}

static void add_table(Report *report, const GPtrArray *times, GHashTable *cpu_times) {
    static const Column columns[] = {{"benchmark", false}, {"time", true},  {"noise", true},   {"cpu time", true},
                                     {"items", true},      {"bytes", true}, {"of copy", true}, {"clock", false}};
    Block *table = report_add_table(report, columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < times->len; i++) {
        const Result *time = times->pdata[i];
        add_row(table, time, g_hash_table_lookup(cpu_times, time->name));
    }
}

Report *report_results(const ResultSet *set) {
    static const char *const row_keys[] = {
        "name",       "metric", "unit",   "mean", "median", "noise", "clock", "items_per_second", "bytes_per_second",
        "copy_share", "status", "detail", NULL};
    Report *report = report_new(row_keys);
    record_figure(report->data, "lanelab", RECORDS_VERSION);
    json_object *context = record_object(report->data, "context");
    record_text(context, "sample", "restart");
    context_record(&set->context, context);

    json_object *list = record_list(report->data, "results");
    g_autoptr(GPtrArray) times = g_ptr_array_new();
    g_autoptr(GHashTable) cpu_times = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < set->results->len; i++) {
        Result *result = set->results->pdata[i];
        record_result(report, list, result);
        if (g_str_equal(result->metric, METRIC_TIME)) g_ptr_array_add(times, result);
        if (g_str_equal(result->metric, METRIC_CPU_TIME)) g_hash_table_insert(cpu_times, result->name, result);
    }

    Block *headline = report_add(report, BLOCK_HEADLINE);
    block_say(headline, TONE_PLAIN, "%u timed", times->len);
    headline_count_notes(headline, &set->notes);
    Block *line = report_continue(report, BLOCK_LINE);
    block_quote(line, set->context.facts[FACT_LABEL]);
    line_add_machine(line, &set->context, &set->notes);
    if (times->len) add_table(report, times, cpu_times);
    report_add_notes(report, &set->notes);
    return report;
}
