#include "measure/readout.h"

#include "results/read.h"

#include <math.h>

static GHashTable *remarks_by_name(const GPtrArray *remarks) {
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < remarks->len; i++)
        g_hash_table_insert(table, ((Remark *)remarks->pdata[i])->name, remarks->pdata[i]);
    return table;
}

Readout *readout_parse(const char *source, const GString *text, GError **error) {
    ResultSet *set = results_parse(source, text->str, text->len, error);
    if (!set) return NULL;
    Readout *readout = g_new(Readout, 1);
    *readout = (Readout){set, g_hash_table_new(result_hash, result_equal), remarks_by_name(set->notes.failed),
                         remarks_by_name(set->notes.skipped)};
    for (guint i = 0; i < set->results->len; i++) g_hash_table_add(readout->results, set->results->pdata[i]);
    return readout;
}

void readout_free(Readout *readout) {
    g_hash_table_unref(readout->results);
    g_hash_table_unref(readout->failures);
    g_hash_table_unref(readout->skips);
    result_set_free(readout->set);
    g_free(readout);
}

const Result *readout_find(const Readout *readout, const char *name, const char *metric, GError **error) {
    const Remark *failure = g_hash_table_lookup(readout->failures, name);
    const Remark *remark = failure ? failure : g_hash_table_lookup(readout->skips, name);
    const Result *result =
        g_hash_table_lookup(readout->results, &(Result){.name = (char *)name, .metric = (char *)metric});
    if (remark)
        g_set_error_literal(error, LAB_ERROR, failure ? LAB_ERROR_TROUBLE : LAB_ERROR_SKIPPED,
                            remark->reason ? remark->reason : "no reason is given");
    else if (!result)
        lab_fail(error, "gave no %s for it; names must be the same in every launch", metric);
    else if (result_value(result) < 0 || !isfinite(result_value(result)))
        lab_fail(error, "gives %g as its %s, of which no ratio can be taken", result_value(result), metric);
    else
        return result;
    return NULL;
}
