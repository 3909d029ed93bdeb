#include "stats/split.h"

#include "base/order.h"
#include "stats/student.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

/* What rounding leaves of the variance of equal values. */
static const double least_variance = 1e-12;

void tally_add(Tally *tally, double value) {
    *tally = (Tally){tally->count + 1, tally->sum + value, tally->squares + value * value};
}

static Tally tally_join(Tally a, Tally b, double sign) {
    return (Tally){a.count + sign * b.count, a.sum + sign * b.sum, a.squares + sign * b.squares};
}

static double mean_of(Tally tally) { return tally.sum / tally.count; }

static double scatter_of(Tally tally) {
    return fmax(tally.squares - tally.sum * mean_of(tally), least_variance * tally.count);
}

/* A few values can agree by luck, so the smaller part is taken to scatter at least as the larger does. */
static Variance error_of(Tally part, Tally other) {
    double variance = scatter_of(part) / (part.count - 1);
    if (part.count < other.count) variance = fmax(variance, scatter_of(other) / (other.count - 1));
    return (Variance){variance / part.count, part.count - 1};
}

double split_explained(const Tally *classes, size_t count, Tally whole) {
    double between = 0;
    for (size_t i = 0; i < count; i++) between += classes[i].count * pow(mean_of(classes[i]) - mean_of(whole), 2);
    return between - (double)(count - 1) * scatter_of(whole) / fmax(whole.count - 1, 1);
}

/* The first `size` classes of an order, against everything else. */
typedef struct {
    size_t size;
    Tally part;
    double explained;
} Cut;

static Cut best_cut(const Tally *const *order, size_t count, Tally whole) {
    Cut best = {0}, cut = {0};
    while (cut.size < count) {
        cut.part = tally_join(cut.part, *order[cut.size++], 1);
        Tally rest = tally_join(whole, cut.part, -1);
        if (cut.part.count < 2 || rest.count < 2) continue;
        cut.explained = pow(mean_of(cut.part) - mean_of(rest), 2) * cut.part.count * rest.count / whole.count;
        if (cut.explained > best.explained) best = cut;
    }
    return best;
}

/* Welch's test, so that one wild value does not make its class stand out. `log_rivals` counts the cuts searched. */
static Split test_cut(Cut cut, Tally whole, double log_rivals, double error_rate) {
    Split none = {.cost = INFINITY};
    if (cut.size == 0) return none;
    Tally rest = tally_join(whole, cut.part, -1);
    Variance error = variance_sum(error_of(cut.part, rest), error_of(rest, cut.part));
    double gap = fabs(mean_of(cut.part) - mean_of(rest)), log_rate = log(error_rate) - log_rivals;
    if (!(student_log_tails(gap / sqrt(error.value), error.degrees_of_freedom) < log_rate)) return none;
    double margin = sqrt(error.value) * student_critical_value(fmax(exp(log_rate), 1e-300), error.degrees_of_freedom);
    double left = scatter_of(cut.part) + scatter_of(rest);
    return (Split){gap, gap - margin, whole.count / 2 * log(left) + log_rivals};
}

static int lowest_mean_first(const void *left, const void *right) {
    double a = mean_of(**(const Tally *const *)left), b = mean_of(**(const Tally *const *)right);
    return ORDER(a, b);
}

static void reverse(const Tally **order, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        const Tally *held = order[i];
        order[i] = order[count - 1 - i];
        order[count - 1 - i] = held;
    }
}

/* Unless some values are in no class, a subset and its complement make one split. */
static double log_rivals_of(Cut cut, double count, bool by_mean, bool all_classed) {
    if (!by_mean) return log(count - all_classed);
    double size = (double)cut.size, sizes = all_classed ? floor(count / 2) : count;
    double log_subsets = lgamma(count + 1) - lgamma(size + 1) - lgamma(count - size + 1);
    return log(sizes) + log_subsets - (all_classed && 2 * size == count ? log(2) : 0);
}

/* The best subset of any size is a run of the classes in order of their means (Fisher, 1958). The error rate is shared
 * equally among the sizes, so that one odd class in a thousand is still found. */
Split split_find(const Tally *classes, size_t count, Tally whole, bool ordered, double error_rate, bool *chosen) {
    g_autofree const Tally **order = g_new(const Tally *, count);
    double classed = 0;
    for (size_t i = 0; i < count; i++) {
        order[i] = &classes[i];
        classed += classes[i].count;
    }
    /* Classes of one value each can always be sorted into high and low, which explains nothing. */
    bool repeated = count > 0 && classed >= 2 * (double)count;
    ordered = ordered && count > 2;
    int ends = classed < whole.count ? 2 : 1;
    double searches = ends * (ordered + repeated);
    Split best = {.cost = INFINITY};
    for (int by_mean = !ordered; by_mean <= repeated; by_mean++) {
        if (by_mean) qsort(order, count, sizeof *order, lowest_mean_first);
        for (int end = 0; end < ends; end++, reverse(order, count)) {
            Cut cut = best_cut(order, count, whole);
            double log_rivals = log_rivals_of(cut, (double)count, by_mean, ends == 1);
            Split split = test_cut(cut, whole, log_rivals, error_rate / searches);
            if (!(split.cost < best.cost)) continue;
            best = split;
            for (size_t i = 0; i < count; i++) chosen[order[i] - classes] = i < cut.size;
        }
    }
    return best;
}
