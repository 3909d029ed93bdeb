#include "results/results.h"

#include "stats/summary.h"

#include <math.h>
#include <string.h>

const char *clock_name(Clock clock) {
    static const char *const names[CLOCK_COUNT] = {"wall", "cpu", "caller"};
    return names[clock];
}

const char *result_intern(const char *text) {
    static GMutex lock;
    static GStringChunk *texts;
    if (!text) return NULL;
    g_mutex_lock(&lock);
    if (!texts) texts = g_string_chunk_new(1 << 16);
    const char *copy = g_string_chunk_insert_const(texts, text);
    g_mutex_unlock(&lock);
    return copy;
}

const char *direction_name(Direction direction) {
    return direction == BETTER_LOWER ? "lower" : direction == BETTER_HIGHER ? "higher" : NULL;
}

const char *sample_kind_name(SampleKind kind) { return kind == SAMPLE_RESTART ? "restart" : "batch"; }

const char *fact_name(Fact fact) {
    static const char *const names[FACT_COUNT] = {"label", "cpu", "isa", "compiler", "flags", "commit", "environment"};
    return names[fact];
}

void context_set(Context *context, Fact fact, const char *value) {
    g_free(context->facts[fact]);
    context->facts[fact] = g_strdup(value);
}

Context context_copy(const Context *context) {
    Context copy = {0};
    for (Fact fact = 0; fact < FACT_COUNT; fact++) context_set(&copy, fact, context->facts[fact]);
    return copy;
}

void context_clear(Context *context) {
    for (Fact fact = 0; fact < FACT_COUNT; fact++) context_set(context, fact, NULL);
}

const char *context_processor(const Context *context) {
    const char *cpu = context->facts[FACT_CPU];
    if (!cpu || !*cpu || g_str_has_suffix(cpu, UNNAMED_CPU)) return NULL;
    return g_regex_match_simple("^[^:]*: \\d+ CPUs", cpu, G_REGEX_RAW, 0) ? strchr(cpu, ':') + strlen(": ") : cpu;
}

static void remark_free(gpointer data) {
    Remark *remark = data;
    g_free(remark->name);
    g_free(remark->reason);
    g_free(remark);
}

Notes notes_new(void) {
    return (Notes){g_ptr_array_new_with_free_func(remark_free), g_ptr_array_new_with_free_func(remark_free),
                   g_ptr_array_new_with_free_func(g_free), g_ptr_array_new(), NAN};
}

void notes_clear(Notes *notes) {
    g_ptr_array_unref(notes->skipped);
    g_ptr_array_unref(notes->failed);
    g_ptr_array_unref(notes->warnings);
    g_ptr_array_unref(notes->shards);
}

void notes_warn(Notes *notes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(notes->warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void notes_remark(GPtrArray *remarks, const char *name, const char *reason) {
    Remark *remark = g_new(Remark, 1);
    *remark = (Remark){g_strdup(name), g_strdup(reason)};
    g_ptr_array_add(remarks, remark);
}

static void result_free(gpointer data) {
    Result *result = data;
    if (!result) return;
    g_free(result->name);
    g_free(result->metric);
    g_free(result->unit);
    g_array_unref(result->axes);
    g_array_unref(result->samples);
    g_free(result);
}

ResultSet *result_set_new(void) {
    ResultSet *set = g_new0(ResultSet, 1);
    set->results = g_ptr_array_new_with_free_func(result_free);
    set->notes = notes_new();
    return set;
}

void result_set_free(ResultSet *set) {
    context_clear(&set->context);
    g_ptr_array_unref(set->results);
    notes_clear(&set->notes);
    g_free(set);
}

Result *result_set_add(ResultSet *set, const char *name, const char *metric, const char *unit) {
    Result *result = g_new(Result, 1);
    *result = (Result){.name = g_strdup(name),
                       .metric = g_strdup(metric),
                       .unit = g_strdup(unit),
                       .family = result_intern(name),
                       .axes = g_array_new(FALSE, FALSE, sizeof(Axis)),
                       .samples = g_array_new(FALSE, FALSE, sizeof(double)),
                       .mean = NAN,
                       .median = NAN,
                       .deviation = NAN,
                       .count = NAN,
                       .noise = NAN,
                       .items_per_second = NAN,
                       .bytes_per_second = NAN,
                       .copy_share = NAN};
    g_ptr_array_add(set->results, result);
    return result;
}

guint result_hash(gconstpointer key) {
    const char *const *texts = key;
    return g_str_hash(texts[0]) * 31 + g_str_hash(texts[1]);
}

gboolean result_equal(gconstpointer left, gconstpointer right) {
    const char *const *a = left, *const *b = right;
    return g_str_equal(a[0], b[0]) && g_str_equal(a[1], b[1]);
}

double result_value(const Result *result) { return isnan(result->median) ? result->mean : result->median; }

void result_summarise(Result *result) {
    guint count = result->samples->len;
    if (count == 0) return;
    const double *samples = &g_array_index(result->samples, double, 0);
    double mean = stats_mean(samples, count), squares = 0;
    for (guint i = 0; i < count; i++) squares += (samples[i] - mean) * (samples[i] - mean);
    if (isnan(result->mean)) result->mean = mean;
    if (isnan(result->median)) result->median = stats_median(samples, count);
    if (isnan(result->deviation) && count > 1) result->deviation = sqrt(squares / (count - 1));
    /* A lone value with a spread sums up samples that the file does not have. */
    bool is_summary = count == 1 && (!isnan(result->deviation) || !isnan(result->noise));
    if (isnan(result->count) && !is_summary) result->count = count;
}
