#include "measure/bisect_trail.h"

#include "measure/bisect_search.h"

#include <math.h>

/* To the search, different output is a change of this size. */
static const Ratio different = {2, 2, 2}, alike = {1, 1, 1};
static const double output_threshold = 0.1;

/* One search: the probe's context. */
typedef struct {
    Tracker *tracker;
    const Line *line;
    const Change *change;
    Trait trait;
    GArray *suspects; /* Jump */
} Walk;

static const char *reason_in(const GPtrArray *remarks, const char *name) {
    for (guint i = 0; i < remarks->len; i++)
        if (g_str_equal(((const Remark *)remarks->pdata[i])->name, name))
            return ((const Remark *)remarks->pdata[i])->reason;
    return NULL;
}

static bool is_suspect(const GArray *suspects, guint from, guint to) {
    for (guint i = 0; i < suspects->len; i++)
        if (g_array_index(suspects, Jump, i).from == from && g_array_index(suspects, Jump, i).to == to) return true;
    return false;
}

/* A comparison that holds what the walk is about. Every benchmark will be tried across a suspect, so they share one. */
static Comparison *compare(const Walk *walk, guint from, guint to, guint repeat, GError **error) {
    const Tracker *tracker = walk->tracker;
    const char *base = line_commit(walk->line, from), *commit = line_commit(walk->line, to);
    g_autoptr(Comparison) comparison = NULL;
    if (repeat == 0 && is_suspect(walk->suspects, from, to))
        comparison = rig_compare(tracker->rig, base, commit, tracker->changed, repeat, NULL);
    if (!comparison)
        comparison = rig_compare(tracker->rig, base, commit, (const char *[]){walk->change->name, NULL}, repeat, error);
    if (!comparison) return NULL;
    const Change *change = comparison_find(comparison, walk->change->name, walk->change->metric);
    if (change && (walk->trait == TRAIT_TIME || change->output != OUTPUT_UNCHECKED))
        return g_steal_pointer(&comparison);
    const char *reason = reason_in(comparison->notes.failed, walk->change->name);
    if (!reason) reason = reason_in(comparison->notes.skipped, walk->change->name);
    if (!reason) reason = change ? "its output is unchecked" : "this commit has no such benchmark";
    lab_fail(error, "%s: %s", walk->change->name, reason);
    return NULL;
}

static Ratio ratio_of(const Change *change, Trait trait) {
    return trait == TRAIT_TIME ? change->ratio : change->output == OUTPUT_DIFFERENT ? different : alike;
}

static ProbeStatus probe(void *context, guint from, guint to, guint repeat, Ratio *ratio) {
    const Walk *walk = context;
    Tracker *tracker = walk->tracker;
    const char *base = line_commit(walk->line, from), *commit = line_commit(walk->line, to);
    g_autoptr(GError) trouble = NULL;
    g_autoptr(Comparison) comparison = compare(walk, from, to, repeat, &trouble);
    if (!rig_carry_on(tracker->rig, NULL)) return PROBE_STOPPED;
    if (!comparison) {
        GPtrArray *unusable = tracker->bisection->unusable;
        if (from != 0 || to + 1 == walk->line->commits->len)
            notes_warn(&tracker->bisection->ends->notes, "cannot compare %.7s with %.7s: %s", commit, base,
                       trouble->message);
        else if (!reason_in(unusable, commit))
            notes_remark(unusable, commit, trouble->message);
        progress_step(tracker->plan->progress, "skipping %.7s", commit);
        return PROBE_UNUSABLE;
    }
    const Change *change = comparison_find(comparison, walk->change->name, walk->change->metric);
    *ratio = ratio_of(change, walk->trait);
    g_autofree char *finding = walk->trait == TRAIT_TIME
                                   ? g_strdup_printf("%+.1f%%", 100 * (ratio->estimate - 1))
                                   : g_strconcat(output_match_name(change->output), " output", NULL);
    progress_step(tracker->plan->progress, "%s at %.7s: %s against %.7s", walk->change->name, commit, finding, base);
    return PROBE_MEASURED;
}

GHashTable *tracker_suspects_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
}

static GArray *suspects_on(Tracker *tracker, const Line *line) {
    g_autofree char *ends = g_strconcat(line_commit(line, 0), line_commit(line, line->commits->len - 1), NULL);
    if (!g_hash_table_contains(tracker->suspects, ends))
        g_hash_table_insert(tracker->suspects, g_strdup(ends), g_array_new(FALSE, FALSE, sizeof(Jump)));
    return g_hash_table_lookup(tracker->suspects, ends);
}

/* Benchmarks tend to change together, so one's jumps are tried first for the next. One that leaves candidates open is
 * not, since those may have failed for that benchmark alone. */
static void add_suspect(GArray *suspects, const Jump *jump) {
    if (jump->to == jump->from + 1 && !is_suspect(suspects, jump->from, jump->to))
        g_array_append_vals(suspects, jump, 1);
}

static SearchResult search_line(Walk *walk, const Ratio *opening) {
    bool exact = walk->trait == TRAIT_OUTPUT;
    GArray *suspects = walk->suspects = suspects_on(walk->tracker, walk->line);
    SearchResult result =
        bisect_search(&(Search){.last = walk->line->commits->len - 1,
                                .threshold = exact ? output_threshold : walk->tracker->plan->threshold,
                                .exact = exact,
                                .opening = opening,
                                .suspects = suspects,
                                .probe = probe,
                                .context = walk});
    if (result.status != SEARCH_CHANGED) g_array_set_size(result.jumps, 0);
    for (guint i = 0; i < result.jumps->len; i++) add_suspect(suspects, &g_array_index(result.jumps, Jump, i));
    return result;
}

static void culprit_free(gpointer data) {
    Culprit *culprit = data;
    g_ptr_array_unref(culprit->candidates);
    g_free(culprit->detail);
    g_free(culprit);
}

const char *culprit_newest(const Culprit *culprit) { return culprit->candidates->pdata[culprit->candidates->len - 1]; }

/* A step runs forward in time, even where the line runs back. */
static Culprit *culprit_of(const Walk *walk, const Jump *jump) {
    const Line *line = walk->line;
    Culprit *culprit = g_new(Culprit, 1);
    bool back = jump->to <= line->oldest;
    Ratio ratio = jump->ratio;
    *culprit = (Culprit){.parent = line_commit(line, back ? jump->to : jump->from),
                         .candidates = g_ptr_array_new(),
                         .only_in_good = back,
                         .ratio = back ? (Ratio){1 / ratio.estimate, 1 / ratio.high, 1 / ratio.low} : ratio};
    for (guint i = MIN(jump->to, line->oldest); i > jump->from; i--)
        g_ptr_array_add(culprit->candidates, (char *)line_commit(line, i - 1));
    for (guint i = MAX(jump->from, line->oldest); i < jump->to; i++)
        g_ptr_array_add(culprit->candidates, (char *)line_commit(line, i + 1));

    g_autoptr(Comparison) comparison = compare(walk, jump->from, jump->to, 0, NULL);
    const Change *change = comparison ? comparison_find(comparison, walk->change->name, walk->change->metric) : NULL;
    double level = change ? sqrt(change->before * change->after) : NAN;
    culprit->before = level / sqrt(culprit->ratio.estimate);
    culprit->after = level * sqrt(culprit->ratio.estimate);
    if (walk->trait == TRAIT_OUTPUT)
        culprit->detail = g_strdup(change && change->output == OUTPUT_DIFFERENT
                                       ? change->output_detail
                                       : "within the tolerance of its parent's, but no longer of the first commit's");
    return culprit;
}

static void add_culprits(const Walk *walk, const GArray *jumps, GPtrArray *culprits);

/* The steps in the branches that a merge brought in. If they do not account for most of its own, the merge is to blame
 * itself, as when two changes are only slow together. */
static GPtrArray *look_inside(const Walk *walk, const Culprit *merge) {
    Tracker *tracker = walk->tracker;
    g_autoptr(GError) trouble = NULL;
    g_autoptr(GPtrArray) lines = lines_merged_by(tracker->repository, culprit_newest(merge), merge->parent, &trouble);
    if (!lines)
        notes_warn(&tracker->bisection->ends->notes, "cannot look inside the merge %.7s: %s", culprit_newest(merge),
                   trouble->message);
    g_autoptr(GPtrArray) culprits = g_ptr_array_new_with_free_func(culprit_free);
    for (guint i = 0; lines && i < lines->len; i++) {
        Walk branch = {tracker, lines->pdata[i], walk->change, walk->trait, NULL};
        g_auto(SearchResult) result = search_line(&branch, NULL);
        add_culprits(&branch, result.jumps, culprits);
    }
    double explained = 0;
    for (guint i = 0; i < culprits->len; i++) {
        Culprit *culprit = culprits->pdata[i];
        culprit->merge = culprit_newest(merge);
        culprit->only_in_good = merge->only_in_good;
        explained += log(culprit->ratio.estimate) / log(merge->ratio.estimate);
    }
    return culprits->len && (walk->trait == TRAIT_OUTPUT || explained > 0.5) ? g_steal_pointer(&culprits) : NULL;
}

static void add_culprits(const Walk *walk, const GArray *jumps, GPtrArray *culprits) {
    for (guint i = 0; i < jumps->len; i++) {
        Culprit *culprit = culprit_of(walk, &g_array_index(jumps, Jump, i));
        GPtrArray *inner = culprit->candidates->len == 1 ? look_inside(walk, culprit) : NULL;
        if (inner) {
            g_ptr_array_extend_and_steal(culprits, inner);
            culprit_free(culprit);
        } else {
            g_ptr_array_add(culprits, culprit);
        }
    }
}

Trail *trail_follow(Tracker *tracker, const Line *line, const Change *change, Trait trait) {
    Walk walk = {tracker, line, change, trait, NULL};
    Ratio opening = ratio_of(change, trait);
    g_auto(SearchResult) result = search_line(&walk, &opening);
    if (result.status != SEARCH_CHANGED) return NULL;
    Trail *trail = g_new(Trail, 1);
    *trail = (Trail){change,
                     trait,
                     result.total,
                     g_ptr_array_new_with_free_func(culprit_free),
                     line_commit(line, result.first),
                     line_commit(line, result.last)};
    add_culprits(&walk, result.jumps, trail->culprits);
    return trail;
}

void trail_free(gpointer data) {
    Trail *trail = data;
    g_ptr_array_unref(trail->culprits);
    g_free(trail);
}

Verdict trail_verdict(const Trail *trail, Ratio ratio) {
    return verdict_towards(trail->change->direction, ratio.estimate > 1 ? VERDICT_SLOWER : VERDICT_FASTER);
}

bool trail_is_bad(const Trail *trail) {
    return trail->trait == TRAIT_OUTPUT || trail_verdict(trail, trail->total) == VERDICT_SLOWER;
}
