/* libFuzzer's entry. Whatever the bytes, reading gives a message or a set that keeps read.h's promises. */
#include "results/read.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autoptr(GError) error = NULL;
    g_autoptr(ResultSet) set = results_parse("input", (const char *)data, size, &error);
    if (!set == !error) abort();

    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; set && i < set->results->len; i++) {
        const Result *result = set->results->pdata[i];
        bool is_time = g_str_equal(result->metric, METRIC_TIME);
        if (!*result->name || isnan(result_value(result))) abort();
        if (is_time && (!g_str_equal(result->unit, "ns") || result_value(result) < 0)) abort();
        if (!g_hash_table_add(seen, g_strconcat(result->name, "\xff", result->metric, NULL))) abort();
    }
    return 0;
}
