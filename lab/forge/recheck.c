#include "forge/recheck.h"

#include "base/git.h"
#include "base/signals.h"
#include "base/text.h"
#include "measure/bisect.h"
#include "measure/driver.h"
#include "measure/measure.h"
#include "profile/profiler.h"
#include "report/of_assembly.h"
#include "report/of_bisection.h"
#include "report/of_changes.h"
#include "report/sections.h"

#include <math.h>

enum { MOST_BISECTED = 3, MOST_PROFILED = 2, LONGER_LOOK = 5 };

/* A plan with its own sides and filters. */
typedef Plan Pair;

static void pair_clear(Pair *pair) {
    for (size_t side = 0; side < MOST_SIDES; side++) g_clear_pointer(&pair->sides[side], side_free);
    g_strfreev(pair->filters);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

static Pair pair_for(const Bench *bench, const GArray *claims, ClaimOutcome outcome, guint most) {
    g_autoptr(GPtrArray) filters = g_ptr_array_new();
    for (guint i = 0; i < claims->len && filters->len < most; i++) {
        const Claim *claim = &g_array_index(claims, Claim, i);
        if (claim->outcome == outcome) g_ptr_array_add(filters, text_glob_of(claim->name));
    }
    g_ptr_array_add(filters, NULL);
    Pair pair = *bench->plan;
    pair.filters = g_memdup2(filters->pdata, filters->len * sizeof(char *));
    pair.filters_may_miss = true;
    return pair;
}

/* A history's label must name a commit here: as a side, it could be a path or a command. */
static bool pair_build(Pair *pair, const Bench *bench, const char *base, const char *first, GError **error) {
    Recipe recipe = bench->recipe;
    const char *const revisions[] = {base, first};
    for (size_t side = 0; side < MOST_SIDES; side++) {
        g_autofree char *commit = git_commit(recipe.settings->root, revisions[side]);
        if (!commit)
            return lab_fail(error, "%s is not a commit of the repository here; a shallow clone lacks old ones",
                            revisions[side]);
        pair->sides[side] = side_resolve(commit, recipe.settings, bench->options, &(SideOptions){0}, error);
        if (!pair->sides[side] || !side_check_recipe(pair->sides[side], &recipe, error)) return false;
        recipe.sides[pair->side_count++] = pair->sides[side];
    }
    for (size_t side = 0; side < MOST_SIDES; side++)
        if (!side_build(pair->sides[side], &recipe, pair->progress, error)) return false;
    if (bench->usual_time) pair->seconds = driver_of(pair)->usual_seconds;
    return true;
}

/* A sure change that is far smaller than the claim is another matter. */
static bool bears_out(const Change *change, const Claim *claim) {
    static const double least_share = 0.25;
    double claimed = log(claim->ratio), measured = log(change->ratio.estimate);
    return change->moved && (claim->ratio > 1) == (measured > 0) &&
           (!isfinite(claimed) || fabs(measured) >= least_share * fabs(claimed));
}

/* Says whether more time could tell more. */
static bool judge(GArray *claims, const Comparison *comparison) {
    bool unsettled = false;
    for (guint i = 0; i < claims->len; i++) {
        Claim *claim = &g_array_index(claims, Claim, i);
        const Change *change = comparison_find(comparison, claim->name, claim->metric);
        claim->outcome = !change ? CLAIM_UNMEASURED : bears_out(change, claim) ? CLAIM_HOLDS : CLAIM_FAILS;
        if (!change) continue;
        g_snprintf(claim->words, sizeof claim->words, "ab measured %+.1f%%, %s", 100 * (change->ratio.estimate - 1),
                   verdict_name(change->verdict));
        unsettled |= change->verdict == VERDICT_INCONCLUSIVE && !change->moved;
    }
    return unsettled;
}

static guint count_claims(const GArray *claims, ClaimOutcome outcome) {
    guint count = 0;
    for (guint i = 0; i < claims->len; i++) count += g_array_index(claims, Claim, i).outcome == outcome;
    return count;
}

static Comparison *measure_claims(Pair *pair, GArray *claims, GError **error) {
    g_autoptr(Comparison) comparison = measure_pair(pair, error);
    if (comparison && judge(claims, comparison)) {
        g_clear_pointer(&comparison, comparison_free);
        Plan longer = *pair;
        longer.seconds *= LONGER_LOOK;
        comparison = measure_pair(&longer, error);
        if (comparison) judge(claims, comparison);
    }
    if (!comparison || count_claims(claims, CLAIM_UNMEASURED) < claims->len) return g_steal_pointer(&comparison);
    const Claim *claim = &g_array_index(claims, Claim, 0);
    const Remark *failure = comparison->notes.failed->len ? comparison->notes.failed->pdata[0] : NULL;
    if (failure)
        lab_fail(error, "%s: %s", failure->name, failure->reason);
    else
        lab_fail(error, "ab finds no %s of %s at both commits", claim->metric, claim->name);
    return NULL;
}

static void add_assembly(Report *report, const Pair *pair, const Comparison *comparison) {
    ProfileOptions options = PROFILE_DEFAULTS;
    options.limit = MOST_PROFILED;
    options.seconds = fmin(options.seconds, LONGER_LOOK * pair->seconds);
    g_autoptr(GError) trouble = NULL;
    g_autoptr(Profiling) profiling = profile_plan(pair, comparison, &options, &trouble);
    if (!profiling || profiling->benchmarks->len == 0) {
        const Remark *failure = profiling && profiling->notes.failed->len ? profiling->notes.failed->pdata[0] : NULL;
        report_add_captioned(report, TONE_DOUBT, "No assembly, for want of a profile:", NULL,
                             trouble   ? trouble->message
                             : failure ? failure->reason
                                       : "nothing was profiled");
        return;
    }
    for (guint i = 0; i < profiling->benchmarks->len; i++) {
        const Profiled *profiled = profiling->benchmarks->pdata[i];
        g_autoptr(Assembly) assembly = assembly_study(profiled->sides, MOST_SIDES, NULL, &(AssemblyOptions){0});
        Block *line = report_add(report, BLOCK_LINE);
        block_say(line, TONE_PLAIN, "The hot code of ");
        block_quote(line, profiled->sides[0]->benchmark);
        for (size_t side = 0; side < MOST_SIDES; side++) {
            block_say(line, TONE_PLAIN, side ? " → " : ", ");
            block_quote(line, side_label(pair->sides[side]));
        }
        report_add_assembly(report, assembly, report->data);
    }
}

/* The assembly is of the commit that the bisection blames, where it blames one. */
static void add_cause(Report *report, const Recheck *recheck, const Bench *bench) {
    g_auto(Pair) pair = pair_for(bench, recheck->claims, CLAIM_HOLDS, MOST_BISECTED);
    BisectRequest request = {recheck->base,     recheck->first, {[TRAIT_OUTPUT] = true}, &pair,
                             bench->usual_time, bench->recipe,  bench->options};
    g_autoptr(GError) trouble = NULL;
    g_autoptr(Bisection) bisection = bisect(&request, &trouble);
    g_autoptr(Report) found = bisection ? report_bisection(bisection, bench->ab_options) : NULL;
    if (found)
        report_append(report, found);
    else
        report_add_captioned(report, TONE_DOUBT, "Could not bisect:", NULL, trouble->message);
    g_clear_error(&trouble);

    const Trail *trail = bisection && bisection->trails->len ? bisection->trails->pdata[0] : NULL;
    const Culprit *culprit = trail && trail->culprits->len ? trail->culprits->pdata[0] : NULL;
    bool built = pair_build(&pair, bench, culprit ? culprit->parent : recheck->base,
                            culprit ? culprit_newest(culprit) : recheck->first, &trouble);
    g_autoptr(Comparison) comparison = built ? measure_pair(&pair, &trouble) : NULL;
    if (comparison)
        add_assembly(report, &pair, comparison);
    else
        report_add_captioned(report, TONE_DOUBT, "No assembly:", NULL, trouble->message);
}

static Report *report_evidence(const Recheck *recheck, const Bench *bench, const Comparison *comparison) {
    Report *report = report_new(NULL);
    block_say(report_add(report, BLOCK_HEADLINE), TONE_PLAIN, "Confirmed: %u of %u reproduced when measured again",
              count_claims(recheck->claims, CLAIM_HOLDS),
              recheck->claims->len - count_claims(recheck->claims, CLAIM_UNMEASURED));
    Block *line = report_continue(report, BLOCK_LINE);
    block_quote(line, comparison->before.facts[FACT_LABEL] ?: recheck->base);
    block_say(line, TONE_QUIET, " → ");
    block_quote(line, comparison->after.facts[FACT_LABEL] ?: recheck->first);
    line_add_machine(line, &comparison->after, &comparison->notes);
    report_add_changes(report, comparison, false);
    add_cause(report, recheck, bench);
    return report;
}

bool recheck_run(Recheck *recheck, const Bench *bench, GError **error) {
    g_auto(Pair) pair = pair_for(bench, recheck->claims, CLAIM_UNMEASURED, G_MAXUINT);
    if (!pair_build(&pair, bench, recheck->base, recheck->first, error)) return false;
    g_autoptr(Comparison) comparison = measure_claims(&pair, recheck->claims, error);
    if (!comparison) return false;
    recheck->context = context_copy(&comparison->after);
    if (recheck->wants_evidence && count_claims(recheck->claims, CLAIM_HOLDS))
        recheck->evidence = report_evidence(recheck, bench, comparison);
    return signals_carry_on(error);
}
