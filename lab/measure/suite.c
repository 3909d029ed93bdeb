#include "measure/suite.h"

#include "measure/binaries.h"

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

Suite *suite_list(const Plan *plan, GError **error) {
    g_autoptr(Suite) suite = g_new0(Suite, 1);
    suite->subjects = g_ptr_array_new_with_free_func(subject_free);
    for (size_t side = 0; side < MOST_SIDES; side++) suite->only_on[side] = g_ptr_array_new_with_free_func(g_free);

    g_autoptr(Listing) a = list_side(plan, 0, &suite->contexts[0], error);
    g_autoptr(Listing) b = a && plan->side_count > 1 ? list_side(plan, 1, &suite->contexts[1], error) : NULL;
    if (!a || (plan->side_count > 1 && !b)) return NULL;
    if (a->names->len == 0 && (!b || b->names->len == 0)) {
        g_autofree char *globs = plan->filters ? g_strjoinv(" or ", plan->filters) : NULL;
        lab_fail(error, globs ? "no benchmark matches --filter %s" : "%s has no benchmark; define one with LANE_BENCH",
                 globs ? globs : side_label(plan->sides[0]));
        return NULL;
    }
    sort_out(suite, plan, (const Listing *[]){a, b ? b : a});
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

void suite_note_time(const Subject *subject, double ns, Notes *notes) {
    static const double empty_loop_ns = 0.5;
    if (ns < empty_loop_ns)
        g_ptr_array_add(notes->warnings,
                        g_strdup_printf("%s takes no longer than an empty loop; if the compiler removed its work, "
                                        "use lane_keep and lane_hide",
                                        subject->name));
}
