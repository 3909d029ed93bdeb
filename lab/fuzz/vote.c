#include "fuzz/vote.h"

#include <math.h>

void ruling_clear(Ruling *ruling) { g_free(ruling->evidence); }

/* A referee is not asked for its version until it has won. */
static char *version_of(const Contestant *side) {
    return side->version ? g_strdup(side->version)
                         : fuzz_compiler_version(fuzz_build_workshop(side->build), fuzz_build_argv(side->build), NULL);
}

void ruling_record(const Ruling *ruling, Miscompile *finding) {
    finding->undecided = ruling->undecided;
    finding->evidence = g_strdup(ruling->evidence);
    finding->good.version = version_of(ruling->good ?: ruling->bad);
    finding->bad.version = version_of(ruling->bad);
}

int vote_find_fault(const GPtrArray *results) {
    for (guint i = 0; i < results->len; i++)
        if (fuzz_is_compiler_fault(results->pdata[i])) return (int)i;
    return -1;
}

bool vote_is_split(const Panel *panel, const GPtrArray *results, char *const *excused) {
    const FuzzResult *first = NULL;
    for (guint i = 0; i < results->len; i++) {
        const FuzzResult *result = results->pdata[i];
        if (!fuzz_result_ran(result)) continue;
        if (excused && g_strv_contains((const char *const *)excused, panel_at(panel, i)->name)) continue;
        if (first && !fuzz_result_equal(first, result)) return true;
        first = result;
    }
    return false;
}

GPtrArray *vote_collect(const GPtrArray *contestants, FuzzShelf *shelf, const FuzzTest *test, FuzzStyle style,
                        GError **error) {
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)fuzz_result_free);
    for (guint i = 0; i < contestants->len; i++) {
        GPtrArray *one = fuzz_batch_try(((const Contestant *)contestants->pdata[i])->build, shelf, &test, 1, style,
                                        (FuzzAllowance){.faults = 1}, error);
        if (!one) return NULL;
        g_ptr_array_extend_and_steal(results, one);
    }
    return g_steal_pointer(&results);
}

typedef struct {
    const Contestant *voter;
    FuzzResult *result;
} Ballot;

static void ballot_clear(void *ballot) { fuzz_result_free(((Ballot *)ballot)->result); }

static GArray *ballots_new(void) {
    GArray *ballots = g_array_new(FALSE, FALSE, sizeof(Ballot));
    g_array_set_clear_func(ballots, ballot_clear);
    return ballots;
}

static const Ballot *ballot_at(const GArray *ballots, guint index) { return &g_array_index(ballots, Ballot, index); }

static void cast(GArray *ballots, const GPtrArray *voters, const GPtrArray *results) {
    for (guint i = 0; i < results->len; i++) {
        const FuzzResult *result = results->pdata[i];
        if (fuzz_result_ran(result))
            g_array_append_vals(ballots, &(Ballot){voters->pdata[i], fuzz_result_new(result->fate, result->text)}, 1);
    }
}

static bool poll_voters(GArray *ballots, const GPtrArray *voters, const FuzzTest *test, FuzzStyle style,
                        GError **error) {
    g_autoptr(GPtrArray) results = vote_collect(voters, NULL, test, style, error);
    if (results) cast(ballots, voters, results);
    return results;
}

static guint count_for(const GArray *ballots, const FuzzResult *result) {
    guint count = 0;
    for (guint i = 0; i < ballots->len; i++) count += fuzz_result_equal(ballot_at(ballots, i)->result, result);
    return count;
}

/* A compiler's builds share its faults, so they share one vote. No test is meant to crash, so a crash gets none. */
static double support(const GArray *ballots, const FuzzResult *result) {
    double sum = 0;
    for (guint i = 0; i < ballots->len && result->fate == FUZZ_PRINTED; i++) {
        guint siblings = 0;
        for (guint j = 0; j < ballots->len; j++)
            siblings += ballot_at(ballots, j)->voter->compiler == ballot_at(ballots, i)->voter->compiler;
        if (fuzz_result_equal(ballot_at(ballots, i)->result, result)) sum += 1.0 / siblings;
    }
    return sum;
}

/* NULL for a tie. */
static const FuzzResult *winner_of(const GArray *ballots) {
    const FuzzResult *best = NULL;
    double most = 0;
    for (guint i = 0; i < ballots->len; i++) {
        const FuzzResult *result = ballot_at(ballots, i)->result;
        double votes = support(ballots, result);
        if (fabs(votes - most) < 1e-9) {
            if (best && !fuzz_result_equal(best, result)) best = NULL;
        } else if (votes > most) {
            best = result;
            most = votes;
        }
    }
    return best;
}

/* The first whose result is `result`, or any that was printed if that is NULL. One of the same compiler as `near` goes
   before the others, since the two can then differ by a flag alone. */
static const Ballot *find_for(const GArray *ballots, const FuzzResult *result, const Contestant *near) {
    const Ballot *found = NULL;
    for (guint i = 0; i < ballots->len; i++) {
        const Ballot *ballot = ballot_at(ballots, i);
        if (result ? !fuzz_result_equal(ballot->result, result) : ballot->result->fate != FUZZ_PRINTED) continue;
        if (near && ballot->voter->compiler == near->compiler) return ballot;
        if (!found) found = ballot;
    }
    return found;
}

static bool rule_on_fault(const Panel *panel, const FuzzTest *test, GArray *plain, Ruling *ruling, GError **error) {
    guint others = plain->len;
    if (!find_for(plain, NULL, NULL) && !poll_voters(plain, panel->referees, test, FUZZ_PLAIN, error)) return false;
    const Ballot *good = find_for(plain, NULL, ruling->bad);
    ruling->good = good ? good->voter : NULL;
    ruling->evidence = g_strdup_printf("%u of %u builds compile it.", others, panel->contestants->len);
    return true;
}

static bool rule_on_split(const Panel *panel, const FuzzTest *test, GArray *plain, Ruling *ruling, GError **error) {
    g_autoptr(GArray) isolated = ballots_new();
    if (!poll_voters(isolated, panel->contestants, test, FUZZ_ISOLATED, error)) return false;
    const FuzzResult *right = winner_of(isolated);
    bool is_clear = right && count_for(isolated, right) == isolated->len && count_for(plain, right);
    if (!is_clear && (!poll_voters(isolated, panel->referees, test, FUZZ_ISOLATED, error) ||
                      !poll_voters(plain, panel->referees, test, FUZZ_PLAIN, error)))
        return false;
    right = winner_of(isolated) ?: winner_of(plain);
    ruling->undecided = !right || !count_for(plain, right);
    if (ruling->undecided) right = (find_for(plain, NULL, NULL) ?: ballot_at(plain, 0))->result;

    for (guint i = 0; !ruling->bad; i++) /* the contestants come first, and are split */
        if (!fuzz_result_equal(ballot_at(plain, i)->result, right)) ruling->bad = ballot_at(plain, i)->voter;
    ruling->good = find_for(plain, right, ruling->bad)->voter;
    const Ballot *witness = ruling->undecided ? NULL : find_for(isolated, right, ruling->good);
    ruling->witness = witness ? witness->voter : NULL;
    ruling->evidence = g_strdup_printf(
        "%sWith every operation isolated, %u of %u builds agree with the %s side; as written, %u of %u do.",
        ruling->undecided ? "Either side may be the wrong one; another compiler may settle it. " : "",
        count_for(isolated, right), isolated->len, ruling->undecided ? "first" : "good", count_for(plain, right),
        plain->len);
    return true;
}

bool vote(const Panel *panel, const FuzzTest *test, const GPtrArray *results, Ruling *ruling, GError **error) {
    g_autoptr(GArray) plain = ballots_new();
    cast(plain, panel->contestants, results);
    int fault = vote_find_fault(results);
    if (fault < 0) return rule_on_split(panel, test, plain, ruling, error);
    ruling->bad = panel_at(panel, (guint)fault);
    return rule_on_fault(panel, test, plain, ruling, error);
}
