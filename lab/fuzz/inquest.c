#include "fuzz/inquest.h"

#include "base/signals.h"
#include "fuzz/vote.h"

#include <string.h>

static bool fails_in(const FuzzCause *cause, const Contestant *contestant) {
    return g_strv_contains((const char *const *)cause->finding->failing, contestant->name);
}

static bool accounts_for(const FuzzCause *cause, const Panel *panel, const FuzzTest *test, const GPtrArray *results) {
    const Miscompile *finding = cause->finding;
    int fault = vote_find_fault(results);
    if (fault < 0)
        return finding->kind == MISCOMPILE_WRONG_CODE && !vote_is_split(panel, results, finding->failing) &&
               fuzz_cause_fits(cause, test);
    const FuzzResult *result = results->pdata[fault];
    bool has_symptom = result->fate == FUZZ_COMPILER_HUNG
                           ? finding->kind == MISCOMPILE_HANG
                           : finding->kind == MISCOMPILE_CRASH && g_str_equal(finding->cause, result->text);
    bool needs_nothing = !finding->operations || !*finding->operations;
    return has_symptom && fails_in(cause, panel_at(panel, (guint)fault)) &&
           (needs_nothing || fuzz_cause_fits(cause, test));
}

FuzzCause *inquest_recognise(const Casebook *book, const Panel *panel, const FuzzTest *test, const GPtrArray *results) {
    for (guint i = 0; i < book->causes->len; i++) {
        FuzzCause *cause = book->causes->pdata[i];
        if (cause->is_live && accounts_for(cause, panel, test, results)) return cause;
    }
    return NULL;
}

static char **failing_builds(const Panel *panel, const Contestant *bad, const Miscompile *finding,
                             const GPtrArray *results) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < results->len; i++) {
        const FuzzResult *result = results->pdata[i];
        g_autofree char *output = fuzz_result_describe(result);
        bool fails = finding->kind == MISCOMPILE_WRONG_CODE
                         ? fuzz_result_ran(result) && !g_str_equal(output, finding->good.output)
                         : g_str_equal(output, finding->bad.output);
        if (fails || panel_at(panel, i) == bad) g_strv_builder_add(names, panel_at(panel, i)->name);
    }
    return g_strv_builder_end(names);
}

void inquest_clear(Inquest *inquest) {
    g_clear_pointer(&inquest->cause, fuzz_cause_free);
    g_clear_pointer(&inquest->reduction, reduction_free);
}

/* The test is reduced as a function of its own, where it may fail in another way than among others, so that is what
   the vote is on. If it passes there, it may yet fail in a file of its own, as it did in its batch. */
static GPtrArray *results_to_judge(const Panel *panel, FuzzShelf *shelf, const RoundEntry *suspect, GError **error) {
    g_autoptr(GPtrArray) own = vote_collect(panel->contestants, shelf, suspect->test, FUZZ_PLAIN, error);
    if (!own) return NULL;
    return g_ptr_array_ref(vote_is_needed(panel, own) || suspect->results->len < own->len ? own : suspect->results);
}

bool inquest_hold(const Panel *panel, const RoundEntry *suspect, double seconds, Inquest *inquest, GError **error) {
    const FuzzTest *test = suspect->test;
    g_autoptr(FuzzShelf) shelf = fuzz_shelf_new();
    g_autoptr(GPtrArray) results = results_to_judge(panel, shelf, suspect, error);
    if (!results) return false;
    if (!vote_is_needed(panel, results)) return true;
    g_auto(Ruling) ruling = {0};
    if (!vote(panel, test, results, &ruling, error)) return false;
    ReduceRequest request = {.good = ruling.good ? ruling.good->build : NULL,
                             .bad = ruling.bad->build,
                             .referee = ruling.witness ? ruling.witness->build : NULL,
                             .shelf = shelf,
                             .seconds = seconds};
    g_autoptr(Reduction) reduction = fuzz_reduce(test, &request, error);
    if (!reduction || !signals_carry_on(error)) return false;
    if (!reduction->test) return true;

    Miscompile *finding = reduction->miscompile;
    g_autoptr(GPtrArray) after = vote_collect(panel->contestants, shelf, reduction->test, FUZZ_PLAIN, error);
    if (!after) return false;
    finding->failing = failing_builds(panel, ruling.bad, finding, after);
    ruling_record(&ruling, finding);
    finding->hits = 1;
    bool has_signature = finding->kind == MISCOMPILE_CRASH;
    fuzz_cause_name(finding, has_signature ? finding->bad.output + strlen(FUZZ_CRASH_PREFIX) : NULL);
    inquest->cause = fuzz_cause_new(g_steal_pointer(&reduction->miscompile));
    fuzz_cause_add_shape(inquest->cause, reduction->own_operations);
    inquest->reduction = g_steal_pointer(&reduction);
    inquest->bad = request.bad;
    return true;
}

/* The command that is run is this run's own, and none that the folder names. */
bool inquest_reopen(const Panel *panel, FuzzCause *cause, GError **error) {
    enum { SECONDS_OF_A_KNOWN_HANG = 3 };
    const Miscompile *finding = cause->finding;
    g_autofree char *source = NULL;
    cause->is_live = false;
    if (!g_file_get_contents(finding->file, &source, NULL, NULL)) return true;
    for (guint i = 0; i < panel->contestants->len && !cause->is_live; i++) {
        const FuzzBuild *build = panel_at(panel, i)->build;
        if (!fails_in(cause, panel_at(panel, i))) continue;
        FuzzWorkshop workshop = *fuzz_build_workshop(build);
        if (finding->kind == MISCOMPILE_HANG) workshop.timeout = MIN(workshop.timeout, SECONDS_OF_A_KNOWN_HANG);
        g_autoptr(FuzzResult) result = fuzz_build_alone(&workshop, fuzz_build_argv(build), source, error);
        if (!result) return false;
        g_autofree char *output = fuzz_result_describe(result);
        cause->is_live = finding->kind == MISCOMPILE_WRONG_CODE
                             ? fuzz_result_ran(result) && !g_str_equal(output, finding->good.output)
                             : fuzz_is_compiler_fault(result);
    }
    return true;
}
