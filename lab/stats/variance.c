#include "stats/variance.h"

#include <math.h>

enum { FEWEST_FOR_PRIOR = 20, MOST_PRIOR_FREEDOM = 30, SERIES_START = 6 };

Variance variance_sum(Variance a, Variance b) {
    double sum = a.value + b.value, share = sum > 0 ? a.value / sum : 0.5;
    return (Variance){sum,
                      1 / (share * share / a.degrees_of_freedom + (1 - share) * (1 - share) / b.degrees_of_freedom)};
}

Variance variance_pool(Variance a, Variance b) {
    double freedom = a.degrees_of_freedom + b.degrees_of_freedom;
    return (Variance){(a.value * a.degrees_of_freedom + b.value * b.degrees_of_freedom) / freedom, freedom};
}

/* Both by recurrence up to where their asymptotic series hold (DLMF 5.11.2 and 5.15.8). */
static double digamma(double x) {
    if (x < SERIES_START) return digamma(x + 1) - 1 / x;
    return log(x) - 1 / (2 * x) - 1 / (12 * x * x) + 1 / (120 * x * x * x * x);
}

static double trigamma(double x) {
    if (x < SERIES_START) return trigamma(x + 1) + 1 / (x * x);
    return (1 + 1 / (2 * x) + 1 / (6 * x * x) - 1 / (30 * x * x * x * x)) / x;
}

/* How far the log of an estimated variance falls short of the true one's, on average. */
static double log_bias(double freedom) { return log(freedom / 2) - digamma(freedom / 2); }

Variance variance_prior(const Variance *variances, size_t count) {
    double used = 0, sum = 0, squares = 0, by_chance = 0;
    for (size_t i = 0; i < count; i++) {
        if (!(variances[i].value > 0 && isfinite(variances[i].value))) continue;
        double level = log(variances[i].value) + log_bias(variances[i].degrees_of_freedom);
        used++;
        sum += level;
        squares += level * level;
        by_chance += trigamma(variances[i].degrees_of_freedom / 2);
    }
    if (used < FEWEST_FOR_PRIOR) return (Variance){0, 0};
    double true_scatter = (squares - sum * sum / used) / (used - 1) - by_chance / used;
    int freedom = MOST_PRIOR_FREEDOM;
    while (freedom > 0 && trigamma(freedom / 2.0) < true_scatter) freedom--;
    return (Variance){freedom ? exp(sum / used - log_bias(freedom)) : 0, freedom};
}
