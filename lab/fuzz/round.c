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

bool round_play(const Panel *panel, const GPtrArray *entries, gint64 deadline, GError **error) {
    g_autofree RoundEntry **players = g_new(RoundEntry *, entries->len);
    g_autofree const FuzzTest **tests = g_new(const FuzzTest *, entries->len);
    for (guint i = 0; i < panel->contestants->len; i++) {
        int count = 0;
        for (guint j = 0; j < entries->len; j++) {
            RoundEntry *entry = entries->pdata[j];
            if (i && !fuzz_result_ran(last_result(entry))) continue;
            players[count] = entry;
            tests[count++] = entry->test;
        }
        g_autoptr(GPtrArray) results = fuzz_batch_try(panel_at(panel, i)->build, NULL, tests, count, FUZZ_PACKED,
                                                      (FuzzAllowance){MOST_FAULTS, deadline}, error);
        if (!results) return false;
        while (count-- > 0) g_ptr_array_add(players[count]->results, g_ptr_array_steal_index(results, (guint)count));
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
