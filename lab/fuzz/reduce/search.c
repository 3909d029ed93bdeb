/* Each round lists every edit of the best test, and tries them from the simplest result up, a batch at a time. Those
   of a batch that keep the fault are then tried together. */
#include "fuzz/reduce/search.h"

#include "fuzz/reduce/edit.h"

/* A round's first batch takes about as long to compile as a compiler takes to start, and the rest grow. A test whose
   code has been compiled only has to run, and counts for little. */
enum { FEWEST_NODES = 80, MOST_NODES = 720, GROWTH = 3, RUNS_FOR_A_COMPILE = 32 };

enum { MOST_GENERALISED = 6 };

typedef struct {
    Edit edit;
    Cost cost; /* of the test after it */
} Proposal;

typedef struct {
    const Fault *fault;
    Caution caution;
    gint64 deadline;
    Exhibit **best;
    FuzzTest *known;     /* the values of its nodes */
    GHashTable *refuted; /* the sources of tests that do not keep the fault */
    GHashTable *codes;   /* of the tests that have been tried */
    bool moved;
    bool only_values; /* while those edits alone succeed; `known` is then out of date */
    bool changes_families;
} Search;

static bool is_late(const Search *search) { return g_get_monotonic_time() > search->deadline; }

/* NULL if the edit makes no test that is simpler than `*cost`, which it sets otherwise. */
static FuzzTest *edited(const FuzzTest *test, const Edit *edit, Cost *cost, FuzzTest **unpruned) {
    g_autoptr(FuzzTest) whole = fuzz_test_copy(test);
    edit->apply(whole, edit);
    g_autoptr(FuzzTest) pruned = fuzz_test_copy(whole);
    fuzz_test_prune(pruned);
    Cost after = cost_of(pruned);
    if (!after.parts[COST_RESULTS] || cost_compare(&after, cost) >= 0 || !fuzz_test_is_valid(pruned) ||
        fuzz_test_needs(pruned) & ~fuzz_features_with_implied(test->features | fuzz_test_needs(test)))
        return NULL;
    *cost = after;
    if (unpruned) *unpruned = g_steal_pointer(&whole);
    return g_steal_pointer(&pruned);
}

static int compare_proposals(gconstpointer a, gconstpointer b) {
    return cost_compare(&((const Proposal *)a)->cost, &((const Proposal *)b)->cost);
}

static GArray *propose(const Search *search) {
    const FuzzTest *test = (*search->best)->test;
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(Edit));
    if (!search->only_values) {
        edits_of_structure(edits, test, search->known);
        edits_of_operations(edits, test);
        if (search->changes_families) edits_of_families(edits, test);
    }
    edits_of_values(edits, test);
    GArray *proposals = g_array_new(FALSE, FALSE, sizeof(Proposal));
    Cost before = cost_of(test);
    for (guint i = 0; i < edits->len && !is_late(search); i++) {
        Proposal proposal = {g_array_index(edits, Edit, i), before};
        g_autoptr(FuzzTest) simpler = edited(test, &proposal.edit, &proposal.cost, NULL);
        if (simpler) g_array_append_val(proposals, proposal);
    }
    g_array_sort(proposals, compare_proposals);
    return proposals;
}

static GPtrArray *exhibits_new(void) { return g_ptr_array_new_with_free_func((GDestroyNotify)exhibit_free); }

/* False if it was refuted before. */
static bool refute(Search *search, const FuzzTest *test) {
    return g_hash_table_add(search->refuted, fuzz_print_case(test, FUZZ_PLAIN));
}

static void acquit(Search *search, const FuzzTest *test) {
    g_autofree char *source = fuzz_print_case(test, FUZZ_PLAIN);
    g_hash_table_remove(search->refuted, source);
}

static bool has_other_operations(const FuzzTest *a, const FuzzTest *b) {
    Cost first = cost_of(a), second = cost_of(b);
    first.parts[COST_DIGITS] = second.parts[COST_DIGITS];
    return cost_compare(&first, &second) != 0;
}

static gint64 count_operations(const FuzzTest *test) { return cost_of(test).parts[COST_OPERATIONS]; }

static void show_progress(const Search *search) {
    if (!search->fault->request->progress) return;
    g_autofree char *source = fuzz_print_case((*search->best)->test, FUZZ_PLAIN);
    g_autofree char *detail = g_strdup_printf("%zu bytes", strlen(source));
    progress_detail(search->fault->request->progress, detail);
}

/* Makes an exhibit that shows the fault the best, if it stands the checks that are due. */
static bool adopt(Search *search, Exhibit *exhibit, GError **error) {
    if (search->caution == CHECK_ALONE && !fault_try_alone(search->fault, exhibit, error)) return false;
    g_autoptr(FuzzTest) known = fuzz_test_copy(exhibit->test);
    bool is_reshaped = has_other_operations(exhibit->test, (*search->best)->test);
    bool needs_values = is_reshaped && count_operations(known) > 1, sound = fault_shows(search->fault, exhibit);
    if (sound && (needs_values || search->caution != TRUST_BATCHES) &&
        !fault_consult(search->fault, exhibit, &sound, needs_values ? known : NULL, error))
        return false;
    if (!sound) {
        refute(search, exhibit->test);
        return true;
    }
    exhibit_free(*search->best);
    *search->best = exhibit_copy(exhibit);
    fuzz_test_free(search->known);
    search->known = g_steal_pointer(&known);
    search->moved = true;
    search->only_values = !is_reshaped;
    show_progress(search);
    return true;
}

/* The tests after the first two edits, the first three and so on. */
static GPtrArray *combine(const FuzzTest *test, const GPtrArray *edits) {
    GPtrArray *exhibits = exhibits_new();
    g_autoptr(FuzzTest) so_far = fuzz_test_copy(test);
    Cost cost = cost_of(test);
    for (guint i = 0; i < edits->len; i++) {
        FuzzTest *whole, *simpler = edited(so_far, edits->pdata[i], &cost, &whole);
        if (!simpler) continue;
        fuzz_test_free(so_far);
        so_far = whole;
        g_ptr_array_insert(exhibits, 0, exhibit_new(simpler));
    }
    if (exhibits->len) g_ptr_array_remove_index(exhibits, exhibits->len - 1);
    return exhibits;
}

static bool adopt_first(Search *search, const GPtrArray *exhibits, GError **error) {
    for (guint i = 0; i < exhibits->len && !search->moved && !is_late(search); i++)
        if (fault_shows(search->fault, exhibits->pdata[i]) && !adopt(search, exhibits->pdata[i], error)) return false;
    return true;
}

static bool is_untried(const Exhibit *exhibit) {
    return exhibit->bad->fate == FUZZ_UNTRIED || (exhibit->good && exhibit->good->fate == FUZZ_UNTRIED);
}

/* `edits` has the edit that made each exhibit. `*tried` counts those before the first that a crash hid. */
static bool try_exhibits(Search *search, const GPtrArray *exhibits, const GPtrArray *edits, guint *tried,
                         GError **error) {
    if (!(search->caution == ONLY_ALONE ? fault_try_alone(search->fault, exhibits->pdata[0], error)
                                        : fault_try_batch(search->fault, exhibits, error)))
        return false;
    g_autoptr(GPtrArray) keeping = g_ptr_array_new();
    *tried = exhibits->len;
    for (guint i = 0; i < exhibits->len; i++) {
        const Exhibit *exhibit = exhibits->pdata[i];
        bool shows = fault_shows(search->fault, exhibit);
        if (shows) g_ptr_array_add(keeping, edits->pdata[i]);
        if (shows || is_untried(exhibit)) acquit(search, exhibit->test);
        if (is_untried(exhibit)) *tried = MIN(*tried, MAX(i, 1));
    }
    g_autoptr(GPtrArray) combined = combine((*search->best)->test, keeping);
    return (combined->len == 0 || fault_try_batch(search->fault, combined, error)) &&
           adopt_first(search, combined, error) && adopt_first(search, exhibits, error);
}

static bool play_round(Search *search, GError **error) {
    g_autoptr(GArray) proposals = propose(search);
    Proposal *all = (Proposal *)(void *)proposals->data;
    int room = FEWEST_NODES;
    for (guint next = 0; next < proposals->len && !search->moved && !is_late(search);
         room = MIN(GROWTH * room, MOST_NODES)) {
        g_autoptr(GPtrArray) exhibits = exhibits_new(), edits = g_ptr_array_new();
        const FuzzTest *best = (*search->best)->test;
        for (int left = search->caution == ONLY_ALONE ? 1 : room * RUNS_FOR_A_COMPILE;
             next < proposals->len && left > 0; next++) {
            Cost cost = cost_of(best);
            g_autoptr(FuzzTest) test = edited(best, &all[next].edit, &cost, NULL);
            if (!refute(search, test)) continue; /* until it is acquitted, which also keeps twins out of a batch */
            bool is_new = g_hash_table_add(search->codes, fuzz_print_code(test, FUZZ_PLAIN));
            left -= fuzz_test_size(test) * (is_new ? RUNS_FOR_A_COMPILE : 1);
            g_ptr_array_add(exhibits, exhibit_new(g_steal_pointer(&test)));
            g_ptr_array_add(edits, &all[next].edit);
        }
        guint tried = 0;
        if (exhibits->len && !try_exhibits(search, exhibits, edits, &tried, error)) return false;
        if (tried < exhibits->len) next = (guint)((Proposal *)edits->pdata[tried] - all);
    }
    return true;
}

static bool learn_values(Search *search, GError **error) {
    bool agrees;
    search->only_values = false;
    return count_operations(search->known) <= 1 ||
           fault_consult(search->fault, *search->best, &agrees, search->known, error);
}

static bool settle(Search *search, GError **error) {
    for (;;) {
        search->moved = false;
        if (!play_round(search, error)) return false;
        if (is_late(search) || (!search->moved && !search->only_values)) return true;
        if (!search->moved && !learn_values(search, error)) return false;
    }
}

/* Where any comparison will do, say, the table's first stands for them all, so that one cause has one name. If fewer
   operations then suffice, one of the new ones has a fault of its own, and they are taken back. */
static bool generalise(Search *search, GError **error) {
    gint64 count = count_operations((*search->best)->test);
    if (count < 2 || count > MOST_GENERALISED || search->caution == ONLY_ALONE ||
        !fuzz_result_ran((*search->best)->bad))
        return true;
    g_autoptr(Exhibit) other = exhibit_copy(*search->best);
    search->changes_families = true;
    bool fine = settle(search, error);
    if (!fine || is_late(search) || count_operations((*search->best)->test) < count) {
        exhibit_free(*search->best);
        *search->best = g_steal_pointer(&other);
    }
    return fine;
}

bool search_simplest(const Fault *fault, Caution caution, gint64 deadline, Exhibit **best, Reduction *reduction,
                     GError **error) {
    g_autoptr(GHashTable) refuted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) codes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {.fault = fault,
                     .caution = caution,
                     .deadline = deadline,
                     .best = best,
                     .known = fuzz_test_copy((*best)->test),
                     .refuted = refuted,
                     .codes = codes};
    bool fine = learn_values(&search, error) && settle(&search, error);
    reduction->cut_short = is_late(&search);
    g_strfreev(reduction->own_operations);
    reduction->own_operations = exhibit_operations(*best);
    fine = fine && generalise(&search, error);
    fuzz_test_free(search.known);
    return fine;
}
