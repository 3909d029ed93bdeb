/* How often stored samples give a false alarm, and how often they miss a change. */
#include "compare/stored.h"
#include "testing.h"

typedef struct {
    int benchmarks, samples;
    double least_noise, most_noise, drift; /* standard deviations, as shares */
    double change;                         /* of every tenth benchmark */
    double threshold;
} Suite;

static ResultSet *run(Suite suite, double change, GRand *source) {
    ResultSet *set = result_set_new();
    for (int i = 0; i < suite.benchmarks; i++) {
        char name[16];
        g_snprintf(name, sizeof name, "b%d", i);
        Result *result = result_set_add(set, name, METRIC_TIME, "ns");
        double level = 100 * (i % 10 ? 1 : 1 + change) * (1 + suite.drift * random_normal(source));
        double noise = suite.least_noise * pow(suite.most_noise / suite.least_noise, (double)i / suite.benchmarks);
        for (int k = 0; k < suite.samples; k++)
            g_array_append_val(result->samples, (double){level * (1 + noise * random_normal(source))});
    }
    return set;
}

static Comparison *compare(Suite suite, int seed) {
    g_autoptr(GRand) source = g_rand_new_with_seed((guint32)seed);
    g_autoptr(ResultSet) before = run(suite, 0, source);
    g_autoptr(ResultSet) after = run(suite, suite.change, source);
    return compare_results(before, after, &(Criteria){.threshold = suite.threshold}, NULL);
}

static size_t count_over_trials(Suite suite, int trials, Verdict verdict) {
    size_t count = 0;
    for (int seed = 0; seed < trials; seed++) {
        g_autoptr(Comparison) comparison = compare(suite, seed);
        count += comparison_count_verdict(comparison, verdict);
    }
    return count;
}

TEST(fifty_thousand_samples_do_not_make_a_third_of_a_percent_slower) {
    static const double noises[] = {1e-9, 0.002, 0.05};
    for (size_t i = 0; i < G_N_ELEMENTS(noises); i++) {
        Suite suite = {1, 50000, noises[i], noises[i], 0, 0.003, 0};
        assert_int_equal(count_over_trials(suite, 1, VERDICT_INCONCLUSIVE), 1);
        suite.threshold = NAN;
        assert_int_equal(count_over_trials(suite, 1, VERDICT_SAME), 1);
        suite.change = 0.05;
        assert_int_equal(count_over_trials(suite, 1, VERDICT_SLOWER), 1);
    }
}

TEST(five_repetitions_find_ten_percent_among_hundreds) {
    assert_int_equal(count_over_trials((Suite){500, 5, 0.01, 0.01, 0.003, 0.1, NAN}, 10, VERDICT_SLOWER), 500);
    assert_in_range(count_over_trials((Suite){500, 5, 0.02, 0.02, 0.003, 0.1, NAN}, 10, VERDICT_SLOWER), 450, 500);
    assert_in_range(count_over_trials((Suite){500, 5, 0.001, 0.01, 0.003, 0.1, NAN}, 10, VERDICT_SLOWER), 495, 500);
}

TEST(equal_sides_seldom_raise_any_alarm) {
    static const Suite suites[] = {{100, 5, 0.05, 0.05, 0.003, 0, 0},
                                   {100, 3, 0.001, 0.1, 0.003, 0, 0},
                                   {50, 30, 0.001, 0.1, 0.003, 0, 0},
                                   {1, 5, 0.1, 0.1, 0.003, 0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(suites); i++)
        assert_in_range(count_over_trials(suites[i], 200, VERDICT_SLOWER), 0, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(fifty_thousand_samples_do_not_make_a_third_of_a_percent_slower),
                                       cmocka_unit_test(five_repetitions_find_ten_percent_among_hundreds),
                                       cmocka_unit_test(equal_sides_seldom_raise_any_alarm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
