#include "measure/pace.h"
#include "testing.h"

static Trial trial_of(SideTrial a, SideTrial b) {
    return (Trial){.sides = {a, b}, .side_count = 2, .start_ns = 1e6, .watched_ns = 40e6};
}

static SideTrial steady(double turn_ns) { return (SideTrial){.turn_ns = turn_ns, .unevenness = 1}; }

static double timed_ns(Pace pace, double turn_ns) {
    return (double)pace.visits * pace.batches * (double)pace.turns[0].batch * turn_ns;
}

TEST(sides_within_four_times_of_each_other_run_the_same_turns) {
    g_autoptr(GRand) source = g_rand_new_with_seed(3);
    for (int i = 0; i < 2000; i++) {
        SideTrial sides[2];
        double turn_ns = exp(g_rand_double_range(source, -1, 21));
        for (int side = 0; side < 2; side++)
            sides[side] =
                (SideTrial){turn_ns * g_rand_double_range(source, 1, 4), g_rand_double(source) * 1e7 / turn_ns,
                            g_rand_double(source) * 1e7 / turn_ns, g_rand_double_range(source, 1, 1.2)};
        Trial trial = trial_of(sides[0], sides[1]);
        Pace pace = pace_choose(&trial);
        assert_memory_equal(&pace.turns[0], &pace.turns[1], sizeof(Turns));
        assert_true(pace.visits > 0 && pace.batches > 0 && pace.turns[0].batch > 0);
    }
}

TEST(a_far_slower_side_runs_fewer) {
    Trial trial = trial_of(steady(10), steady(10000));
    Pace pace = pace_choose(&trial);
    assert_int_equal(pace.turns[0].batch, 10000);
    assert_int_equal(pace.turns[1].batch, 40);
}

TEST(both_sides_warm_up_for_as_long_as_either_needs) {
    Trial trial = trial_of(steady(1000), (SideTrial){1000, 8000, 3000, 1});
    Pace pace = pace_choose(&trial);
    assert_true(pace.turns[0].opening >= 8000 && pace.turns[0].warm >= 3000);
}

TEST(rare_slow_turns_make_a_restart_as_long_as_the_trial) {
    Trial trial = trial_of(steady(1000), steady(1000));
    assert_near(timed_ns(pace_choose(&trial), 1000), 1.6e6, 0.1e6);
    trial.sides[1].unevenness = 1.08;
    assert_near(timed_ns(pace_choose(&trial), 1000), 38e6, 2e6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(sides_within_four_times_of_each_other_run_the_same_turns),
                                       cmocka_unit_test(a_far_slower_side_runs_fewer),
                                       cmocka_unit_test(both_sides_warm_up_for_as_long_as_either_needs),
                                       cmocka_unit_test(rare_slow_turns_make_a_restart_as_long_as_the_trial)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
