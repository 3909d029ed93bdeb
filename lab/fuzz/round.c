#include "fuzz/round.h"

#include "fuzz/batch.h"
#include "fuzz/vote.h"

/* After these many, it is cheaper to learn their causes first and steer round them. */
enum { MOST_FAULTS = 4 };

RoundEntry *round_entry_new(FuzzTest *test) {
    RoundEntry entry = {test, g_ptr_array_new_with_free_func((GDestroyNotify)fuzz_result_free)};
    return g_memdup2(&entry, sizeof entry);
}

void round_entry_free(RoundEntry *entry) {
    fuzz_test_free(entry->test);
    g_ptr_array_unref(entry->results);
    g_free(entry);
}

static const FuzzResult *last_result(const RoundEntry *entry) { return entry->results->pdata[entry->results->len - 1]; }

static bool is_risky(const Contestant *contestant, const FuzzTest *test) {
    for (int i = 0; i < fuzz_test_size(test); i++) {
        const FuzzOperation *operation = fuzz_node(test, i)->operation;
        if (operation && contestant->is_risky[operation->index]) return true;
    }
    return false;
}

static void learn_risk(const Contestant *contestant, const FuzzTest *test) {
    for (int i = 0; i < fuzz_test_size(test); i++) {
        const FuzzOperation *operation = fuzz_node(test, i)->operation;
        for (int j = 0; operation && j < fuzz_operation_count(); j++)
            if (fuzz_operation_at(j)->family == operation->family) contestant->is_risky[j] = true;
    }
}

static bool play(const Contestant *contestant, const GPtrArray *entries, bool are_risky, gint64 deadline,
                 GError **error) {
    g_autofree const FuzzTest **tests = g_new(const FuzzTest *, entries->len);
    for (guint i = 0; i < entries->len; i++) tests[i] = ((const RoundEntry *)entries->pdata[i])->test;
    g_autoptr(GPtrArray) results = fuzz_batch_try(contestant->build, NULL, tests, (int)entries->len, FUZZ_PACKED,
                                                  (FuzzAllowance){MOST_FAULTS, deadline}, error);
    for (guint i = entries->len; results && i-- > 0;) {
        FuzzResult *result = g_ptr_array_steal_index(results, i);
        g_ptr_array_add(((RoundEntry *)entries->pdata[i])->results, result);
        if (!are_risky && !fuzz_result_ran(result) && result->fate != FUZZ_UNTRIED) learn_risk(contestant, tests[i]);
    }
    return results;
}

/* One test that does not compile costs its batch a second build, so those like an earlier one have a batch of their
 * own. */
bool round_play(const Panel *panel, const GPtrArray *entries, gint64 deadline, GError **error) {
    for (guint i = 0; i < panel->contestants->len; i++) {
        const Contestant *contestant = panel_at(panel, i);
        g_autoptr(GPtrArray) safe = g_ptr_array_new(), risky = g_ptr_array_new();
        for (guint j = 0; j < entries->len; j++) {
            RoundEntry *entry = entries->pdata[j];
            if (!i || fuzz_result_ran(last_result(entry)))
                g_ptr_array_add(is_risky(contestant, entry->test) ? risky : safe, entry);
        }
        if (!play(contestant, safe, false, deadline, error) || !play(contestant, risky, true, deadline, error))
            return false;
    }
    return true;
}

RoundOutcome round_outcome(const Panel *panel, const RoundEntry *entry) {
    const FuzzResult *last = last_result(entry);
    if (last->fate == FUZZ_UNTRIED) return ROUND_UNFINISHED;
    if (fuzz_is_compiler_fault(last)) return panel->is_control ? ROUND_SET_ASIDE : ROUND_SUSPECT;
    if (vote_is_split(panel, entry->results, NULL)) return ROUND_SUSPECT;
    return last->fate == FUZZ_PRINTED ? ROUND_AGREED : ROUND_SET_ASIDE;
}

char *round_excuse(const Panel *panel, const RoundEntry *entry) {
    g_autofree char *what = fuzz_result_describe(last_result(entry));
    return g_strdup_printf(
        "seed %" G_GUINT64_FORMAT " under %s: %s", entry->test->seed,
        fuzz_result_ran(last_result(entry)) ? "every build" : panel_at(panel, entry->results->len - 1)->name, what);
}
