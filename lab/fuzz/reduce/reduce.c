#include "fuzz/reduce/reduce.h"

#include "base/signals.h"
#include "fuzz/reduce/flags.h"
#include "fuzz/reduce/search.h"

#include <string.h>

void reduction_free(Reduction *reduction) {
    g_clear_pointer(&reduction->test, fuzz_test_free);
    g_clear_pointer(&reduction->miscompile, miscompile_free);
    g_clear_pointer(&reduction->good_program, fuzz_desk_free);
    g_clear_pointer(&reduction->bad_program, fuzz_desk_free);
    g_strfreev(reduction->own_operations);
    g_free(reduction);
}

static gint64 source_bytes(const FuzzTest *test) {
    g_autofree char *source = fuzz_print_case(test, FUZZ_PLAIN);
    return (gint64)strlen(source);
}

static void describe_sides(Miscompile *miscompile, const ReduceRequest *request, const Exhibit *exhibit) {
    if (!miscompile->bad.argv) {
        miscompile->bad.argv = g_strdupv((char **)fuzz_build_argv(request->bad));
        miscompile->good.argv = g_strdupv((char **)fuzz_build_argv(request->good ?: request->bad));
    }
    miscompile->bad.output = fuzz_result_describe(exhibit->bad);
    miscompile->good.output = fuzz_result_describe(exhibit->good ?: exhibit->bad);
    miscompile->operations = exhibit_operations(exhibit);
    miscompile->runner = g_strdupv(fuzz_build_workshop(request->bad)->runner);
    miscompile->kind = exhibit->bad->fate == FUZZ_COMPILER_CRASHED ? MISCOMPILE_CRASH
                       : exhibit->bad->fate == FUZZ_COMPILER_HUNG  ? MISCOMPILE_HANG
                                                                   : MISCOMPILE_WRONG_CODE;
}

static void describe_sizes(Miscompile *miscompile, const FuzzTest *before, const FuzzTest *after, gint64 start) {
    miscompile->seed = g_strdup_printf("%" G_GUINT64_FORMAT, before->seed);
    miscompile->features = fuzz_features_text(before->features);
    miscompile->bytes_before = source_bytes(before);
    miscompile->bytes_after = source_bytes(after);
    miscompile->reduce_seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

/* Sets the first test's results, and how far batches can be trusted with it. */
static bool try_first(const Fault *any, Exhibit *first, Caution *caution, GError **error) {
    g_autoptr(GPtrArray) batch = g_ptr_array_new();
    g_ptr_array_add(batch, first);
    if (!fault_try_batch(any, batch, error)) return false;
    *caution = fault_shows(any, first) ? TRUST_BATCHES : ONLY_ALONE;
    return *caution == TRUST_BATCHES || fault_try_alone(any, first, error);
}

static bool is_sound(const Fault *fault, Exhibit *best, Reduction *reduction, bool *sound, GError **error) {
    return fault_consult(fault, best, sound, NULL, error) &&
           (!*sound || flags_cut(fault, best, reduction, sound, error));
}

/* Leaves `*best` showing no fault if the first test shows none alone. */
static bool shrink(const Fault *fault, Caution caution, Exhibit **best, Reduction *reduction, GError **error) {
    gint64 deadline = g_get_monotonic_time() + (gint64)(fault->request->seconds * G_USEC_PER_SEC);
    g_autoptr(Exhibit) first = exhibit_copy(*best);
    bool sound;
    /* A fault that reads past an array depends on what lies there, yet a batch may show it for a simpler test. */
    if (caution == ONLY_ALONE) {
        if (!search_simplest(fault, CHECK_ALONE, deadline, best, reduction, error)) return false;
        if (!fuzz_test_equal(first->test, (*best)->test)) return is_sound(fault, *best, reduction, &sound, error);
    }
    if (!search_simplest(fault, caution, deadline, best, reduction, error) ||
        !is_sound(fault, *best, reduction, &sound, error))
        return false;
    if (sound || caution != TRUST_BATCHES) return true;

    /* Somewhere on the way, the batch around the test came to matter. */
    exhibit_free(*best);
    *best = g_steal_pointer(&first);
    if (!fault_try_alone(fault, *best, error)) return false;
    return !fault_shows(fault, *best) || (search_simplest(fault, CHECK_ALONE, deadline, best, reduction, error) &&
                                          is_sound(fault, *best, reduction, &sound, error));
}

Reduction *fuzz_reduce(const FuzzTest *test, const ReduceRequest *request, GError **error) {
    gint64 start = g_get_monotonic_time();
    g_autoptr(Reduction) reduction = g_new0(Reduction, 1);
    reduction->miscompile = g_new0(Miscompile, 1);
    g_autoptr(Exhibit) best = exhibit_new(fuzz_test_copy(test));
    fuzz_test_prune(best->test);
    Fault fault = {request, NULL};
    Caution caution;
    if (!try_first(&fault, best, &caution, error)) return NULL;

    g_autoptr(FuzzResult) symptom = fuzz_result_new(best->bad->fate, best->bad->text);
    g_autoptr(GError) trouble = NULL;
    if (fault_shows(&fault, best)) {
        fault.symptom = symptom;
        if (!shrink(&fault, caution, &best, reduction, &trouble)) reduction->cut_short = true;
    }
    if (trouble && signals_carry_on(NULL)) {
        g_propagate_error(error, g_steal_pointer(&trouble));
        return NULL;
    }
    describe_sides(reduction->miscompile, request, best);
    describe_sizes(reduction->miscompile, test, best->test, start);
    reduction->miscompile->cut_short = reduction->cut_short;
    if (fault_shows(&fault, best)) reduction->test = fuzz_test_copy(best->test);
    return g_steal_pointer(&reduction);
}
