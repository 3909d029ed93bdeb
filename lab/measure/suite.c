#include "measure/suite.h"

#include "base/machine.h"
#include "measure/binaries.h"
#include "results/shards.h"

#include <harness/filter.h>

#include <string.h>

/* A side's listing, less what the filters leave out. */
typedef struct {
    Listing listing;
    GHashTable *first_named; /* a name to its first Subject */
    GHashTable *by_key;      /* a name and metric to its Subject */
} Catalogue;

static void catalogue_free(Catalogue *catalogue) {
    g_hash_table_unref(catalogue->first_named);
    g_hash_table_unref(catalogue->by_key);
    g_ptr_array_unref(catalogue->listing.subjects);
    g_ptr_array_unref(catalogue->listing.objects);
    context_clear(&catalogue->listing.context);
    g_free(catalogue);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalogue, catalogue_free)

static Catalogue *list_side(const Plan *plan, size_t side, GError **error) {
    g_autoptr(Catalogue) catalogue = g_new(Catalogue, 1);
    *catalogue = (Catalogue){{g_ptr_array_new_with_free_func(subject_free), g_ptr_array_new_with_free_func(g_free),
                              context_copy(&plan->sides[side]->context)},
                             g_hash_table_new(g_str_hash, g_str_equal),
                             g_hash_table_new(result_hash, result_equal)};
    Listing *listing = &catalogue->listing;
    if (!driver_of(plan)->list(plan, side, listing, error)) {
        if (plan->side_count == 1) g_prefix_error(error, "%s: ", side_label(plan->sides[side]));
        return NULL;
    }
    if (!listing->context.facts[FACT_CPU]) listing->context.facts[FACT_CPU] = machine_cpu();
    g_autoptr(GPtrArray) all = listing->subjects;
    listing->subjects = g_ptr_array_new_with_free_func(subject_free);
    for (guint i = 0; i < all->len; i++) {
        Subject *subject = all->pdata[i];
        if (!plan_takes(plan, subject->name) || g_hash_table_contains(catalogue->by_key, subject)) continue;
        g_hash_table_add(catalogue->by_key, subject);
        if (!g_hash_table_contains(catalogue->first_named, subject->name))
            g_hash_table_insert(catalogue->first_named, subject->name, subject);
        g_ptr_array_add(listing->subjects, g_steal_pointer(&all->pdata[i]));
    }
    return g_steal_pointer(&catalogue);
}

static bool leads_its_name(const Catalogue *catalogue, const Subject *subject) {
    return g_hash_table_lookup(catalogue->first_named, subject->name) == subject;
}

/* A further metric that the other side lacks is let go, but a benchmark's first must be measured or fail. */
static const Subject *twin_of(const Subject *subject, const Catalogue *own, const Catalogue *other) {
    const Subject *twin = g_hash_table_lookup(other->by_key, subject);
    return twin || !leads_its_name(own, subject) ? twin : g_hash_table_lookup(other->first_named, subject->name);
}

/* Shards are dealt in turn, so that each gets its share of a grid's large cases. A benchmark's metrics stay together,
 * since one launch gives them all, and one may only echo another. */
static bool is_dealt_to_us(Suite *suite, const Plan *plan, GHashTable *places, const char *name) {
    if (!g_hash_table_contains(places, name)) {
        g_hash_table_insert(places, (char *)name, GUINT_TO_POINTER(g_hash_table_size(places)));
        g_checksum_update(suite->deal, (const guchar *)name, (gssize)strlen(name) + 1);
    }
    suite->size_of_all_shards++;
    return GPOINTER_TO_UINT(g_hash_table_lookup(places, name)) % plan->shard_count == plan->shard;
}

static void sort_out(Suite *suite, const Plan *plan, const Catalogue *const catalogues[MOST_SIDES]) {
    guint lone = 0;
    for (size_t side = 0; side < MOST_SIDES; side++) {
        const GPtrArray *subjects = catalogues[side]->listing.subjects;
        for (guint i = 0; i < subjects->len; i++) {
            const Subject *subject = subjects->pdata[i];
            if (!twin_of(subject, catalogues[side], catalogues[1 - side]) &&
                leads_its_name(catalogues[side], subject) && lone++ % plan->shard_count == plan->shard)
                g_ptr_array_add(suite->only_on[side], g_strdup(subject->name));
        }
    }
    GPtrArray *subjects = catalogues[0]->listing.subjects;
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < subjects->len; i++) {
        Subject *subject = subjects->pdata[i];
        const Subject *twin = twin_of(subject, catalogues[0], catalogues[1]);
        if (!twin || !is_dealt_to_us(suite, plan, places, subject->name)) continue;
        subject->home.executables[1] = twin->home.executables[0];
        if (twin->details[0]) subject->details[1] = g_rc_box_acquire(twin->details[0]);
        g_ptr_array_add(suite->subjects, g_steal_pointer(&subjects->pdata[i]));
    }
}

static gboolean is_taken_by(gconstpointer subject, gconstpointer glob) {
    return glob_takes(glob, ((const Subject *)subject)->name);
}

/* A mistyped filter beside a sound one would let a gate pass with benchmarks unmeasured. */
static bool check_filters(const Plan *plan, GPtrArray *a, GPtrArray *b, GError **error) {
    if (plan->filters_may_miss) return true;
    for (char **glob = plan->filters; glob && *glob; glob++)
        if (!g_ptr_array_find_with_equal_func(a, *glob, is_taken_by, NULL) &&
            !g_ptr_array_find_with_equal_func(b, *glob, is_taken_by, NULL))
            return lab_fail(error, "no benchmark matches --filter %s%s", *glob,
                            strpbrk(*glob, "^$|") || strstr(*glob, ".*") ? "; it is a glob, such as 'sort*'" : "");
    const char *macro = driver_of(plan)->how_to_define;
    return a->len || b->len ||
           lab_fail(error, "%s has no benchmark%s%s", side_label(plan->sides[0]), macro ? "; define one with " : "",
                    macro ? macro : "");
}

Suite *suite_list(const Plan *plan, GError **error) {
    g_autoptr(Suite) suite = g_new0(Suite, 1);
    suite->subjects = g_ptr_array_new_with_free_func(subject_free);
    suite->deal = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t side = 0; side < MOST_SIDES; side++) suite->only_on[side] = g_ptr_array_new_with_free_func(g_free);

    if (!driver_check(plan, error)) return NULL;
    g_autoptr(Catalogue) a = list_side(plan, 0, error);
    g_autoptr(Catalogue) b = a && plan->side_count > 1 ? list_side(plan, 1, error) : NULL;
    if (!a || (plan->side_count > 1 && !b)) return NULL;
    const Catalogue *catalogues[MOST_SIDES] = {a, b ? b : a};
    if (!check_filters(plan, a->listing.subjects, catalogues[1]->listing.subjects, error)) return NULL;
    sort_out(suite, plan, catalogues);
    for (size_t side = 0; side < MOST_SIDES; side++)
        suite->contexts[side] = context_copy(&catalogues[side]->listing.context);
    suite->identical_binaries =
        b && binaries_identical(plan->sides[0], a->listing.objects, plan->sides[1], b->listing.objects);
    return g_steal_pointer(&suite);
}

void suite_free(Suite *suite) {
    g_ptr_array_unref(suite->subjects);
    for (size_t side = 0; side < MOST_SIDES; side++) {
        context_clear(&suite->contexts[side]);
        g_ptr_array_unref(suite->only_on[side]);
    }
    g_checksum_free(suite->deal);
    g_free(suite);
}

void suite_note_shard(const Suite *suite, const Plan *plan, Notes *notes) {
    enum { DIGEST_DIGITS = 16 };
    if (!plan->is_shard) return;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < suite->subjects->len; i++) {
        char *name = (char *)result_intern(((const Subject *)suite->subjects->pdata[i])->name);
        if (g_hash_table_add(seen, name)) g_ptr_array_add(names, name);
    }
    g_autofree char *digest = g_strndup(g_checksum_get_string(suite->deal), DIGEST_DIGITS);
    notes_add_shard(notes, &(Shard){.index = plan->shard + 1,
                                    .count = plan->shard_count,
                                    .suite = result_intern(digest),
                                    .node = result_intern(g_getenv("SLURMD_NODENAME") ?: g_get_host_name()),
                                    .cpu = result_intern(suite->contexts[0].facts[FACT_CPU]),
                                    .seconds = notes->seconds,
                                    .benchmarks = names});
}

bool suite_note_outcome(const Subject *subject, Notes *notes) {
    if (!subject->error) return true;
    bool differs = subject->output == OUTPUT_DIFFERENT;
    bool skipped = !differs && g_error_matches(subject->error, LAB_ERROR, LAB_ERROR_SKIPPED);
    g_autofree char *reason = g_strjoin("\nBefore that, the outputs differed: ", subject->error->message,
                                        differs ? subject->output_detail : NULL, NULL);
    GPtrArray *remarks = skipped ? notes->skipped : notes->failed;
    const Remark *last = remarks->len ? remarks->pdata[remarks->len - 1] : NULL; /* perhaps on another of its metrics */
    if (!last || !g_str_equal(last->name, subject->name)) notes_remark(remarks, subject->name, reason);
    return false;
}

static bool threads_took_turns(const GArray *restarts, size_t side) {
    guint serial = 0;
    for (guint i = 0; i < restarts->len; i++) serial += g_array_index(restarts, Restart, i).threads_took_turns[side];
    return 2 * serial > restarts->len;
}

void suite_note_doubts(const Plan *plan, const Subject *subject, double ns, Notes *notes) {
    static const double empty_loop_ns = 0.5;
    const char *remedy = driver_of(plan)->how_to_keep;
    if (remedy && g_str_equal(subject->metric, METRIC_TIME) && ns < empty_loop_ns)
        notes_warn(notes, "%s takes no longer than an empty loop; if the compiler removed its work, use %s",
                   subject->name, remedy);
    if (threads_took_turns(subject->restarts, 0) || threads_took_turns(subject->restarts, 1))
        notes_warn(
            notes,
            "%s: its threads ran one after another; if they should overlap, this machine did not give them a core each",
            subject->name);
}
