/* What explains a change, on seeded grids where the truth is known. */
#include "compare/overview.h"
#include "testing.h"

enum { TYPES = 6, SIZES = 8, THREADS = 4, CASES = TYPES * SIZES * THREADS };

typedef struct {
    int type, size, threads;
} Case;

/* Gives a case's log ratio. */
typedef double Truth(Case at, GRand *source);

static void add(Comparison *comparison, const char *name, double log_ratio) {
    comparison_add(comparison, name, ratio_from_logs((Interval){log_ratio, 0.04}));
}

static Overview *overview_of_grid(Truth *truth, guint32 seed, double threshold) {
    g_autoptr(GRand) source = g_rand_new_with_seed(seed);
    g_autoptr(Comparison) comparison = comparison_new(threshold);
    for (int i = 0; i < CASES; i++) {
        Case at = {i % TYPES, i / TYPES % SIZES, i / TYPES / SIZES};
        char name[64];
        g_snprintf(name, sizeof name, "scan/type=%c/n=%d/threads=%d", 'a' + at.type, 1 << at.size, at.threads);
        add(comparison, name, truth(at, source));
    }
    return overview_of(comparison, NULL, NULL);
}

static char *names_of(const GPtrArray *groups) {
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < groups->len; i++) {
        g_autofree char *name = group_name(groups->pdata[i]);
        g_string_append_printf(names, "%s%s", i ? "; " : "", name);
    }
    return g_string_free(names, FALSE);
}

static int times_explained_as(Truth *truth, const char *expected, int trials, double threshold) {
    int count = 0;
    for (int seed = 0; seed < trials; seed++) {
        g_autoptr(Overview) overview = overview_of_grid(truth, (guint32)seed, threshold);
        g_autofree char *names = names_of(overview->explanation);
        count += g_str_equal(names, expected);
    }
    return count;
}

static double noise(GRand *source) { return 0.01 * random_normal(source); }

static double all_slower(Case at G_GNUC_UNUSED, GRand *source) { return 0.1 + 5 * noise(source); }
static double small_sizes_are_noisy(Case at, GRand *source) { return (at.size == 0 ? 20 : 1) * noise(source); }
static double wild_few(Case at G_GNUC_UNUSED, GRand *source) { return (g_rand_double(source) < 0.03) + noise(source); }
static double coin_flips(Case at G_GNUC_UNUSED, GRand *source) { return g_rand_boolean(source) + noise(source); }

/* With no threshold to hide behind. */
TEST(nothing_is_said_when_no_axis_matters) {
    Truth *const truths[] = {all_slower, small_sizes_are_noisy, wild_few, coin_flips};
    for (size_t i = 0; i < G_N_ELEMENTS(truths); i++)
        assert_in_range(times_explained_as(truths[i], "", 200, 0), 196, 200);
}

static double two_types(Case at, GRand *source) { return 0.02 * (at.type == 1 || at.type == 4) + noise(source); }
static double large_sizes(Case at, GRand *source) { return -0.05 * (at.size >= 3) + noise(source); }
static double corner(Case at, GRand *source) { return 0.2 * (at.type == 2 && at.threads < 2) + noise(source); }
static double chequered(Case at, GRand *source) { return ((at.type + at.threads) % 2 ? 0.05 : -0.04) + noise(source); }

TEST(the_values_that_matter_are_named) {
    assert_in_range(times_explained_as(two_types, "type=b,e; type=a,c,d,f", 100, 0.01), 95, 100);
    assert_in_range(times_explained_as(large_sizes, "n=8…128; n=1,2,4", 100, 0.01), 95, 100);
}

TEST(an_effect_has_an_interval_that_holds_the_truth) {
    int held = 0;
    for (guint32 seed = 0; seed < 100; seed++) {
        g_autoptr(Overview) overview = overview_of_grid(large_sizes, seed, 0.01);
        Effect effect = ((Group *)overview->explanation->pdata[0])->effect;
        held += effect.ratio.low < exp(-0.05) && exp(-0.05) < effect.ratio.high;
        assert_true(effect.ratio.high - effect.ratio.low < 0.01 && effect.verdict == VERDICT_FASTER);
    }
    assert_in_range(held, 96, 100);
}

TEST(interactions_are_found) {
    assert_in_range(times_explained_as(corner, "type=c; type=c & threads=0,1; type=c & threads=2,3; type≠c", 100, 0.01),
                    95, 100);
    g_autoptr(Overview) overview = overview_of_grid(chequered, 1, 0.01);
    assert_int_equal(overview->explanation->len, 2);
    assert_near(((Group *)overview->explanation->pdata[0])->effect.ratio.estimate, exp(0.05), 0.005);
    assert_string_equal(overview->heat_map->rows.axis, "type");
    assert_string_equal(overview->heat_map->columns.axis, "threads");
    assert_near(overview->heat_map->cells[1].ratio.estimate, exp(0.05), 0.015);
}

TEST(one_family_in_a_thousand_is_found_among_as_many_axes) {
    g_autoptr(GRand) source = g_rand_new_with_seed(1);
    g_autoptr(Comparison) comparison = comparison_new(0.01);
    for (int i = 0; i < 10000; i++) {
        char name[64];
        g_snprintf(name, sizeof name, "f%d/own%d=1/n=%d", i / 10, i, i % 10);
        add(comparison, name, 0.3 * (i / 10 == 77) + noise(source));
    }
    g_autoptr(Overview) overview = overview_of(comparison, NULL, NULL);
    g_autofree char *names = names_of(overview->explanation);
    assert_string_equal(names, "family=f77; family≠f77");
}

TEST(an_axis_that_only_some_have_can_explain) {
    g_autoptr(GRand) source = g_rand_new_with_seed(1);
    g_autoptr(Comparison) comparison = comparison_new(0.01);
    for (int i = 0; i < 60; i++) {
        char name[64];
        g_snprintf(name, sizeof name, "f%d%s", i, (const char *[]){"", "/simd=on", "/simd=off"}[i % 3]);
        add(comparison, name, 0.1 * (i % 3 == 1) + noise(source));
    }
    g_autoptr(Overview) overview = overview_of(comparison, (char *[]){(char *)"SIMD", NULL}, NULL);
    g_autofree char *found = names_of(overview->explanation), *asked = names_of(overview->groups);
    assert_string_equal(found, "simd=on; simd≠on");
    assert_string_equal(asked, "simd=on; simd=off; no simd");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_is_said_when_no_axis_matters),
                                       cmocka_unit_test(the_values_that_matter_are_named),
                                       cmocka_unit_test(an_effect_has_an_interval_that_holds_the_truth),
                                       cmocka_unit_test(interactions_are_found),
                                       cmocka_unit_test(one_family_in_a_thousand_is_found_among_as_many_axes),
                                       cmocka_unit_test(an_axis_that_only_some_have_can_explain)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
