#include "compare/read.h"

#include "compare/parse.h"
#include "results/merge.h"
#include "results/parse.h"
#include "results/shards.h"
#include "results/sources.h"

typedef struct {
    Merger *merger;
    GPtrArray *sets;         /* ResultSet; NULL if none are wanted */
    const char *compared_in; /* the latest file with a comparison; interned */
} Gathered;

static bool take(void *state, const char *source, const char *suite, const GString *text, GError **error) {
    Gathered *gathered = state;
    guint before = merger_count(gathered->merger);
    if (!parse_comparisons(source, text, gathered->merger, error)) return false;
    if (merger_count(gathered->merger) > before) {
        gathered->compared_in = result_intern(source);
        return true;
    }
    /* Even unwanted, this tells a file that was cut short from one that is something else. */
    g_autoptr(ResultSet) set = parse_results(source, suite, text, error);
    if (!set) return false;
    if (gathered->sets)
        g_ptr_array_add(gathered->sets, g_steal_pointer(&set));
    else
        g_set_error(error, LAB_ERROR, LAB_ERROR_NO_RESULTS, "%s: it holds results, and not the JSON of `lanelab ab`",
                    source);
    return gathered->sets;
}

static Comparison *finish(Merger *merger, const Harvest *harvest) {
    Comparison *comparison = merger_finish(merger);
    shards_note_missing(&comparison->notes);
    harvest_warn(harvest, &comparison->notes);
    return comparison;
}

Comparison *comparison_read(const char *path, GError **error) {
    g_autoptr(Merger) merger = merger_new();
    Harvest harvest = {.take = take, .state = &(Gathered){.merger = merger}};
    return harvest_paths(&harvest, (const char *[]){path, NULL}, error) ? finish(merger, &harvest) : NULL;
}

Comparison *comparison_parse(const char *source, const char *text, size_t size, GError **error) {
    g_autoptr(Merger) merger = merger_new();
    Harvest harvest = {.take = take, .state = &(Gathered){.merger = merger}};
    return harvest_text(&harvest, source, text, size, error) ? finish(merger, &harvest) : NULL;
}

bool saved_read_all(const char *const *paths, Saved *saved, GError **error) {
    g_autoptr(Merger) merger = merger_new();
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)result_set_free);
    Gathered gathered = {.merger = merger, .sets = sets};
    Harvest harvest = {.take = take, .state = &gathered};
    if (!harvest_paths(&harvest, paths, error)) return false;
    if (gathered.compared_in && sets->len)
        return lab_fail(error, "%s holds a comparison and %s holds results, which do not merge", gathered.compared_in,
                        ((const ResultSet *)sets->pdata[0])->context.facts[FACT_LABEL]);
    if (gathered.compared_in) return (saved->comparison = finish(merger, &harvest));

    g_autofree char *label = harvest_label(paths);
    saved->results = results_merge(sets, label, error);
    if (saved->results) harvest_warn(&harvest, &saved->results->notes);
    return saved->results;
}

void saved_clear(Saved *saved) {
    g_clear_pointer(&saved->results, result_set_free);
    g_clear_pointer(&saved->comparison, comparison_free);
}
