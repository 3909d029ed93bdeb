#include "results/merge.h"

#include "results/shards.h"

#include <math.h>

typedef struct {
    ResultSet *set;
    GHashTable *results, *pooled; /* Result */
    bool differs[FACT_COUNT];
} Merger;

/* Batches of one process are not as far apart as processes are, so they count as one. */
static void reduce_to_restarts(Result *result) {
    double value = result_value(result);
    if (result->sample_kind != SAMPLE_RESTART || !result->samples->len)
        g_array_append_val(g_array_set_size(result->samples, 0), value);
    result->sample_kind = SAMPLE_RESTART;
}

static bool pool(Merger *merger, Result *kept, Result *repeat, const char *source, GError **error) {
    if (!g_str_equal(kept->unit, repeat->unit))
        return lab_fail(error, "%s: %s has its %s in \"%s\", and in \"%s\" in an earlier file", source, kept->name,
                        kept->metric, repeat->unit, kept->unit);
    reduce_to_restarts(kept);
    reduce_to_restarts(repeat);
    g_array_append_vals(kept->samples, repeat->samples->data, repeat->samples->len);
    g_hash_table_add(merger->pooled, kept);
    return true;
}

static bool take_results(Merger *merger, ResultSet *from, GError **error) {
    for (guint i = 0; i < from->results->len; i++) {
        Result *result = from->results->pdata[i], *kept = g_hash_table_lookup(merger->results, result);
        if (kept && !pool(merger, kept, result, from->context.facts[FACT_LABEL], error)) return false;
        if (kept) continue;
        g_hash_table_add(merger->results, result);
        g_ptr_array_add(merger->set->results, g_steal_pointer(&from->results->pdata[i]));
    }
    return true;
}

static void take_notes(Notes *notes, const GPtrArray *sets) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (guint i = 0; i < sets->len; i++) g_ptr_array_add(parts, &((ResultSet *)sets->pdata[i])->notes);
    notes_merge(notes, parts);
    for (guint i = 1; i < notes->shards->len; i++) {
        const Shard *earlier = notes->shards->pdata[i - 1], *shard = notes->shards->pdata[i];
        if (shard->index == earlier->index && shard->count == earlier->count && shard->suite == earlier->suite)
            notes_warn(notes, "shard %u/%u is given twice: in %s and in %s", shard->index, shard->count,
                       earlier->source, shard->source);
    }
}

static void take_context(Merger *merger, const Context *from) {
    for (Fact fact = FACT_LABEL + 1; fact < FACT_COUNT; fact++) {
        const char *kept = merger->set->context.facts[fact], *value = from->facts[fact];
        if (!kept) context_set(&merger->set->context, fact, value);
        if (!kept || !value || merger->differs[fact] || g_str_equal(kept, value)) continue;
        merger->differs[fact] = true;
        notes_warn(&merger->set->notes, "the files differ in their %s: %s has \"%s\", and an earlier one \"%s\"",
                   fact_name(fact), from->facts[FACT_LABEL], value, kept);
    }
}

static void summarise_pools(Merger *merger) {
    const char *first = NULL;
    for (guint i = 0; i < merger->set->results->len; i++) {
        Result *result = merger->set->results->pdata[i];
        if (!g_hash_table_contains(merger->pooled, result)) continue;
        double value = result_value(result);
        result->mean = result->median = result->deviation = result->count = result->noise = NAN;
        result_summarise(result);
        double speed = value / result_value(result);
        result->items_per_second *= speed;
        result->bytes_per_second *= speed;
        result->copy_share *= speed;
        first = first ?: result->name;
    }
    if (first)
        notes_warn(&merger->set->notes,
                   "benchmarks that are in several files, such as %s, are pooled as repeated runs of the same code",
                   first);
}

ResultSet *results_merge(GPtrArray *sets, const char *label, GError **error) {
    g_autoptr(ResultSet) set = sets->len == 1 ? g_ptr_array_steal_index(sets, 0) : result_set_new();
    context_set(&set->context, FACT_LABEL, label);
    if (sets->len == 0) return g_steal_pointer(&set);

    g_autoptr(GHashTable) results = g_hash_table_new(result_hash, result_equal), pooled = g_hash_table_new(NULL, NULL);
    Merger merger = {set, results, pooled, {0}};
    take_notes(&set->notes, sets);
    for (guint i = 0; i < sets->len; i++) {
        ResultSet *from = sets->pdata[i];
        if (!take_results(&merger, from, error)) return NULL;
        take_context(&merger, &from->context);
    }
    summarise_pools(&merger);
    shards_restore_order(&set->notes, set->results, offsetof(Result, name));
    return g_steal_pointer(&set);
}
