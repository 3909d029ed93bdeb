#include "history/chain.h"

#include "testing.h"

/* Each run is on a machine of another speed, which is what `before` shows. */
#define LINK(baseline, commit, ratio, speed)                                                                           \
    { baseline, commit, speed, (speed) * (ratio), ratio }

/* `levels` has one for each position, and NaN where there is no point. Every order of the links must give them. */
static void check(const Link *links, guint link_count, const double *levels, guint level_count) {
    g_autoptr(GRand) source = g_rand_new_with_seed(1);
    for (int turn = 0; turn < 20; turn++) {
        g_autoptr(GArray) shuffled = g_array_new(FALSE, FALSE, sizeof(Link)),
                          points = g_array_new(FALSE, FALSE, sizeof(Point));
        for (guint i = 0; i < link_count; i++)
            g_array_insert_vals(shuffled, (guint)g_rand_int_range(source, 0, (int)i + 1), &links[i], 1);
        chain_links(shuffled, points);
        guint count = 0;
        for (guint position = 0; position < level_count; position++) {
            if (isnan(levels[position])) continue;
            assert_true(count < points->len);
            assert_int_equal(g_array_index(points, Point, count).position, position);
            assert_near(g_array_index(points, Point, count++).value, levels[position], 1e-9);
        }
        assert_int_equal(points->len, count);
    }
}

#define CHECK(links, ...)                                                                                              \
    check(links, G_N_ELEMENTS(links), (double[]){__VA_ARGS__}, G_N_ELEMENTS(((double[]){__VA_ARGS__})))

TEST(a_moved_baseline_carries_its_level) {
    const Link links[] = {LINK(0, 1, 1, 100), LINK(0, 2, 1.2, 300), LINK(2, 3, 1, 50), LINK(2, 4, 0.5, 70),
                          LINK(4, 5, 2, 9)};
    CHECK(links, 100, 100, 120, 120, 60, 120);
}

TEST(a_commit_takes_the_median_of_its_runs) {
    const Link links[] = {LINK(0, 1, 1.1, 100), LINK(0, 1, 9, 200), LINK(0, 1, 1, 300), LINK(1, 2, 1, 5)};
    CHECK(links, 100, 110, 110);
}

TEST(old_commits_can_be_measured_against_a_later_one) {
    const Link links[] = {LINK(2, 0, 0.5, 100), LINK(2, 1, 1, 7), LINK(3, 2, 0.25, 7), LINK(3, 4, 1, 7)};
    CHECK(links, 50, 100, 100, 400, 400);
}

TEST(a_hole_is_no_step_and_hides_none_after_it) {
    const Link links[] = {LINK(0, 1, 1.5, 100), LINK(0, 2, 1.5, 100), LINK(3, 4, 1, 999), LINK(3, 5, 2, 999)};
    CHECK(links, 100, 150, 150, 150, 150, 300);
}

TEST(a_spike_before_a_hole_is_not_carried_over_it) {
    const Link links[] = {LINK(0, 1, 1, 100), LINK(0, 2, 3, 100), LINK(3, 4, 1, 999), LINK(3, 5, 1, 999)};
    CHECK(links, 100, 100, 300, 100, 100, 100);
}

TEST(an_old_baseline_that_was_never_measured_is_no_step) {
    const Link links[] = {LINK(0, 2, 1, 100), LINK(0, 3, 1, 100), LINK(1, 4, 2, 7), LINK(1, 5, 2, 7), LINK(1, 6, 2, 7)};
    CHECK(links, 100, NAN, 100, 100, 100, 100, 100);
}

TEST(counts_pass_through_zero) {
    const Link links[] = {{0, 1, 0, 0, 1}, {1, 2, 0, 4, NAN}, {2, 3, 4, 8, 2}, {3, 4, 8, 0, 0}, {4, 5, 0, 3, NAN}};
    CHECK(links, 0, 0, 4, 8, 0, 3);
}

TEST(a_commit_against_itself_is_only_a_baseline) {
    const Link links[] = {LINK(0, 0, 1.3, 100), LINK(0, 1, 2, 7), LINK(1, 1, 1.3, 7)};
    CHECK(links, 100, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_moved_baseline_carries_its_level),
                                       cmocka_unit_test(a_commit_takes_the_median_of_its_runs),
                                       cmocka_unit_test(old_commits_can_be_measured_against_a_later_one),
                                       cmocka_unit_test(a_hole_is_no_step_and_hides_none_after_it),
                                       cmocka_unit_test(a_spike_before_a_hole_is_not_carried_over_it),
                                       cmocka_unit_test(an_old_baseline_that_was_never_measured_is_no_step),
                                       cmocka_unit_test(counts_pass_through_zero),
                                       cmocka_unit_test(a_commit_against_itself_is_only_a_baseline)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
