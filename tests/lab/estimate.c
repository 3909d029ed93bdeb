#include "measure/estimate.h"
#include "testing.h"

enum { RESTARTS = 20 };

/* A takes 100 ns by every measure. B's typical and mean turns are given, and its CPU time is half its wall time. */
static GArray *restarts_with(double typical, double mean) {
    g_autoptr(GRand) source = g_rand_new_with_seed(2);
    GArray *restarts = g_array_new(FALSE, FALSE, sizeof(Restart));
    for (int i = 0; i < RESTARTS; i++) {
        Restart restart = {0};
        for (Clock clock = 0; clock < CLOCK_COUNT; clock++) {
            double scale = (clock == TIME_BY_WALL ? 2 : 1) * (1 + 0.001 * random_normal(source));
            restart.by_clock[clock] = (Timing){.typical = {100, scale * typical},
                                               .mean = {100, scale * mean * (1 + 0.005 * random_normal(source))},
                                               .typical_log_ratio = log(scale * typical / 100)};
        }
        g_array_append_val(restarts, restart);
    }
    return restarts;
}

TEST(typical_turns_decide_when_means_agree) {
    g_autoptr(GArray) restarts = restarts_with(102, 102);
    PairEstimate estimate = estimate_pair(restarts, 0.01, 0.01);
    assert_near(estimate.before, 100, 0.1);
    assert_near(estimate.after, 102, 0.1);
    assert_true(estimate.ratio.high - estimate.ratio.low < 0.003);
}

TEST(rare_slow_turns_are_not_shed_as_noise) {
    g_autoptr(GArray) restarts = restarts_with(100, 108);
    assert_near(estimate_pair(restarts, 0.01, 0.01).ratio.estimate, 1.08, 0.005);
}

TEST(means_that_hint_at_a_change_forbid_same) {
    g_autoptr(GArray) restarts = restarts_with(100, 100);
    for (int i = 0; i < 9; i++) g_array_index(restarts, Restart, i).by_clock[TIME_BY_CPU].mean[1] *= 1.14;
    assert_int_equal(verdict_of(estimate_pair(restarts, 0.01, 0.01).ratio, 0.01), VERDICT_INCONCLUSIVE);
}

static Verdict verdict_among_stalls(double typical) {
    g_autoptr(GArray) restarts = restarts_with(typical, typical);
    for (int i = 0; i < RESTARTS; i++) {
        double *means = g_array_index(restarts, Restart, i).by_clock[TIME_BY_CPU].mean;
        means[i % 2] *= 2;
        means[1 - i % 2] *= 1.2;
    }
    return verdict_of(estimate_pair(restarts, 0.01, 0.01).ratio, 0.01);
}

TEST(stalls_hide_sameness_but_not_a_change_in_every_turn) {
    assert_int_equal(verdict_among_stalls(100), VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict_among_stalls(105), VERDICT_SLOWER);
}

TEST(waits_and_threads_call_for_the_wall_clock) {
    g_autoptr(GArray) restarts = restarts_with(100, 100);
    Restart *all = &g_array_index(restarts, Restart, 0);
    all[0].habits.blocks = true;
    assert_int_equal(estimate_clock(restarts), TIME_BY_CPU);
    all[1].habits.uses_threads = true;
    assert_int_equal(estimate_clock(restarts), TIME_BY_WALL);
    for (int i = 0; i < RESTARTS; i++) all[i].habits = (Habits){.blocks = true};
    assert_near(estimate_pair(restarts, 0.01, 0.01).ratio.estimate, 2, 0.01);
    for (int i = 0; i < RESTARTS; i++) all[i].callers_clock = true;
    assert_int_equal(estimate_clock(restarts), TIME_BY_CALLER);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(typical_turns_decide_when_means_agree),
                                       cmocka_unit_test(rare_slow_turns_are_not_shed_as_noise),
                                       cmocka_unit_test(means_that_hint_at_a_change_forbid_same),
                                       cmocka_unit_test(stalls_hide_sameness_but_not_a_change_in_every_turn),
                                       cmocka_unit_test(waits_and_threads_call_for_the_wall_clock)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
