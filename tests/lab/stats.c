#include "compare/verdict.h"
#include "stats/student.h"
#include "testing.h"

#include <stdlib.h>

/* One and two degrees of freedom have closed forms; the rest are from printed tables. */
TEST(critical_values_match_known_ones) {
    assert_near(student_critical_value(0.05, 1), tan(G_PI * 0.475), 1e-6);
    assert_near(student_critical_value(1e-6, 2), (1 - 1e-6) * sqrt(2 / (1e-6 * (2 - 1e-6))), 1e-3);
    assert_near(student_critical_value(0.01, 9), 3.250, 1e-3);
    assert_near(student_critical_value(0.001, 30), 3.646, 1e-3);
    assert_near(student_critical_value(0.05, 1e5), 1.960, 1e-3);
}

TEST(summaries_of_few_values) {
    const double values[] = {9, 1, 5, 3};
    assert_near(stats_mean(values, 4), 4.5, 0);
    assert_near(stats_median(values, 4), 4, 0);
    assert_near(stats_median(values, 3), 5, 0);
    assert_true(isnan(stats_median(values, 0)));
    assert_true(isinf(stats_trimmed_interval(values, 1, 0.01).margin));
}

static int ascending(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) - (*(const double *)left < *(const double *)right);
}

TEST(selection_agrees_with_sorting) {
    enum { MOST = 300 };
    g_autoptr(GRand) source = g_rand_new_with_seed(2);
    for (size_t count = 1; count <= MOST; count++) {
        for (int shape = 0; shape < 4; shape++) {
            double values[MOST];
            for (size_t i = 0; i < count; i++)
                values[i] = (double[]){random_normal(source), g_rand_int_range(source, 0, 3), (double)i,
                                       -fabs((double)i - (double)count / 2)}[shape];
            Variance error;
            double median = stats_median(values, count), trimmed = stats_trimmed_mean(values, count, &error);
            qsort(values, count, sizeof *values, ascending);
            size_t cut = count * 15 / 100;
            assert_near(median, (values[(count - 1) / 2] + values[count / 2]) / 2, 0);
            assert_near(trimmed, stats_mean(values + cut, count - 2 * cut), 1e-10);
        }
    }
}

static Variance prior_of_suite(GRand *source, double scatter) {
    enum { COUNT = 2000, FREEDOM = 4 };
    Variance variances[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        double squares = 0;
        for (int k = 0; k < FREEDOM; k++) squares += pow(random_normal(source), 2);
        variances[i] = (Variance){9 * exp(scatter * random_normal(source)) * squares / FREEDOM, FREEDOM};
    }
    return variance_prior(variances, COUNT);
}

TEST(a_prior_is_as_firm_as_the_variances_are_alike) {
    g_autoptr(GRand) source = g_rand_new_with_seed(3);
    Variance alike = prior_of_suite(source, 0);
    assert_near(alike.value, 9, 0.6);
    assert_true(alike.degrees_of_freedom >= 20);
    assert_true(prior_of_suite(source, 2).degrees_of_freedom <= 1);
    assert_near(variance_prior(&alike, 1).degrees_of_freedom, 0, 0);
}

TEST(intervals_miss_as_often_as_they_say) {
    enum { TRIALS = 4000, MOST = 40 };
    g_autoptr(GRand) source = g_rand_new_with_seed(1);
    for (size_t count = 6; count <= MOST; count += 17) {
        int misses = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            double values[MOST];
            for (size_t i = 0; i < count; i++) values[i] = 3 + random_normal(source);
            Interval interval = stats_trimmed_interval(values, count, 0.05);
            misses += fabs(interval.centre - 3) > interval.margin;
        }
        assert_near((double)misses / TRIALS, 0.05, 0.012);
    }
}

TEST(a_spike_neither_moves_nor_widens_an_interval) {
    const double calm[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, spiked[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 1e9};
    Interval before = stats_trimmed_interval(calm, 10, 0.01), after = stats_trimmed_interval(spiked, 10, 0.01);
    assert_near(after.centre, 5.5, 0);
    assert_near(after.margin, before.margin, 0);
}

TEST(verdicts_follow_the_rule) {
    assert_int_equal(verdict_of((Ratio){1.02, 1.001, 1.04}, 0.01), VERDICT_SLOWER);
    assert_int_equal(verdict_of((Ratio){0.98, 0.96, 0.999}, 0.01), VERDICT_FASTER);
    assert_int_equal(verdict_of((Ratio){278.0 / 279.5, 0.993, 0.996}, 0.01), VERDICT_SAME);
    assert_int_equal(verdict_of((Ratio){1.02, 0.999, 1.04}, 0.01), VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict_of((Ratio){1.008, 1.002, 1.014}, 0.01), VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict_of((Ratio){1.02, 1.001, 1.04}, 0.05), VERDICT_SAME);
    assert_int_equal(verdict_of((Ratio){NAN, NAN, NAN}, 0.01), VERDICT_INCONCLUSIVE);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(critical_values_match_known_ones),
                                       cmocka_unit_test(summaries_of_few_values),
                                       cmocka_unit_test(selection_agrees_with_sorting),
                                       cmocka_unit_test(a_prior_is_as_firm_as_the_variances_are_alike),
                                       cmocka_unit_test(intervals_miss_as_often_as_they_say),
                                       cmocka_unit_test(a_spike_neither_moves_nor_widens_an_interval),
                                       cmocka_unit_test(verdicts_follow_the_rule)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
