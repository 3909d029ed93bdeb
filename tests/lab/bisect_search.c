/* The search, on made-up histories and a simulated machine. */
#include "measure/bisect_search.h"
#include "testing.h"

enum { MOST_COMMITS = 1024, TRIALS = 400 };

typedef struct {
    guint last;
    double levels[MOST_COMMITS + 1]; /* the true log time of each commit */
    bool broken[MOST_COMMITS + 1], built[MOST_COMMITS + 1];
    double noise;    /* the deviation of a first reading */
    double lie_rate; /* of readings that are confident, and off by up to 8% */
    guint lie_at;    /* this reading, from 1, says that a good commit is bad or a bad one good */
    guint stop_at;   /* this reading is interrupted */
    guint readings, builds;
    GRand *source;
} World;

static ProbeStatus simulate(void *context, guint from, guint to, guint repeat, Ratio *ratio) {
    World *world = context;
    assert_true(from < to && to <= world->last && !world->broken[from]);
    assert_true(world->stop_at == 0 || world->readings < world->stop_at);
    if (++world->readings == world->stop_at) return PROBE_STOPPED;
    world->builds += !world->built[to];
    world->built[to] = true;
    if (world->broken[to]) return PROBE_UNUSABLE;

    double deviation = world->noise / sqrt(1 + MIN(repeat, 3));
    double centre = world->levels[to] - world->levels[from];
    if (world->readings == world->lie_at) centre = world->levels[world->last] - centre;
    centre += deviation * random_normal(world->source);
    if (g_rand_double(world->source) < world->lie_rate) centre += g_rand_double_range(world->source, -0.08, 0.08);
    *ratio = ratio_from_logs((Interval){centre, 3.5 * deviation});
    return PROBE_MEASURED;
}

static void plant(World *world, guint at, double size) {
    for (; at <= world->last; at++) world->levels[at] += size;
}

static SearchResult search_with(World *world, guint seed, Search search) {
    g_autoptr(GRand) source = g_rand_new_with_seed(seed);
    world->source = source;
    search.last = world->last;
    search.threshold = 0.01;
    search.probe = simulate;
    search.context = world;
    return bisect_search(&search);
}

static SearchResult search(World *world, guint seed) { return search_with(world, seed, (Search){0}); }

static Jump jump_at(const SearchResult *result, guint index) {
    return index < result->jumps->len ? g_array_index(result->jumps, Jump, index) : (Jump){0};
}

static bool names(const SearchResult *result, guint index, guint commit) {
    return jump_at(result, index).to == commit && jump_at(result, index).from == commit - 1;
}

TEST(a_clean_step_is_found_anywhere_in_the_fewest_builds) {
    for (guint last = 1; last <= 70; last++) {
        for (guint at = 1; at <= last; at++) {
            World world = {.last = last, .noise = 0.001};
            double size = at % 2 ? 0.05 : -0.4;
            plant(&world, at, size);
            g_auto(SearchResult) result = search(&world, at);
            assert_true(result.status == SEARCH_CHANGED && result.jumps->len == 1 && names(&result, 0, at));
            assert_near(log(jump_at(&result, 0).ratio.estimate), size, 0.005);
            assert_true(world.builds <= 1 + g_bit_storage(last - 1));
            assert_true(world.readings <= world.builds + 4);
        }
    }
}

/* Each commit's binary also has a speed of its own, which no repetition averages out. */
static double share_right(double noise, double lie_rate, double placement, double *readings) {
    g_autoptr(GRand) source = g_rand_new_with_seed(1);
    guint right = 0, total = 0;
    for (guint trial = 0; trial < TRIALS; trial++) {
        World world = {.last = 64, .noise = noise, .lie_rate = lie_rate};
        guint at = 1 + trial % 64;
        for (guint i = 0; i <= world.last; i++) world.levels[i] = placement * random_normal(source);
        plant(&world, at, 0.05);
        g_auto(SearchResult) result = search(&world, trial);
        right += names(&result, 0, at);
        total += world.readings;
    }
    *readings = (double)total / TRIALS;
    print_message("noise %g, lies %g, placement %g: %u of %d right, in %.1f readings\n", noise, lie_rate, placement,
                  right, TRIALS, *readings);
    return (double)right / TRIALS;
}

TEST(noise_costs_readings_and_not_the_answer) {
    double calm, noisy, unused;
    assert_true(share_right(0.002, 0, 0, &calm) == 1);
    assert_true(share_right(0.012, 0, 0, &noisy) >= 0.98);
    assert_true(noisy > 1.3 * calm);
    assert_true(share_right(0.005, 0.1, 0, &unused) >= 0.97);
    assert_true(share_right(0.005, 0.03, 0.005, &unused) >= 0.98);
}

TEST(any_one_wrong_reading_is_recovered_from) {
    for (guint at = 1; at <= 64; at++) {
        for (guint lie = 1; lie <= 10; lie++) {
            World world = {.last = 64, .noise = 0.001, .lie_at = lie};
            plant(&world, at, 0.05);
            g_auto(SearchResult) result = search(&world, lie);
            assert_true(result.jumps->len == 1 && names(&result, 0, at));
        }
    }
}

TEST(a_false_alarm_blames_no_commit) {
    for (guint trial = 0; trial < TRIALS; trial++) {
        World world = {.last = 64, .noise = 0.003};
        g_auto(SearchResult) result = search_with(&world, trial, (Search){.opening = &(Ratio){1.05, 1.04, 1.06}});
        assert_int_equal(result.status, SEARCH_UNCHANGED);
        assert_int_equal(world.builds, 1);
    }
}

TEST(several_steps_come_largest_first) {
    for (guint trial = 0; trial < TRIALS; trial++) {
        World world = {.last = 64, .noise = 0.002};
        guint small = 1 + trial % 20, large = small + 1 + trial % 17, middling = large + 1 + trial % 23;
        plant(&world, small, 0.03);
        plant(&world, large, 0.1);
        plant(&world, middling, 0.06);
        g_auto(SearchResult) result = search(&world, trial);
        assert_int_equal(result.jumps->len, 3);
        assert_true(names(&result, 0, large) && names(&result, 1, middling) && names(&result, 2, small));
    }
}

TEST(a_loss_that_was_undone_does_not_lead) {
    for (int sign = -1; sign <= 1; sign += 2) {
        World world = {.last = 64, .noise = 0.001};
        plant(&world, 20, sign * 0.2);
        plant(&world, 40, sign * -0.2);
        plant(&world, 50, 0.05);
        g_auto(SearchResult) result = search(&world, 1);
        assert_true(names(&result, 0, 50));
    }
}

TEST(a_creep_gives_its_range_and_no_commit) {
    World world = {.last = 1000, .noise = 0.0005};
    for (guint at = 400; at < 600; at++) plant(&world, at, 0.003);
    g_auto(SearchResult) result = search(&world, 1);
    assert_true(result.status == SEARCH_CHANGED && result.jumps->len == 0);
    assert_in_range(result.first, 380, 410);
    assert_in_range(result.last, 585, 620);
    assert_true(world.builds <= 36);
}

TEST(broken_commits_leave_open_just_what_they_must) {
    g_autoptr(GRand) source = g_rand_new_with_seed(2);
    for (guint trial = 0; trial < TRIALS; trial++) {
        World world = {.last = 64, .noise = 0.002};
        guint at = 1 + trial % 64, from = at - 1, to = at;
        for (guint i = 1; i < world.last; i++) world.broken[i] = g_rand_double(source) < 0.4;
        while (world.broken[from]) from--;
        while (world.broken[to]) to++;
        plant(&world, at, 0.05);
        g_auto(SearchResult) result = search(&world, trial);
        assert_true(result.jumps->len == 1 && jump_at(&result, 0).from == from && jump_at(&result, 0).to == to);
    }
}

TEST(a_long_broken_stretch_is_not_built_through) {
    static const guint steps[] = {150, 500, 800};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        World world = {.last = 1000, .noise = 0.002};
        for (guint at = 200; at < 800; at++) world.broken[at] = true;
        plant(&world, steps[i], 0.05);
        g_auto(SearchResult) result = search(&world, 1);
        assert_true(i == 0 ? names(&result, 0, 150) : jump_at(&result, 0).from == 199 && jump_at(&result, 0).to == 800);
        assert_true(world.builds < 60);
    }
}

TEST(a_suspect_is_taken_only_if_it_explains_the_change) {
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(Jump));
    g_array_append_vals(suspects, &((Jump){.from = 9, .to = 10}), 1);
    World alone = {.last = 64, .noise = 0.001};
    plant(&alone, 10, 0.05);
    World shared = alone;
    plant(&shared, 30, 0.1);
    g_auto(SearchResult) quick = search_with(&alone, 1, (Search){.suspects = suspects});
    assert_true(names(&quick, 0, 10) && alone.readings == 2);
    g_auto(SearchResult) full = search_with(&shared, 1, (Search){.suspects = suspects});
    assert_true(full.jumps->len == 2 && names(&full, 0, 30) && names(&full, 1, 10));
}

TEST(an_exact_probe_is_asked_nothing_twice) {
    for (guint at = 1; at <= 64; at++) {
        World world = {.last = 64};
        plant(&world, at, 1);
        g_auto(SearchResult) result = search_with(&world, 1, (Search){.exact = true});
        assert_true(names(&result, 0, at) && world.readings <= world.builds + 1);
    }
}

TEST(nothing_is_measured_after_a_stop) {
    for (guint stop = 1; stop <= 10; stop++) {
        World world = {.last = 64, .noise = 0.002, .stop_at = stop};
        plant(&world, 23, 0.05);
        g_auto(SearchResult) result = search(&world, 1);
        assert_int_equal(result.status, SEARCH_STOPPED);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_clean_step_is_found_anywhere_in_the_fewest_builds),
                                       cmocka_unit_test(noise_costs_readings_and_not_the_answer),
                                       cmocka_unit_test(any_one_wrong_reading_is_recovered_from),
                                       cmocka_unit_test(a_false_alarm_blames_no_commit),
                                       cmocka_unit_test(several_steps_come_largest_first),
                                       cmocka_unit_test(a_loss_that_was_undone_does_not_lead),
                                       cmocka_unit_test(a_creep_gives_its_range_and_no_commit),
                                       cmocka_unit_test(broken_commits_leave_open_just_what_they_must),
                                       cmocka_unit_test(a_long_broken_stretch_is_not_built_through),
                                       cmocka_unit_test(a_suspect_is_taken_only_if_it_explains_the_change),
                                       cmocka_unit_test(an_exact_probe_is_asked_nothing_twice),
                                       cmocka_unit_test(nothing_is_measured_after_a_stop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
