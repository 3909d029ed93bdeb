#include "history/intake.h"

#include "compare/parse.h"
#include "results/document.h"
#include "results/formats/action.h"
#include "results/parse.h"
#include "results/sources.h"

#include <string.h>

static GArray *measurements_of_results(const ResultSet *set) {
    GArray *measurements = g_array_sized_new(FALSE, FALSE, sizeof(Measurement), set->results->len);
    for (guint i = 0; i < set->results->len; i++) {
        const Result *result = set->results->pdata[i];
        double value = result_value(result), mean = result->mean == value ? NAN : result->mean;
        Measurement measurement = {
            result_intern(result->name), result_intern(result->metric),
            result_intern(result->unit), result->family,
            result->direction,           {value, NAN, NAN, mean, result->deviation, result->count, result->noise}};
        g_array_append_val(measurements, measurement);
    }
    return measurements;
}

static GArray *measurements_of_changes(const Comparison *comparison) {
    GArray *measurements = g_array_sized_new(FALSE, FALSE, sizeof(Measurement), comparison->changes->len);
    for (guint i = 0; i < comparison->changes->len; i++) {
        const Change *change = comparison->changes->pdata[i];
        Ratio ratio = change->ratio;
        bool has_figures = isfinite(change->before) && isfinite(change->after);
        if (!has_figures && !isfinite(ratio.estimate)) continue;
        Measurement measurement = {result_intern(change->name),
                                   change->metric,
                                   change->unit,
                                   change->family,
                                   change->direction,
                                   {has_figures ? change->after : ratio.estimate, has_figures ? change->before : 1,
                                    ratio.estimate, NAN, NAN, change->samples ? (double)change->samples : NAN,
                                    (ratio.high - ratio.low) / 2 / ratio.estimate}};
        g_array_append_val(measurements, measurement);
    }
    return measurements;
}

/* Counts join their benchmarks' other metrics, unless the file has that metric already. */
static void read_counts(Reading *reading, json_object *head) {
    GArray *measurements = reading->state;
    g_autoptr(GHashTable) families = g_hash_table_new(NULL, NULL), counted = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < measurements->len; i++) {
        const Measurement *measurement = &g_array_index(measurements, Measurement, i);
        g_hash_table_insert(families, (char *)measurement->name, (char *)measurement->family);
        if (g_str_equal(measurement->metric, METRIC_INSTRUCTIONS)) g_hash_table_add(counted, (char *)measurement->name);
    }
    bool paired = has_member(head, "comparisons");
    FOR_EACH_ITEM(item, member(head, "instructions")) {
        const char *name = result_intern(member_text(item, "name")), *family = g_hash_table_lookup(families, name);
        double count = member_number(item, paired ? "ir_after" : "ir"),
               base = paired ? member_number(item, "ir_before") : NAN;
        if (!family || !isfinite(count) || (paired && !isfinite(base)) || !g_hash_table_add(counted, (char *)name))
            continue;
        Measurement measurement = {name,
                                   result_intern(METRIC_INSTRUCTIONS),
                                   result_intern(""),
                                   family,
                                   BETTER_LOWER,
                                   {count, base, count / base, NAN, NAN, NAN, NAN}};
        g_array_append_val(measurements, measurement);
    }
}

static bool is_own(json_object *head, json_object *item G_GNUC_UNUSED) { return has_member(head, "lanelab"); }

/* What --instructions adds to a report is no part of its results. */
static void add_instructions(const GString *text, GArray *measurements) {
    static const JsonFormat format = {NULL, is_own, NULL, read_counts, NULL};
    g_auto(Reading) reading = reading_new("", text->str, text->len);
    reading.state = measurements;
    reading.next = strstr(text->str, "\"instructions\"") ? document_find(text->str) : NULL;
    if (reading.next) document_read(&reading, (const JsonFormat *[]){&format, NULL});
}

static bool deliver(Recorder *recorder, const char *source, const GString *text, const Delivery *delivery,
                    const Notes *notes, GError **error) {
    Notes *ours = &recorder_receipt(recorder)->notes;
    for (guint i = 0; i < notes->warnings->len; i++) notes_warn(ours, "%s", (const char *)notes->warnings->pdata[i]);
    for (guint i = 0; i < notes->failed->len; i++) {
        const Remark *remark = notes->failed->pdata[i];
        if (!g_str_has_prefix(remark->name, "shard "))
            notes_warn(ours, "%s: %s failed, and has no point: %s", source, remark->name, remark->reason);
    }
    add_instructions(text, delivery->measurements);
    if (recorder_take(recorder, delivery, error)) return true;
    g_prefix_error(error, "%s: ", source);
    return false;
}

static bool take_comparison(Recorder *recorder, const char *source, const GString *text, Merger *merger,
                            GError **error) {
    g_autoptr(Comparison) comparison = merger_finish(merger);
    for (Fact fact = FACT_CPU; fact < FACT_COUNT; fact++)
        if (fact != FACT_COMMIT && g_strcmp0(comparison->before.facts[fact], comparison->after.facts[fact]) != 0)
            notes_warn(&comparison->notes, "%s: the sides differ in their %s, so the ratios are not the commits' alone",
                       source, fact_name(fact));
    g_autoptr(GArray) measurements = measurements_of_changes(comparison);
    Delivery delivery = {&comparison->after, &comparison->before, .measurements = measurements};
    return deliver(recorder, source, text, &delivery, &comparison->notes, error);
}

static bool take_past_run(void *recorder, const ResultSet *set, const Commit *commit, const char *repository,
                          GError **error) {
    g_autoptr(GArray) measurements = measurements_of_results(set);
    return recorder_take(recorder, &(Delivery){&set->context, NULL, commit, repository, measurements}, error);
}

static bool take(void *recorder, const char *source, const char *suite, const GString *text, GError **error) {
    bool is_past = false;
    if (!action_read_past(source, text, take_past_run, recorder, &is_past, error)) return false;
    if (is_past) return true;
    g_autoptr(Merger) merger = merger_new();
    if (!parse_comparisons(source, text, merger, error)) return false;
    if (merger_count(merger)) return take_comparison(recorder, source, text, merger, error);
    g_autoptr(ResultSet) set = parse_results(source, suite, text, error);
    if (!set) return false;
    g_autoptr(GArray) measurements = measurements_of_results(set);
    return deliver(recorder, source, text, &(Delivery){&set->context, .measurements = measurements}, &set->notes,
                   error);
}

bool intake_paths(Recorder *recorder, const char *const *paths, GError **error) {
    Harvest harvest = {.take = take, .state = recorder};
    if (!harvest_paths(&harvest, paths, error)) return false;
    harvest_warn(&harvest, &recorder_receipt(recorder)->notes);
    return true;
}

bool intake_text(Recorder *recorder, const char *source, const GString *text, GError **error) {
    return take(recorder, source, NULL, text, error);
}
