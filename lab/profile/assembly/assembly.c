#include "profile/assembly/assembly.h"

#include "base/order.h"
#include "base/text.h"
#include "disassembly/flow.h"
#include "disassembly/names.h"
#include "profile/assembly/facts.h"
#include "profile/assembly/selection.h"

#include <math.h>

typedef struct {
    Profile *const *profiles;
    const InstructionCounts *counts;
    const AssemblyOptions *options;
    Assembly *assembly;
} Study;

bool syntax_parse(const char *text, Syntax *syntax, GError **error) {
    if (!text) return true;
    if (!g_str_equal(text, "intel") && !g_str_equal(text, "att"))
        return lab_fail(error, "--syntax %s: write intel or att", text);
    *syntax = *text == 'i' ? SYNTAX_INTEL : SYNTAX_ATT;
    return true;
}

static void function_free(AssemblyFunction *function) {
    for (size_t side = 0; side < MOST_SIDES; side++) g_clear_pointer(&function->listings[side], listing_free);
    g_clear_pointer(&function->rows, g_array_unref);
    g_ptr_array_unref(function->facts);
    g_free(function);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssemblyFunction, function_free)

Assembly *assembly_new(size_t side_count) {
    Assembly *assembly = g_new(Assembly, 1);
    *assembly = (Assembly){side_count, g_ptr_array_new_with_free_func((GDestroyNotify)function_free),
                           g_ptr_array_new_with_free_func(g_free)};
    return assembly;
}

void assembly_free(Assembly *assembly) {
    g_ptr_array_unref(assembly->functions);
    g_ptr_array_unref(assembly->caveats);
    g_free(assembly);
}

/* The allowance is for padding that runs, and for a counter's blur. */
static bool ran_more(const double *counts, size_t slower) { return counts[slower] > 1.01 * counts[!slower] + 1; }

static Work work_of(const Study *study, const AssemblyFunction *function) {
    size_t slower = function->ns[1] >= function->ns[0];
    const InstructionCounts *counts = study->counts;
    const double counted[] = {study->profiles[0]->counters[COUNTER_INSTRUCTIONS],
                              study->profiles[1]->counters[COUNTER_INSTRUCTIONS]};
    if (isfinite(counted[0] + counted[1]) && ran_more(counted, slower)) return WORK_MORE;
    if (!counts) return isfinite(counted[0] + counted[1]) ? WORK_NO_MORE : WORK_UNKNOWN;
    for (guint i = 0; i < counts->functions->len; i++) {
        const CountedFunction *own = &g_array_index(counts->functions, CountedFunction, i);
        if (g_str_equal(own->name, function->listings[1]->name) && ran_more(own->per_call, slower)) return WORK_MORE;
    }
    return ran_more(counts->per_call, slower) ? WORK_MORE : WORK_NO_MORE;
}

static void compare(const Study *study, AssemblyFunction *function) {
    static const double least_change = 0.02; /* below it, there is nothing for a moved loop to explain */
    CodeListing *before = function->listings[0], *after = function->listings[1];
    function->rows = listings_diff(before, after);
    RowKind worst = ROW_SAME;
    for (guint i = 0; i < function->rows->len; i++) worst = MAX(worst, g_array_index(function->rows, DiffRow, i).kind);
    function->likeness = worst == ROW_SAME      ? LIKENESS_SAME
                         : worst == ROW_RENAMED ? LIKENESS_RENAMED
                                                : LIKENESS_DIFFERENT;
    if (function->likeness == LIKENESS_DIFFERENT)
        facts_of_change(before, after, function->facts);
    else if (fabs(function->ns[1] - function->ns[0]) >= least_change * function->ns[0])
        facts_of_placement(before, after, work_of(study, function), function->facts);
}

static bool list_side(const Study *study, const Choice *choice, size_t side, AssemblyFunction *function) {
    const Place *place = &choice->places[side];
    g_autofree char *name = symbol_base_name(place->name);
    g_autoptr(GError) error = NULL;
    CodeListing *listing = function->listings[side] =
        object_list(place->object, name, place->start, place->end, study->options->syntax, &error);
    if (!listing) {
        texts_add_once(study->assembly->caveats, "No assembly: %s", error->message);
        return false;
    }
    if (!place->sampled) return true;
    for (guint i = 0; i < place->sampled->instructions->len; i++) {
        const SampledInstruction *at = &g_array_index(place->sampled->instructions, SampledInstruction, i);
        listing_add_samples(listing, at->address, at->samples);
    }
    listing_find_hot_loop(listing);
    function->ns[side] = profile_ns(study->profiles[side], place->sampled->samples);
    function->shares[side] = (double)place->sampled->samples / study->profiles[side]->samples;
    return true;
}

static bool lies_in_shared_library(const Study *study, const Place *place, size_t side) {
    const char *path = place->sampled ? place->sampled->object : NULL;
    return path && profile_is_system_library(study->profiles[side], path) &&
           g_ptr_array_find_with_equal_func(study->profiles[!side]->objects, path, g_str_equal, NULL);
}

/* Two named rivals, such as a library's kernels for two instruction sets, are worth a look all the same. */
static bool is_in_shared_library(const Study *study, const Choice *choice) {
    const Place *a = &choice->places[0], *b = &choice->places[1];
    if (study->assembly->side_count < 2) return false;
    if (a->sampled && b->sampled && !g_str_equal(a->name, b->name) && !function_is_unnamed(a->name)) return false;
    return (!a->sampled || lies_in_shared_library(study, a, 0)) &&
           (!b->sampled || lies_in_shared_library(study, b, 1)) && (a->sampled || b->sampled);
}

static void study_function(const Study *study, const Choice *choice) {
    g_autoptr(AssemblyFunction) function = g_new0(AssemblyFunction, 1);
    function->asked_for = choice->asked_for;
    function->in_shared_library = is_in_shared_library(study, choice);
    function->facts = g_ptr_array_new_with_free_func(g_free);
    for (size_t side = 0; side < study->assembly->side_count; side++)
        if (choice->places[side].object && !list_side(study, choice, side, function)) return;
    if (function->listings[0] && function->listings[1]) compare(study, function);
    if (choice->asked_for || !choice->only_if_changed || function->likeness == LIKENESS_DIFFERENT)
        g_ptr_array_add(study->assembly->functions, g_steal_pointer(&function));
}

/* When one function has taken another's place, all of its time is at stake. */
static double time_at_stake(const AssemblyFunction *function) {
    bool replaced = function->rows && !g_str_equal(function->listings[0]->name, function->listings[1]->name);
    return replaced ? fmax(function->ns[0], function->ns[1]) : fabs(function->ns[1] - function->ns[0]);
}

static int by_change_in_time(gconstpointer a, gconstpointer b) {
    const AssemblyFunction *x = *(AssemblyFunction *const *)a, *y = *(AssemblyFunction *const *)b;
    double first = time_at_stake(x), second = time_at_stake(y);
    return ORDER(second, first);
}

/* When the time has gone to code that is as it was, the cause lies in how that is called. */
static bool is_unexplained(const Assembly *assembly) {
    const AssemblyFunction *first = assembly->functions->len ? assembly->functions->pdata[0] : NULL;
    return assembly->side_count > 1 && first && (first->in_shared_library || first->likeness == LIKENESS_SAME);
}

static void study_choices(const Study *study, const GArray *choices, guint from) {
    for (guint i = from; i < choices->len; i++) study_function(study, &g_array_index(choices, Choice, i));
    g_ptr_array_sort(study->assembly->functions, by_change_in_time);
}

Assembly *assembly_study(Profile *const *profiles, size_t side_count, const InstructionCounts *counts,
                         const AssemblyOptions *options) {
    Assembly *assembly = assembly_new(side_count);
    Study study = {profiles, counts, options, assembly};
    g_autoptr(Selection) selection = selection_new(profiles, side_count, options->globs, assembly->caveats);
    study_choices(&study, selection->choices, 0);
    guint studied = selection->choices->len;
    if (is_unexplained(assembly)) selection_add_callers(selection);
    study_choices(&study, selection->choices, studied);
    return assembly;
}
