#include "results/read.h"

#include "results/merge.h"
#include "results/parse.h"
#include "results/sources.h"

static bool take(void *sets, const char *source, const char *suite, const GString *text, GError **error) {
    ResultSet *set = parse_results(source, suite, text, error);
    if (set) g_ptr_array_add(sets, set);
    return set;
}

ResultSet *results_read(const char *path, GError **error) {
    const char *const paths[] = {path, NULL};
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)result_set_free);
    Harvest harvest = {.take = take, .state = sets};
    g_autofree char *label = harvest_label(paths);
    ResultSet *set = harvest_paths(&harvest, paths, error) ? results_merge(sets, label, error) : NULL;
    if (set) harvest_warn(&harvest, &set->notes);
    return set;
}

ResultSet *results_parse(const char *source, const char *text, size_t size, GError **error) {
    g_autoptr(GPtrArray) sets = g_ptr_array_new();
    return harvest_text(&(Harvest){.take = take, .state = sets}, source, text, size, error) ? sets->pdata[0] : NULL;
}
