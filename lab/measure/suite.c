#include "measure/suite.h"

#include "measure/binaries.h"

#include <harness/filter.h>

typedef struct {
    GPtrArray *names, *objects;
    GHashTable *has; /* the names again, as a set */
} Listing;

static void listing_free(Listing *listing) {
    g_hash_table_unref(listing->has);
    g_ptr_array_unref(listing->names);
    g_ptr_array_unref(listing->objects);
    g_free(listing);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)

static Listing *list_side(const Plan *plan, size_t side, Context *context, GError **error) {
    g_autoptr(Listing) listing = g_new(Listing, 1);
    *listing = (Listing){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                         g_hash_table_new(g_str_hash, g_str_equal)};
    *context = context_copy(&plan->sides[side]->context);
    g_autoptr(Worker) worker = worker_start(plan, side, error);
    if (!worker || !worker_list(worker, listing->names, listing->objects, context, error)) {
        if (plan->side_count == 1) g_prefix_error(error, "%s: ", side_label(plan->sides[side]));
        return NULL;
    }
    for (guint i = 0; i < listing->names->len; i++) g_hash_table_add(listing->has, listing->names->pdata[i]);
    return g_steal_pointer(&listing);
}

/* Shards are dealt in turn, so that each gets its share of a grid's large cases. */
static void sort_out(Suite *suite, const Plan *plan, const Listing *const listings[MOST_SIDES]) {
    guint lone = 0;
    for (size_t side = 0; side < MOST_SIDES; side++) {
        for (guint i = 0; i < listings[side]->names->len; i++) {
            const char *name = listings[side]->names->pdata[i];
            if (!g_hash_table_contains(listings[1 - side]->has, name)) {
                if (lone++ % plan->shard_count == plan->shard) g_ptr_array_add(suite->only_on[side], g_strdup(name));
            } else if (side == 0 && suite->size_of_all_shards++ % plan->shard_count == plan->shard) {
                g_ptr_array_add(suite->subjects, subject_new(name));
            }
        }
    }
}

static gboolean is_taken_by(gconstpointer name, gconstpointer glob) { return glob_takes(glob, name); }

/* A mistyped filter beside a sound one would let a gate pass with benchmarks unmeasured. */
static bool check_filters(const Plan *plan, const Listing *const listings[MOST_SIDES], GError **error) {
    for (char **glob = plan->filters; glob && *glob; glob++)
        if (!g_ptr_array_find_with_equal_func(listings[0]->names, *glob, is_taken_by, NULL) &&
            !g_ptr_array_find_with_equal_func(listings[1]->names, *glob, is_taken_by, NULL))
            return lab_fail(error, "no benchmark matches --filter %s", *glob);
    return listings[0]->names->len || listings[1]->names->len ||
           lab_fail(error, "%s has no benchmark; define one with LANE_BENCH", side_label(plan->sides[0]));
}

Suite *suite_list(const Plan *plan, GError **error) {
    g_autoptr(Suite) suite = g_new0(Suite, 1);
    suite->subjects = g_ptr_array_new_with_free_func(subject_free);
    for (size_t side = 0; side < MOST_SIDES; side++) suite->only_on[side] = g_ptr_array_new_with_free_func(g_free);

    g_autoptr(Listing) a = list_side(plan, 0, &suite->contexts[0], error);
    g_autoptr(Listing) b = a && plan->side_count > 1 ? list_side(plan, 1, &suite->contexts[1], error) : NULL;
    if (!a || (plan->side_count > 1 && !b)) return NULL;
    const Listing *listings[MOST_SIDES] = {a, b ? b : a};
    if (!check_filters(plan, listings, error)) return NULL;
    sort_out(suite, plan, listings);
    suite->identical_binaries = b && binaries_identical(plan->sides[0], a->objects, plan->sides[1], b->objects);
    return g_steal_pointer(&suite);
}

void suite_free(Suite *suite) {
    g_ptr_array_unref(suite->subjects);
    for (size_t side = 0; side < MOST_SIDES; side++) {
        context_clear(&suite->contexts[side]);
        g_ptr_array_unref(suite->only_on[side]);
    }
    g_free(suite);
}

bool suite_note_outcome(const Subject *subject, Notes *notes) {
    if (!subject->error) return true;
    bool differs = subject->output == OUTPUT_DIFFERENT;
    bool skipped = !differs && g_error_matches(subject->error, LAB_ERROR, LAB_ERROR_SKIPPED);
    g_autofree char *reason = g_strjoin("\nBefore that, the outputs differed: ", subject->error->message,
                                        differs ? subject->output_detail : NULL, NULL);
    notes_remark(skipped ? notes->skipped : notes->failed, subject->name, reason);
    return false;
}

static bool threads_took_turns(const GArray *restarts, size_t side) {
    guint serial = 0;
    for (guint i = 0; i < restarts->len; i++) serial += g_array_index(restarts, Restart, i).threads_took_turns[side];
    return 2 * serial > restarts->len;
}

void suite_note_doubts(const Subject *subject, double ns, Notes *notes) {
    static const double empty_loop_ns = 0.5;
    if (ns < empty_loop_ns)
        notes_warn(
            notes,
            "%s takes no longer than an empty loop; if the compiler removed its work, use lane_keep and lane_hide",
            subject->name);
    if (threads_took_turns(subject->restarts, 0) || threads_took_turns(subject->restarts, 1))
        notes_warn(
            notes,
            "%s: its threads ran one after another; if they should overlap, this machine did not give them a core each",
            subject->name);
}
