#include "measure/bisect.h"

#include "base/git.h"
#include "compare/echo.h"
#include "measure/bisect_trail.h"
#include "results/results.h"

/* The repeat, and so the time, that benchmarks get when the first comparison of the ends left them undecided.
 * No search asks for so many, so none takes this measurement for a new one. */
enum { SECOND_LOOK = 100 };

const char *trait_name(Trait trait) { return trait == TRAIT_OUTPUT ? "output" : "time"; }

void bisection_free(Bisection *bisection) {
    g_clear_pointer(&bisection->ends, comparison_free);
    g_ptr_array_unref(bisection->trails);
    g_ptr_array_unref(bisection->inconclusive);
    g_ptr_array_unref(bisection->unusable);
    g_hash_table_unref(bisection->subjects);
    g_free(bisection);
}

static Bisection *bisection_new(void) {
    Bisection *bisection = g_new0(Bisection, 1);
    bisection->trails = g_ptr_array_new_with_free_func(trail_free);
    bisection->inconclusive = g_ptr_array_new_with_free_func(g_free);
    Notes notes = notes_new();
    bisection->unusable = g_ptr_array_ref(notes.skipped);
    notes_clear(&notes);
    bisection->subjects = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    return bisection;
}

static Line *find_line(const BisectRequest *request, const char *repository, Bisection *bisection, GError **error) {
    const char *good = line_resolve(repository, request->good, error);
    const char *bad = good ? line_resolve(repository, request->bad, error) : NULL;
    if (!bad) return NULL;
    if (good == bad) {
        lab_fail(error, "%s and %s are the same commit, so there is nothing to bisect", request->good, request->bad);
        return NULL;
    }
    Line *line = line_between(repository, good, bad, error);
    if (line && line->oldest + 1 == line->commits->len) {
        line_free(line);
        line = line_between(repository, bad, good, error);
        g_autofree char *warning =
            g_strdup_printf("%s is older than %s, so the ends are swapped", request->bad, request->good);
        progress_warn(request->plan->progress, warning);
    }
    if (!line) return NULL;
    bisection->commit_count = line->commits->len - 1;
    bisection->good = line_commit(line, 0);
    bisection->bad = line_commit(line, bisection->commit_count);
    return line;
}

/* Only when nothing is slower: beside a plain loss, doubtful ones are not worth the wait. */
static void look_again(Tracker *tracker) {
    Bisection *bisection = tracker->bisection;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < bisection->ends->changes->len; i++) {
        const Change *change = bisection->ends->changes->pdata[i];
        if (change->verdict == VERDICT_SLOWER) return;
        if (change->role == ROLE_JUDGED && change->verdict == VERDICT_INCONCLUSIVE)
            g_ptr_array_add(names, change->name);
    }
    if (names->len == 0) return;
    g_ptr_array_add(names, NULL);
    g_autoptr(Comparison) second =
        rig_compare(tracker->rig, bisection->good, bisection->bad, (const char **)names->pdata, SECOND_LOOK, NULL);
    for (guint i = 0; second && i < bisection->ends->changes->len; i++) {
        Change *change = bisection->ends->changes->pdata[i];
        const Change *again = comparison_find(second, change->name, change->metric);
        if (!again) continue;
        change->ratio = again->ratio;
        change->verdict = again->verdict;
    }
}

/* Output that differs from run to run would blame a commit at random. */
static bool repeats_its_output(Tracker *tracker, const Change *change) {
    Bisection *bisection = tracker->bisection;
    g_autoptr(Comparison) itself =
        rig_compare(tracker->rig, bisection->good, bisection->good, (const char *[]){change->name, NULL}, 0, NULL);
    const Change *again = itself ? comparison_find(itself, change->name, change->metric) : NULL;
    if (again && again->output == OUTPUT_SAME) return true;
    notes_remark(bisection->ends->notes.failed, change->name,
                 "its output differs from run to run of the first commit, so no commit can be blamed for it");
    return false;
}

static bool has_changed(const Change *change, Trait trait) {
    if (trait == TRAIT_OUTPUT) return change->output == OUTPUT_DIFFERENT;
    return change->role == ROLE_JUDGED && verdict_is_change(change->verdict);
}

static void follow_changes(Tracker *tracker, const Line *line, Trait trait) {
    Bisection *bisection = tracker->bisection;
    if (trait == TRAIT_TIME) look_again(tracker);
    g_ptr_array_sort(bisection->ends->changes, changes_worst_first);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < bisection->ends->changes->len; i++) {
        const Change *change = bisection->ends->changes->pdata[i];
        if (has_changed(change, trait)) g_ptr_array_add(names, change->name);
    }
    g_ptr_array_add(names, NULL);
    tracker->changed = (const char **)names->pdata;
    for (guint i = 0; i < bisection->ends->changes->len; i++) {
        const Change *change = bisection->ends->changes->pdata[i];
        bool changed = has_changed(change, trait) && (trait == TRAIT_TIME || repeats_its_output(tracker, change));
        Trail *trail = changed ? trail_follow(tracker, line, change, trait) : NULL;
        if (trail)
            g_ptr_array_add(bisection->trails, trail);
        else if (trait == TRAIT_TIME && change->role == ROLE_JUDGED && change->verdict != VERDICT_SAME)
            g_ptr_array_add(bisection->inconclusive, g_strdup(change->name));
    }
}

static void look_up_subject(Bisection *bisection, const char *repository, const char *commit) {
    if (!commit || g_hash_table_contains(bisection->subjects, commit)) return;
    char *subject =
        git_output(repository, NULL, "rev-list", "-1", "--no-commit-header", "--format=%s", commit, "--", NULL);
    g_hash_table_insert(bisection->subjects, (char *)result_intern(commit), subject ? subject : g_strdup(""));
}

static void look_up_subjects(Bisection *bisection, const char *repository) {
    for (guint i = 0; i < bisection->trails->len; i++) {
        const Trail *trail = bisection->trails->pdata[i];
        for (guint j = 0; j < trail->culprits->len; j++) {
            const Culprit *culprit = trail->culprits->pdata[j];
            look_up_subject(bisection, repository, culprit->merge);
            for (guint k = 0; k < culprit->candidates->len; k++)
                look_up_subject(bisection, repository, culprit->candidates->pdata[k]);
        }
    }
}

Bisection *bisect(const BisectRequest *request, GError **error) {
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(Bisection) bisection = bisection_new();
    g_autofree char *repository = git_top(request->recipe.settings->root, error);
    g_autoptr(Line) line = repository ? find_line(request, repository, bisection, error) : NULL;
    g_autoptr(Rig) rig = line ? rig_new(request, bisection->good, bisection->bad, error) : NULL;
    if (!rig) return NULL;
    bisection->ends = rig_compare(rig, bisection->good, bisection->bad, NULL, 0, error);
    if (!bisection->ends) return NULL;
    comparison_mark_echoes(bisection->ends);

    g_autoptr(GHashTable) suspects = tracker_suspects_new();
    Tracker tracker = {bisection, rig, repository, request->plan, NULL, suspects};
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++)
        if (!request->ignores[trait]) follow_changes(&tracker, line, trait);
    look_up_subjects(bisection, repository);
    bisection->ends->notes.seconds = g_timer_elapsed(timer, NULL);
    return rig_carry_on(rig, error) ? g_steal_pointer(&bisection) : NULL;
}
