#include "report/of_results.h"

#include "report/amounts.h"
#include "report/sections.h"
#include "results/records.h"

#include <harness/units.h>
#include <math.h>

static json_object *result_record(const void *item) {
    const Result *result = item;
    json_object *record = json_of_text("name", result->name);
    record_text(record, "metric", result->metric);
    record_text(record, "unit", *result->unit ? result->unit : NULL);
    record_figure(record, "mean", result->mean);
    record_figure(record, "median", result->median);
    record_samples(record, "samples", result->samples);
    record_text(record, "sample", sample_kind_name(result->sample_kind));
    record_figure(record, "deviation", result->deviation);
    record_figure(record, "count", result->count);
    record_figure(record, "noise", result->noise);
    record_text(record, "better", direction_name(result->direction));
    record_text(record, "clock", g_str_equal(result->unit, "ns") ? clock_name(result->clock) : NULL);
    record_figure(record, "items_per_second", result->items_per_second);
    record_figure(record, "bytes_per_second", result->bytes_per_second);
    record_figure(record, "copy_share", result->copy_share);
    record_axes(record, result->family, result->axes);
    return record;
}

/* The metrics that stand in the row of their benchmark's time. */
enum { BESIDE_CPU_TIME, BESIDE_ALLOCATED, BESIDE_ALLOCATIONS, BESIDE_COUNT };

static const char *const beside_metrics[BESIDE_COUNT] = {METRIC_CPU_TIME, METRIC_ALLOCATED, METRIC_ALLOCATIONS};

typedef struct {
    const Result *time, *beside[BESIDE_COUNT];
} TimeRow;

static void say_result(Block *table, const Result *result) {
    g_autofree char *text = result ? amount_text(result_value(result), result->unit) : NULL;
    block_say(table, TONE_PLAIN, "%s", text ?: "");
}

static void say_rate(Block *table, double per_second, const char *unit) {
    block_say(table, TONE_PLAIN, "%s", isfinite(per_second) ? units_rate(per_second, unit).text : "");
}

static void say_share(Block *table, Tone tone, int decimals, double share) {
    if (isfinite(share))
        block_say(table, tone, "%.*f%%", decimals, 100 * share);
    else
        block_quote(table, "");
}

/* The deviation is shown only for want of an interval. */
static void say_spread(Block *table, const Result *result) {
    bool has_noise = !isnan(result->noise);
    block_say(table, TONE_QUIET, "%s", has_noise ? units_margin(result->noise).text : "");
    say_share(table, TONE_QUIET, 1, has_noise ? NAN : result->deviation / fabs(result->mean));
    if (!has_noise && result->count > 1)
        block_say(table, TONE_QUIET, "%.0f", result->count);
    else
        block_quote(table, "");
}

static void add_time_table(Report *report, const GArray *rows) {
    static const Column columns[] = {{"benchmark", false}, {"time", true},        {"noise", true},
                                     {"deviation", true},  {"samples", true},     {"cpu time", true},
                                     {"allocated", true},  {"allocations", true}, {"items", true},
                                     {"bytes", true},      {"of copy", true},     {"clock", false}};
    Block *table = report_add_table(report, columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < rows->len; i++) {
        const TimeRow *row = &g_array_index(rows, TimeRow, i);
        block_quote(table, row->time->name);
        say_result(table, row->time);
        say_spread(table, row->time);
        for (int column = 0; column < BESIDE_COUNT; column++) say_result(table, row->beside[column]);
        say_rate(table, row->time->items_per_second, "/s");
        say_rate(table, row->time->bytes_per_second, "B/s");
        say_share(table, TONE_PLAIN, 0, row->time->copy_share);
        block_say(table, TONE_QUIET, "%s", row->time->clock == TIME_BY_CALLER ? "its own" : "");
    }
}

static void add_other_table(Report *report, const GPtrArray *others) {
    static const Column columns[] = {{"benchmark", false}, {"metric", false}, {"value", true},  {"noise", true},
                                     {"deviation", true},  {"samples", true}, {"better", false}};
    Block *table = report_add_table(report, columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < others->len; i++) {
        const Result *result = others->pdata[i];
        block_quote(table, result->name);
        block_quote(table, result->metric);
        say_result(table, result);
        say_spread(table, result);
        block_say(table, TONE_QUIET, "%s", direction_name(result->direction) ?: "");
    }
}

static bool place_beside(TimeRow *row, const Result *result) {
    for (int column = 0; column < BESIDE_COUNT; column++)
        if (g_str_equal(result->metric, beside_metrics[column])) return (row->beside[column] = result);
    return result == row->time || g_str_equal(result->metric, METRIC_BYTE_RATE) ||
           g_str_equal(result->metric, METRIC_ITEM_RATE);
}

static void sort_out(const GPtrArray *results, GArray *rows, GPtrArray *others) {
    g_autoptr(GHashTable) row_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < results->len; i++) {
        const Result *result = results->pdata[i];
        if (!g_str_equal(result->metric, METRIC_TIME)) continue;
        g_array_append_vals(rows, &(TimeRow){.time = result}, 1);
        g_hash_table_insert(row_numbers, result->name, GUINT_TO_POINTER(rows->len));
    }
    for (guint i = 0; i < results->len; i++) {
        Result *result = results->pdata[i];
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(row_numbers, result->name));
        if (!number || !place_beside(&g_array_index(rows, TimeRow, number - 1), result))
            g_ptr_array_add(others, result);
    }
}

static void record_set(Report *report, const ResultSet *set) {
    record_figure(report->data, "lanelab", RESULTS_VERSION);
    json_object *context = record_object(report->data, "context");
    report_stream_array(report, "results", set->results, result_record);
    SampleKind kind = SAMPLE_RESTART;
    for (guint i = 0; i < set->results->len; i++) {
        const Result *result = set->results->pdata[i];
        if (result->sample_kind != SAMPLE_RESTART) kind = result->sample_kind;
    }
    record_text(context, "sample", sample_kind_name(kind));
    record_context(context, &set->context);
}

Report *report_results(const ResultSet *set) {
    static const char *const row_keys[] = {"name",       "metric",           "unit",
                                           "mean",       "median",           "noise",
                                           "clock",      "items_per_second", "bytes_per_second",
                                           "copy_share", "deviation",        "count",
                                           "better",     "status",           "detail",
                                           NULL};
    Report *report = report_new(row_keys);
    record_set(report, set);

    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(TimeRow));
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    sort_out(set->results, rows, others);
    Block *headline = report_add(report, BLOCK_HEADLINE);
    block_say(headline, TONE_PLAIN, "%u timed", rows->len);
    headline_count(headline, others->len, TONE_PLAIN, others->len == 1 ? "other figure" : "other figures");
    headline_count_notes(headline, &set->notes);
    Block *line = report_continue(report, BLOCK_LINE);
    block_quote(line, set->context.facts[FACT_LABEL]);
    line_add_machine(line, &set->context, &set->notes);
    if (rows->len) add_time_table(report, rows);
    if (others->len) add_other_table(report, others);
    report_add_notes(report, &set->notes);
    return report;
}
