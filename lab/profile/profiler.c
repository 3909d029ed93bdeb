#include "profile/profiler.h"

#include "base/files.h"
#include "base/signals.h"
#include "measure/suite.h"
#include "profile/session.h"

#include <unistd.h>

typedef struct {
    const Subject *subject;
    const Change *change; /* or NULL */
} Target;

static void profiled_free(gpointer data) {
    Profiled *profiled = data;
    for (size_t side = 0; side < MOST_SIDES; side++) profile_free(profiled->sides[side]);
    g_clear_pointer(&profiled->assembly, assembly_free);
    g_free(profiled->folder);
    g_free(profiled);
}

Profiling *profiling_new(size_t side_count) {
    Profiling *profiling = g_new(Profiling, 1);
    *profiling = (Profiling){.side_count = side_count,
                             .benchmarks = g_ptr_array_new_with_free_func(profiled_free),
                             .left_out = g_ptr_array_new_with_free_func(g_free),
                             .notes = notes_new()};
    return profiling;
}

void profiling_free(Profiling *profiling) {
    for (size_t side = 0; side < MOST_SIDES; side++) context_clear(&profiling->contexts[side]);
    g_ptr_array_unref(profiling->benchmarks);
    g_ptr_array_unref(profiling->left_out);
    notes_clear(&profiling->notes);
    g_free(profiling);
}

GPtrArray *changes_to_profile(const Comparison *comparison) {
    GPtrArray *changes = g_ptr_array_new();
    for (guint i = 0; i < comparison->changes->len; i++) {
        Change *change = comparison->changes->pdata[i];
        if (g_str_equal(change->metric, METRIC_TIME)) g_ptr_array_add(changes, change);
    }
    g_ptr_array_sort(changes, changes_worst_first);
    return changes;
}

static gboolean is_named(gconstpointer subject, gconstpointer name) {
    return g_str_equal(((const Subject *)subject)->name, name);
}

static void target_changes(GArray *targets, Profiling *profiling, GPtrArray *subjects, const Comparison *comparison,
                           const ProfileOptions *options) {
    g_autoptr(GPtrArray) changes = changes_to_profile(comparison);
    for (guint i = 0, at; i < changes->len; i++) {
        const Change *change = changes->pdata[i];
        if (!verdict_is_change(change->verdict) && i > 0 && !options->takes_unchanged) break;
        if (i == 0) profiling->nothing_changed = !verdict_is_change(change->verdict);
        if (g_ptr_array_find_with_equal_func(subjects, change->name, is_named, &at))
            g_array_append_vals(targets, &(Target){subjects->pdata[at], change}, 1);
    }
}

/* The number keeps apart names that differ only in what a folder's name should not hold. */
static char *folder_for(const char *artifacts, guint number, const char *benchmark) {
    enum { LONGEST_NAME = 80 };
    g_autofree char *name = g_strdup_printf("%u-%.*s", number, LONGEST_NAME, benchmark);
    return g_build_filename(artifacts, g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_=.", '_'), NULL);
}

/* What an earlier run left, such as the B of a pair, would pass for part of this one. */
static void clear_folder(const char *folder) {
    static const char *const ours[] = {"a.folded",          "a.svg",          "a.tsv",    "b.folded", "b.svg", "b.tsv",
                                       "difference.folded", "difference.svg", "perf.data"};
    for (size_t i = 0; i < G_N_ELEMENTS(ours); i++) {
        g_autofree char *path = g_build_filename(folder, ours[i], NULL);
        unlink(path);
    }
}

/* Runs take turns at a folder, and one that fails leaves no part of a recording. */
static bool record_in(const char *folder, const Plan *plan, Target target, const ProfileOptions *options,
                      Profiled *profiled, GError **error) {
    int lock = files_make_directory(folder, error) ? files_lock_folder(folder, error) : -1;
    if (lock < 0) return false;
    clear_folder(folder);
    bool recorded = session_run(plan, target.subject, target.change, options, folder, profiled->sides, error);
    if (!recorded) clear_folder(folder);
    close(lock);
    return recorded;
}

static bool profile_target(Profiling *profiling, const Plan *plan, Target target, const ProfileOptions *options,
                           GError **error) {
    g_autofree char *folder = options->artifacts
                                  ? folder_for(options->artifacts, profiling->benchmarks->len + 1, target.subject->name)
                                  : NULL;
    g_autoptr(CacheEntry) scratch = folder ? NULL : cache_open_scratch(error);
    Profiled profiled = {0};
    Plan at_home = plan_at(plan, target.subject->home);
    bool recorded = folder ? record_in(folder, &at_home, target, options, &profiled, error)
                           : scratch && session_run(&at_home, target.subject, target.change, options, scratch->path,
                                                    profiled.sides, error);
    if (!recorded) return false;
    profiled.folder = g_steal_pointer(&folder);
    g_ptr_array_add(profiling->benchmarks, g_memdup2(&profiled, sizeof profiled));
    return true;
}

/* A skip takes no time, and so does not count towards the limit. */
static bool profile_targets(Profiling *profiling, const Plan *plan, const GArray *targets,
                            const ProfileOptions *options, GError **error) {
    for (guint i = 0, tried = 0; i < targets->len; i++) {
        Target target = g_array_index(targets, Target, i);
        const char *name = target.subject->name;
        if (tried == options->limit) {
            g_ptr_array_add(profiling->left_out, g_strdup(name));
            continue;
        }
        progress_step(plan->progress, "profiling %s", name);
        g_autoptr(GError) trouble = NULL;
        bool done = profile_target(profiling, plan, target, options, &trouble);
        if (!signals_carry_on(error)) return false;
        bool skipped = g_error_matches(trouble, LAB_ERROR, LAB_ERROR_SKIPPED);
        tried += !skipped;
        if (!done) notes_remark(skipped ? profiling->notes.skipped : profiling->notes.failed, name, trouble->message);
    }
    return true;
}

Profiling *profile_plan(const Plan *plan, const Comparison *comparison, const ProfileOptions *options, GError **error) {
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(Profiling) profiling = profiling_new(plan->side_count);
    /* A program that prints results runs them all in every launch, so to list them would gain nothing. */
    bool is_whole = plan->sides[0]->program.kind == PROGRAM_RESULTS;
    if (!driver_check(plan, error)) return NULL;
    g_autoptr(Suite) suite = is_whole ? NULL : suite_list(plan, error);
    if (!suite && !is_whole) return NULL;
    for (size_t side = 0; side < plan->side_count; side++)
        profiling->contexts[side] = context_copy(suite ? &suite->contexts[side] : &plan->sides[side]->context);

    g_autoptr(GPtrArray) subjects =
        suite ? g_ptr_array_ref(suite->subjects) : g_ptr_array_new_with_free_func(subject_free);
    if (is_whole) g_ptr_array_add(subjects, subject_new("whole program"));
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(Target));
    if (comparison && !is_whole)
        target_changes(targets, profiling, subjects, comparison, options);
    else
        for (guint i = 0; i < subjects->len; i++) g_array_append_vals(targets, &(Target){subjects->pdata[i], NULL}, 1);
    if (!profile_targets(profiling, plan, targets, options, error)) return NULL;
    profiling->notes.seconds = g_timer_elapsed(timer, NULL);
    return g_steal_pointer(&profiling);
}
