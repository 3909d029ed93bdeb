#include "results/reading.h"

#include "base/text.h"
#include "results/decode.h"
#include "results/naming.h"

#include <string.h>

typedef struct {
    const Benchmark *benchmark;
    const char *metric;
    Result *result;
} Entry;

static guint entry_hash(gconstpointer key) {
    const Entry *entry = key;
    return g_direct_hash(entry->benchmark) * 31 + g_str_hash(entry->metric);
}

static gboolean entry_equal(gconstpointer left, gconstpointer right) {
    const Entry *a = left, *b = right;
    return a->benchmark == b->benchmark && g_str_equal(a->metric, b->metric);
}

Reading reading_new(const char *source, const char *text, size_t size) {
    return (Reading){.source = source,
                     .text = text,
                     .end = text + size,
                     .at = text,
                     .next = text,
                     .set = result_set_new(),
                     .line = g_string_new(NULL),
                     .benchmarks = g_ptr_array_new_with_free_func((GDestroyNotify)benchmark_free),
                     .by_name = g_hash_table_new(g_str_hash, g_str_equal),
                     .entries = g_hash_table_new_full(entry_hash, entry_equal, g_free, NULL)};
}

void reading_clear(Reading *reading) {
    g_clear_pointer(&reading->set, result_set_free);
    g_free(reading->error);
    g_string_free(reading->line, TRUE);
    g_ptr_array_unref(reading->benchmarks);
    g_hash_table_unref(reading->by_name);
    g_hash_table_unref(reading->entries);
}

char *reading_line(Reading *reading) {
    if (reading->error || reading->next >= reading->end) return NULL;
    const char *start = reading->at = reading->next;
    const char *end = memchr(start, '\n', (size_t)(reading->end - start)) ?: reading->end;
    reading->next = end + (end < reading->end);
    while (start < end && g_ascii_isspace(*start)) start++;
    while (start < end && g_ascii_isspace(end[-1])) end--;
    return memcpy(g_string_set_size(reading->line, (size_t)(end - start))->str, start, (size_t)(end - start));
}

bool reading_fail(Reading *reading, const char *format, ...) {
    if (reading->error) return false;
    va_list arguments;
    va_start(arguments, format);
    reading->error = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    reading->error_at = reading->at;
    return false;
}

void reading_open(Reading *reading, const char *name, AxisStyle style) {
    reading->current = benchmark_new(name, style);
    g_ptr_array_add(reading->benchmarks, reading->current);
    g_hash_table_replace(reading->by_name, reading->current->stem, reading->current);
}

bool reading_select(Reading *reading, const char *name, AxisStyle style) {
    if (reading->current && g_str_equal(reading->current->stem, name)) return false;
    reading->current = g_hash_table_lookup(reading->by_name, name);
    if (reading->current) return false;
    reading_open(reading, name, style);
    return true;
}

void reading_axis(Reading *reading, const char *name, const char *value, AxisUse use) {
    benchmark_add_axis(reading->current, name, value, use);
}

void reading_axes_of(Reading *reading, const char *name, AxisStyle style) {
    benchmark_split_name(reading->current, name, style);
}

void reading_family(Reading *reading, const char *family) { reading->current->family = result_intern(family); }

void reading_failed(Reading *reading, const char *reason) {
    if (!reading->current->failure) reading->current->failure = g_strdup(reason && *reason ? reason : "it failed");
}

void reading_skipped(Reading *reading, const char *reason) {
    if (!reading->current->skip) reading->current->skip = g_strdup(reason && *reason ? reason : "it was skipped");
}

Result *reading_result(Reading *reading, const char *metric, Unit unit) {
    /* Most samples are of a benchmark's first metric, which needs no hashing. */
    const GPtrArray *known = reading->current->results;
    Result *first = known->len ? known->pdata[0] : NULL;
    if (first && g_str_equal(first->metric, metric) && g_str_equal(first->unit, unit.name)) return first;

    Entry key = {reading->current, metric, NULL}, *entry = g_hash_table_lookup(reading->entries, &key);
    if (entry && !g_str_equal(entry->result->unit, unit.name))
        reading_fail(reading, "%s has its %s in both \"%s\" and \"%s\"", reading->current->stem, metric,
                     entry->result->unit, unit.name);
    if (entry) return entry->result;
    if (g_str_equal(metric, METRIC_TIME) && !g_str_equal(unit.name, "ns"))
        reading_fail(reading, "%s has its time in \"%s\", which is not a unit of time", reading->current->stem,
                     unit.name);

    Result *result = key.result = result_set_add(reading->set, "", metric, unit.name);
    result->direction = unit.direction;
    result->clock = g_str_equal(metric, METRIC_CPU_TIME) ? TIME_BY_CPU : TIME_BY_WALL;
    key.metric = result->metric;
    g_hash_table_add(reading->entries, g_memdup2(&key, sizeof key));
    g_ptr_array_add(reading->current->results, result);
    return result;
}

/* NaN for a value that is no measurement. */
static double convert(Reading *reading, const char *metric, Unit unit, double value) {
    double converted = unit_convert(unit, value);
    bool sound = isfinite(value) && isfinite(converted);
    if ((sound && converted >= 0) || !g_str_equal(metric, METRIC_TIME)) return sound ? converted : NAN;
    g_autofree char *reason = g_strdup_printf("its %s is given as %g", unit.kind == UNIT_TIME ? "time" : "rate", value);
    reading_failed(reading, isnan(value) ? "the file gives no time for it" : reason);
    return NAN;
}

Result *reading_sample(Reading *reading, const char *metric, Unit unit, double value) {
    Result *result = reading_result(reading, metric, unit);
    double sample = convert(reading, metric, unit, value);
    if (!isnan(sample)) g_array_append_val(result->samples, sample);
    return result;
}

Result *reading_lone_value(Reading *reading, const char *metric, Unit unit, double value) {
    Result *result = reading_mean(reading, metric, unit, value, NAN);
    result->median = result->mean;
    return result;
}

Result *reading_mean(Reading *reading, const char *metric, Unit unit, double mean, double deviation) {
    Result *result = reading_result(reading, metric, unit);
    result->mean = convert(reading, metric, unit, mean);
    result->deviation = unit.kind == UNIT_OPERATION_RATE ? result->mean * deviation / mean : unit.scale * deviation;
    return result;
}

static double spread_or_unknown(double figure) { return isfinite(figure) && figure >= 0 ? figure : NAN; }

static void finish_results(const Benchmark *benchmark) {
    Result *time = NULL;
    for (guint i = 0; i < benchmark->results->len; i++) {
        Result *result = benchmark->results->pdata[i];
        g_free(result->name);
        g_array_unref(result->axes);
        result->name = g_strdup(benchmark->name);
        result->family = benchmark->family;
        result->axes = g_array_ref(benchmark->axes);
        result->count = result->count >= 1 ? spread_or_unknown(result->count) : NAN;
        result->deviation = result->count == 1 ? NAN : spread_or_unknown(result->deviation);
        result->noise = spread_or_unknown(result->noise);
        if (!isfinite(result->median) || (result->median < 0 && g_str_equal(result->unit, "ns"))) result->median = NAN;
        result_summarise(result);
        if (g_str_equal(result->metric, METRIC_TIME)) time = result;
    }
    for (guint i = 0; time && i < benchmark->results->len; i++) {
        const Result *rate = benchmark->results->pdata[i];
        if (g_str_equal(rate->metric, METRIC_BYTE_RATE)) time->bytes_per_second = result_value(rate);
        if (g_str_equal(rate->metric, METRIC_ITEM_RATE)) time->items_per_second = result_value(rate);
    }
}

/* Also warns of times of 0, which no ratio can be made of. */
static void drop_empty_results(ResultSet *set) {
    guint kept = 0, zeros = 0;
    const char *first_zero = NULL;
    for (guint i = 0; i < set->results->len; i++) {
        Result *result = set->results->pdata[i];
        if (!isfinite(result_value(result))) continue;
        if (result_value(result) == 0 && g_str_equal(result->metric, METRIC_TIME) && !zeros++)
            first_zero = result->name;
        set->results->pdata[i] = set->results->pdata[kept];
        set->results->pdata[kept++] = result;
    }
    g_ptr_array_set_size(set->results, (gint)kept);
    if (zeros)
        texts_add_once(set->notes.warnings,
                       "%s%s has a time of 0: the work was optimised away, or the unit is too coarse", first_zero,
                       zeros > 1 ? ", among others," : "");
}

bool reading_check(const Reading *reading, GError **error) {
    if (!reading->error) return true;
    size_t line = count_line_ends(reading->text, reading->error_at) + 1;
    return lab_fail(error, "%s:%zu: %.600s", reading->source, line, reading->error);
}

ResultSet *reading_finish(Reading *reading, GError **error) {
    if (!reading_check(reading, error)) return NULL;
    Notes *notes = &reading->set->notes;
    benchmarks_settle_names(reading->benchmarks, notes);
    for (guint i = 0; i < reading->benchmarks->len; i++) {
        const Benchmark *benchmark = reading->benchmarks->pdata[i];
        finish_results(benchmark);
        if (benchmark->failure) notes_remark(notes->failed, benchmark->name, benchmark->failure);
        if (benchmark->skip) notes_remark(notes->skipped, benchmark->name, benchmark->skip);
    }
    drop_empty_results(reading->set);
    return g_steal_pointer(&reading->set);
}
