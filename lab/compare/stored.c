#include "compare/stored.h"

#include "compare/echo.h"
#include "compare/matching.h"
#include "compare/unpaired.h"

#include <math.h>
#include <string.h>

typedef struct {
    Match match;
    Level before, after;
    Basis basis;
    Variance prior;
} Pair;

static bool mentions(const Result *result, const char *const *words) {
    g_autofree char *both = g_strconcat(result->metric, " ", result->unit, NULL), *text = g_ascii_strdown(both, -1);
    for (; *words; words++)
        if (strstr(text, *words)) return true;
    return false;
}

static bool is_bytes(const Result *result) { return g_str_equal(result->unit, "B"); }

/* Samples that all agree show a figure to be exact. Of a lone one, only what it measures can tell. */
static bool is_exact(const Pair *pair) {
    static const char *const counted[] = {"alloc", "block", "instruction", "count", NULL};
    static const char *const sampled[] = {"rss", "resident", "usage", "%", NULL};
    const Result *result = pair->match.after;
    if (pair->before.deviation > 0 || pair->after.deviation > 0 || result_is_clocked(result)) return false;
    if (mentions(result, sampled)) return false;
    if (pair->before.deviation == 0 && pair->after.deviation == 0) return true;
    if (pair->before.value == pair->after.value) return true;
    bool whole = pair->before.value == round(pair->before.value) && pair->after.value == round(pair->after.value);
    return is_bytes(result) || mentions(result, counted) || (whole && result->direction == BETTER_UNKNOWN);
}

static Pair pair_of(Match match, Rule rule) {
    Level (*level)(const Result *) = rule == RULE_NOISE ? level_as_stated : level_of_result;
    Pair pair = {match, level(match.before), level(match.after), BASIS_NONE, {0, 0}};
    if (!isfinite(pair.before.value) || !isfinite(pair.after.value)) return pair;
    /* A time of 0 is one that the harness could not resolve. */
    if (g_str_equal(match.after->unit, "ns") && (pair.before.value <= 0 || pair.after.value <= 0)) return pair;
    pair.basis = is_exact(&pair) ? BASIS_EXACT : MAX(pair.before.basis, pair.after.basis);
    return pair;
}

static bool has_spread(const Pair *pair) { return pair->basis < BASIS_EXACT; }

static int by_metric(gconstpointer left, gconstpointer right) {
    return strcmp((*(Pair *const *)left)->match.after->metric, (*(Pair *const *)right)->match.after->metric);
}

/* Each metric's benchmarks share one. Gives the number of pairs that have a spread. */
static size_t find_priors(Pair *pairs, size_t count) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        if (has_spread(&pairs[i])) g_ptr_array_add(sorted, &pairs[i]);
    g_ptr_array_sort(sorted, by_metric);
    Pair **order = (Pair **)sorted->pdata;
    g_autofree Variance *variances = g_new(Variance, 2 * count);
    for (size_t start = 0, end = 0; start < sorted->len;) {
        for (; end < sorted->len && by_metric(&order[start], &order[end]) == 0; end++) {
            variances[2 * end] = level_variance(order[end]->before);
            variances[2 * end + 1] = level_variance(order[end]->after);
        }
        Variance prior = variance_prior(variances + 2 * start, 2 * (end - start));
        for (; start < end; start++) order[start]->prior = prior;
    }
    return sorted->len;
}

static Change *add_change(Comparison *comparison, const Pair *pair, Ratio ratio) {
    Result described = *pair->match.after;
    if (described.direction == BETTER_UNKNOWN) described.direction = pair->match.before->direction;
    Change *change = comparison_add_of(comparison, &described, ratio);
    change->before = pair->before.value;
    change->after = pair->after.value;
    change->basis = pair->basis;
    change->before_samples = g_array_ref(pair->match.before->samples);
    change->after_samples = g_array_ref(pair->match.after->samples);
    change->samples = MIN(change->before_samples->len, change->after_samples->len);
    return change;
}

/* nvbench's: a change is whatever exceeds the smaller of the two sides' relative standard deviations. */
static void judge_by_noise(Comparison *comparison, const Pair *pair, double ratio, double threshold) {
    static const double rounding = 1e-12; /* printed figures can tie, and a tie passes */
    double noise = sqrt(fmin(level_variance(pair->before).value, level_variance(pair->after).value));
    Change *change = add_change(comparison, pair, (Ratio){ratio, ratio - noise, ratio + noise});
    bool passes = fabs(ratio - 1) <= fmax(noise, threshold) + rounding;
    change_set_verdict(change, passes ? VERDICT_SAME : ratio > 1 ? VERDICT_SLOWER : VERDICT_FASTER);
}

/* JMH spreads its own few bytes over all operations, so code that allocates nothing shows 0.0001 B or 0.003 B. */
static bool allocates_nothing(const Pair *pair) {
    static const double stray_bytes = 0.1;
    return g_str_equal(pair->match.after->metric, METRIC_ALLOCATED) && is_bytes(pair->match.after) &&
           pair->before.value < stray_bytes && pair->after.value < stray_bytes;
}

static void judge(Comparison *comparison, const Pair *pair, Unpaired *unpaired, double stated_threshold) {
    double ratio = ratio_of_values(pair->before.value, pair->after.value);
    if (allocates_nothing(pair)) {
        change_set_verdict(add_change(comparison, pair, (Ratio){ratio, ratio, ratio}), VERDICT_SAME);
    } else if (pair->basis == BASIS_NONE) {
        add_change(comparison, pair, (Ratio){ratio, NAN, NAN});
    } else if (pair->basis == BASIS_EXACT) {
        /* Bytes an operation are an average, which wavers with the number of operations. */
        bool wavers = is_bytes(pair->match.after) && isnan(pair->before.deviation + pair->after.deviation);
        Change *change = add_change(comparison, pair, (Ratio){ratio, ratio, ratio});
        if (!wavers) change_set_verdict(change, verdict_of(change->ratio, stated_threshold));
    } else if (comparison->rule == RULE_NOISE) {
        judge_by_noise(comparison, pair, ratio, stated_threshold);
    } else {
        add_change(comparison, pair, unpaired_ratio(unpaired, pair->before, pair->after, pair->prior));
    }
}

static void warn_of_machines(Comparison *comparison) {
    static const Fact of_machine[] = {FACT_CPU, FACT_ISA};
    for (size_t i = 0; i < G_N_ELEMENTS(of_machine); i++) {
        const char *a = comparison->before.facts[of_machine[i]], *b = comparison->after.facts[of_machine[i]];
        if (a && b && !g_str_equal(a, b))
            notes_warn(&comparison->notes, "the machines differ (%s: %s, then %s), so a change may not be the code's",
                       fact_name(of_machine[i]), a, b);
    }
}

Comparison *compare_results(const ResultSet *before, const ResultSet *after, const Criteria *criteria, GError **error) {
    bool stated = !isnan(criteria->threshold);
    g_autoptr(Comparison) comparison = comparison_new(stated ? criteria->threshold : USUAL_THRESHOLD);
    comparison->rule = criteria->rule;
    comparison->before = context_copy(&before->context);
    comparison->after = context_copy(&after->context);
    warn_of_machines(comparison);
    g_autoptr(GArray) matches = match_results(before, after, criteria->filters, comparison, error);
    if (!matches) return NULL;

    g_autofree Pair *pairs = g_new(Pair, matches->len);
    for (guint i = 0; i < matches->len; i++) pairs[i] = pair_of(g_array_index(matches, Match, i), criteria->rule);
    g_autoptr(Unpaired) unpaired = unpaired_new(find_priors(pairs, matches->len));
    for (guint i = 0; i < matches->len; i++) judge(comparison, &pairs[i], unpaired, stated ? criteria->threshold : 0);
    comparison_mark_echoes(comparison);
    return g_steal_pointer(&comparison);
}
