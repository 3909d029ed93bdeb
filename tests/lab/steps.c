/* Each test is something that users of change detectors complain of. Most count over many seeded series. */
#include "stats/steps.h"

#include "stats/steps/rules.h"
#include "testing.h"

#include <string.h>

enum { LENGTH = 300, TRIALS = 100 };

static const StepOptions ROBUST = {STEP_RULE_ROBUST, NAN}, DOTNET = {STEP_RULE_DOTNET, NAN};

static void fill(double *values, int count, GRand *source, double noise) {
    for (int i = 0; i < count; i++) values[i] = 100 * exp(noise * random_normal(source));
}

static void scale(double *values, int begin, int end, double factor) {
    for (int i = begin; i < end; i++) values[i] *= factor;
}

static const Step *at(const GArray *steps, guint i) { return &g_array_index(steps, Step, i); }

/* Finds steps, and checks what every caller relies on. */
static GArray *find_with(const double *values, guint count, const StepOptions *options) {
    GArray *steps = steps_find(values, count, options);
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = at(steps, i);
        assert_true(step->begin < step->earliest && step->earliest <= step->index);
        assert_true(step->index <= step->latest && step->latest < step->end && step->end <= count);
        assert_true(i == 0 || (at(steps, i - 1)->index == step->begin && at(steps, i - 1)->end <= step->index));
        assert_true(isfinite(step->before) && isfinite(step->after) && step->before != step->after);
        assert_true(isfinite(step->noise) && step->noise >= 0);
    }
    return steps;
}

static GArray *find(const double *values, guint count) { return find_with(values, count, &ROBUST); }

static guint alarms(const double *values, guint count) {
    g_autoptr(GArray) steps = find(values, count);
    return steps->len;
}

/* Whether the steps are those listed before a 0, each to within `margin`, and no others. */
static bool finds(const double *values, guint count, int margin, const int *indices) {
    g_autoptr(GArray) steps = find(values, count);
    guint i = 0;
    for (; indices[i]; i++)
        if (i == steps->len || ABS((int)at(steps, i)->index - indices[i]) > margin) return false;
    return i == steps->len;
}

#define FINDS(values, count, margin, ...) finds(values, count, margin, (const int[]){__VA_ARGS__, 0})

/* The sum of what `trial` returns on series with that much noise. */
static int total(double noise, int (*trial)(double *values, GRand *source)) {
    g_autoptr(GRand) source = g_rand_new_with_seed(8);
    double values[LENGTH];
    int sum = 0;
    for (int i = 0; i < TRIALS; i++) {
        fill(values, LENGTH, source, noise);
        sum += trial(values, source);
    }
    return sum;
}

#define TRIAL(name) static int name(double *values, GRand *source G_GNUC_UNUSED)
#define assert_nearly_always(noise, trial) assert_in_range(total(noise, trial), TRIALS * 95 / 100, TRIALS)
/* At most 0.2 and 0.5 alarms in 1000 points. */
#define assert_quiet(noise, trial) assert_in_range(total(noise, trial), 0, TRIALS *LENGTH / 5000)
#define assert_nearly_quiet(noise, trial) assert_in_range(total(noise, trial), 0, TRIALS *LENGTH / 2000)

TRIAL(plain) { return alarms(values, LENGTH); }

TRIAL(heavy_tailed) {
    for (int i = 0; i < LENGTH; i++) values[i] *= 1 + 0.02 * exp(1.5 * random_normal(source));
    return alarms(values, LENGTH);
}

TRIAL(correlated) {
    double wander = 0;
    for (int i = 0; i < LENGTH; i++) values[i] *= exp(wander = 0.8 * wander + 0.02 * random_normal(source));
    return alarms(values, LENGTH);
}

TEST(noise_raises_no_alarms) {
    assert_quiet(0.002, plain);
    assert_quiet(0.2, plain);
    assert_quiet(0.01, heavy_tailed);
    assert_quiet(0.005, correlated);
}

static void add_spikes(double *values, GRand *source) {
    for (int i = 10; i < LENGTH - 10; i += g_rand_int_range(source, 10, 40))
        scale(values, i, i + g_rand_int_range(source, 1, 4), g_rand_double_range(source, 1.1, 10));
    scale(values, 0, 2, 3);
    scale(values, LENGTH - 3, LENGTH, 3);
}

TRIAL(spiky) {
    add_spikes(values, source);
    return alarms(values, LENGTH);
}

TRIAL(step_among_spikes) {
    add_spikes(values, source);
    scale(values, 150, LENGTH, 1.04);
    return FINDS(values, LENGTH, 4, 150);
}

TRIAL(long_bursts) {
    for (int i = 20; i < LENGTH - 20; i += g_rand_int_range(source, 30, 60))
        scale(values, i, i + g_rand_int_range(source, 4, 9), g_rand_double_range(source, 1.2, 1.3));
    return alarms(values, LENGTH);
}

TEST(spikes_are_not_steps_and_hide_none) {
    assert_quiet(0.01, spiky);
    assert_quiet(0.01, long_bursts);
    assert_nearly_always(0.01, step_among_spikes);
}

TRIAL(huge_then_small) {
    scale(values, 100, LENGTH, 50);
    scale(values, 125, LENGTH, 1.025);
    return FINDS(values, LENGTH, 2, 100, 125);
}

TEST(a_huge_step_hides_no_small_one) { assert_nearly_always(0.005, huge_then_small); }

TRIAL(reverted) {
    scale(values, 200, 207, 1.1);
    return FINDS(values, LENGTH, 0, 200, 207);
}

TEST(a_revert_is_a_second_step) { assert_nearly_always(0.01, reverted); }

static void add_mode(double *values, int end, GRand *source, double chance_of_switching) {
    bool slow = false;
    for (int i = 0; i < end; i++) {
        slow ^= g_rand_double(source) < chance_of_switching * (slow ? 2 : 1);
        values[i] *= slow ? 1.2 : 1;
    }
}

TRIAL(bimodal) {
    add_mode(values, LENGTH, source, 1.0 / 3);
    return alarms(values, LENGTH);
}

TRIAL(sticky_modes) {
    add_mode(values, LENGTH, source, 0.05);
    return alarms(values, LENGTH);
}

TRIAL(both_modes_move) {
    add_mode(values, LENGTH, source, 1.0 / 3);
    scale(values, 150, LENGTH, 1.3);
    return FINDS(values, LENGTH, 5, 150);
}

TRIAL(stays_in_the_slow_mode) {
    add_mode(values, 200, source, 1.0 / 3);
    scale(values, 200, LENGTH, 1.2);
    return FINDS(values, LENGTH, 10, 200);
}

TEST(two_modes_are_one_level) {
    assert_quiet(0.01, bimodal);
    assert_nearly_quiet(0.01, sticky_modes);
    assert_nearly_always(0.01, both_modes_move);
    assert_nearly_always(0.01, stays_in_the_slow_mode);
}

/* Whether there are few steps, all rises, and they account for most of a whole change. */
static bool accounts_for(const double *values, double change, guint most_steps) {
    g_autoptr(GArray) steps = find(values, LENGTH);
    double product = 1;
    for (guint i = 0; i < steps->len; i++) {
        if (at(steps, i)->after < at(steps, i)->before) return false;
        product *= at(steps, i)->after / at(steps, i)->before;
    }
    return steps->len <= most_steps && product > 1 + change / 2;
}

TRIAL(staircase) {
    for (int i = 25; i < LENGTH; i += 25) scale(values, i, LENGTH, 1.005);
    return accounts_for(values, 0.056, 4);
}

TEST(small_steps_add_up) {
    assert_nearly_always(0.001, staircase);
    assert_nearly_always(0.005, staircase);
}

static void add_drift(double *values, double change) {
    for (int i = 0; i < LENGTH; i++) values[i] *= 1 + change * i / LENGTH;
}

TRIAL(slight_drift) {
    add_drift(values, 0.015);
    return alarms(values, LENGTH);
}

TRIAL(large_drift) {
    add_drift(values, 0.15);
    g_autoptr(GArray) steps = find(values, LENGTH);
    return accounts_for(values, 0.15, 1) && !at(steps, 0)->sharp && at(steps, 0)->latest - at(steps, 0)->earliest > 150;
}

TRIAL(quickening_drift) {
    for (int i = 0; i < LENGTH; i++) values[i] *= 1 + exp((i - LENGTH) / 20.0);
    return alarms(values, LENGTH) > 0;
}

TRIAL(step_on_a_drift) {
    add_drift(values, 0.02);
    scale(values, 100, LENGTH, 1.02);
    return FINDS(values, LENGTH, 0, 100);
}

TEST(drift_is_one_gradual_finding_once_it_matters) {
    assert_quiet(0, slight_drift);
    assert_quiet(0.003, slight_drift);
    assert_nearly_always(0, large_drift);
    assert_nearly_always(0.005, large_drift);
    assert_nearly_always(0.002, quickening_drift);
    assert_nearly_always(0.001, step_on_a_drift);
}

TRIAL(fresh) {
    scale(values, LENGTH - 4, LENGTH, 1.06);
    return FINDS(values, LENGTH, 0, LENGTH - 4) && alarms(values, LENGTH - 1) == 0;
}

TEST(a_fresh_step_needs_four_points) { assert_nearly_always(0.01, fresh); }

TRIAL(growing) {
    scale(values, 60, LENGTH, 1.05);
    scale(values, 200, LENGTH, 0.8);
    for (guint count = 70; count <= LENGTH; count += 5) {
        g_autoptr(GArray) steps = find(values, count);
        if (steps->len == 0 || at(steps, 0)->index != 60) return false;
    }
    return true;
}

TRIAL(growing_drift) {
    add_drift(values, 0.2);
    g_autoptr(GArray) early = find(values, LENGTH / 2), late = find(values, LENGTH);
    return early->len == 1 && late->len == 1 && at(early, 0)->index == at(late, 0)->index;
}

TEST(old_findings_stay_put) {
    assert_nearly_always(0.006, growing);
    assert_nearly_always(0.002, growing_drift);
}

TEST(any_lasting_change_of_a_constant_is_real) {
    double values[LENGTH];
    for (int i = 0; i < LENGTH; i++) values[i] = 123456789;
    assert_int_equal(alarms(values, LENGTH), 0);
    values[40] *= 2;
    for (int i = 0; i < LENGTH; i += 50) values[i] = nextafter(values[i], 0);
    assert_int_equal(alarms(values, LENGTH), 0);
    for (int i = 210; i < LENGTH; i++) values[i] += 3;
    g_autoptr(GArray) steps = find(values, LENGTH);
    assert_int_equal(steps->len, 1);
    const Step *step = at(steps, 0);
    assert_true(step->earliest == 210 && step->latest == 210 && step->sharp);
    assert_true(step->before == 123456789 && step->after == 123456792 && step->noise == 0);
}

TRIAL(nearly_exact) {
    scale(values, 100, LENGTH, 1.002);
    return FINDS(values, LENGTH, 0, 100);
}

TRIAL(trifling) {
    scale(values, 100, LENGTH, 1.004);
    return alarms(values, LENGTH);
}

TEST(the_least_change_follows_the_noise) {
    assert_nearly_always(1e-6, nearly_exact);
    assert_quiet(0.0005, trifling);
}

TEST(a_given_least_change_is_kept_to) {
    g_autoptr(GRand) source = g_rand_new_with_seed(1);
    double values[LENGTH];
    fill(values, LENGTH, source, 0.0005);
    scale(values, 100, LENGTH, 1.004);
    scale(values, 200, LENGTH, 0.96);
    g_autoptr(GArray) all = find_with(values, LENGTH, &(StepOptions){STEP_RULE_ROBUST, 0.002});
    g_autoptr(GArray) none = find_with(values, LENGTH, &(StepOptions){STEP_RULE_ROBUST, 0.05});
    assert_int_equal(all->len, 2);
    assert_int_equal(none->len, 0);
}

static void round_to_ticks(double *values, GRand *source) {
    double tick = g_rand_double_range(source, 2, 5);
    for (int i = 0; i < LENGTH; i++) values[i] = round(values[i] / tick);
}

TRIAL(ticks) {
    round_to_ticks(values, source);
    return alarms(values, LENGTH);
}

TRIAL(step_in_ticks) {
    scale(values, 150, LENGTH, 1.08);
    round_to_ticks(values, source);
    return FINDS(values, LENGTH, 2, 150);
}

TEST(a_coarse_clock_makes_no_steps) {
    assert_quiet(0.003, ticks);
    assert_quiet(0.02, ticks);
    assert_nearly_always(0.01, step_in_ticks);
}

TRIAL(through_zero) {
    for (int i = 0; i < LENGTH; i++) values[i] += i < 100 ? -110 : i < 200 ? -100 : -90;
    return FINDS(values, LENGTH, 0, 100, 200);
}

TRIAL(around_zero) {
    for (int i = 0; i < LENGTH; i++) values[i] -= 100;
    return alarms(values, LENGTH);
}

TRIAL(failed_runs) {
    for (int i = 7; i < LENGTH; i += 31) values[i] = 0;
    scale(values, 150, LENGTH, 1.05);
    return FINDS(values, LENGTH, 1, 150);
}

TEST(zeros_and_negatives_work) {
    assert_nearly_always(0.01, through_zero);
    assert_quiet(0.01, around_zero);
    assert_nearly_always(0.01, failed_runs);
    double allocations[40] = {0};
    assert_int_equal(alarms(allocations, 40), 0);
    for (int i = 20; i < 30; i++) allocations[i] = 24;
    assert_true(FINDS(allocations, 40, 0, 20, 30));
}

TRIAL(short_and_steady) {
    int sum = 0;
    for (guint count = 0; count < 24; count++) sum += alarms(values + count * count / 2, count);
    return sum;
}

TRIAL(short_with_a_step) {
    scale(values, 4, 8, 1.3);
    return FINDS(values, 8, 0, 4);
}

TEST(very_short_series_work) {
    assert_quiet(0.03, short_and_steady);
    assert_nearly_always(0.01, short_with_a_step);
}

static void add_noise(double *values, int begin, int end, GRand *source) {
    for (int i = begin; i < end; i++) values[i] *= exp(0.08 * random_normal(source));
}

TRIAL(noisier) {
    add_noise(values, 100, 200, source);
    return alarms(values, LENGTH);
}

TRIAL(step_after_the_noise) {
    add_noise(values, 0, 150, source);
    scale(values, 230, LENGTH, 1.02);
    return FINDS(values, LENGTH, 0, 230);
}

TEST(noise_may_change_along_the_series) {
    assert_nearly_quiet(0.002, noisier);
    assert_nearly_always(0.002, step_after_the_noise);
}

TRIAL(described) {
    scale(values, 150, LENGTH, 1.2);
    g_autoptr(GArray) steps = find(values, LENGTH);
    const Step *step = at(steps, 0);
    return steps->len == 1 && step->sharp && step->earliest == 150 && step->latest == 150 &&
           fabs(step->noise - 0.02) < 0.003 && fabs(step->before - 100) < 1 && fabs(step->after - 120) < 1;
}

TRIAL(faint) {
    scale(values, 150, LENGTH, 1.03);
    g_autoptr(GArray) steps = find(values, LENGTH);
    return steps->len == 1 && at(steps, 0)->earliest <= 150 && at(steps, 0)->latest >= 150;
}

TRIAL(ramp) {
    for (int i = 146; i < 154; i++) scale(values, i, LENGTH, 1.02);
    g_autoptr(GArray) steps = find(values, LENGTH);
    return steps->len == 1 && !at(steps, 0)->sharp;
}

TEST(a_step_has_its_noise_range_and_shape) {
    assert_nearly_always(0.02, described);
    assert_nearly_always(0.02, faint);
    assert_nearly_always(0.01, ramp);
}

/* The checks of the one step in `values`, a line each. */
static char *explain(const double *values, guint count, const StepOptions *options) {
    g_autoptr(GArray) steps = find_with(values, count, options);
    assert_int_equal(steps->len, 1);
    g_autoptr(GArray) checks = steps_explain(values, count, at(steps, 0), options);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < checks->len; i++) {
        const Check *check = &g_array_index(checks, Check, i);
        g_string_append_printf(text, "%s %s: %s\n", check->passed ? "+" : "-", check->name, check->words);
    }
    return g_string_free(text, FALSE);
}

static void assert_says(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("\"%s\" is not in:\n%s", part, text);
}

TEST(checks_give_their_numbers) {
    double values[60];
    for (int i = 0; i < 60; i++) values[i] = (i < 40 ? 100 : 110) * (i % 2 ? 1.01 : 0.99);
    g_autofree char *robust = explain(values, 60, &ROBUST), *dotnet = explain(values, 60, &DOTNET);
    assert_says(robust, "+ size: The level rose by 10.0%; the least change that counts here is 1.5%.");
    assert_says(robust, "+ noise: Points scatter by 1.0%.");
    assert_says(robust, "20 of the 20 points from here on are nearer the new level than the old, which held for 40.");
    assert_says(robust, "+ edge: The change is one jump between two points");
    assert_says(dotnet, "+ base: The build is 7.8% above the one before it");
    assert_says(dotnet,
                "+ t-test: T = (100 - 110) / sqrt(1.02564 / 40 + 1.27368 / 20) = -33.46, against Student's 2.0017");
    assert_null(strstr(dotnet, "\n- "));
}

TEST(dotnet_reproduces_the_reports_t_values) {
    static const struct {
        Moments before, after;
        double t;
    } reported[] = {
        {{120.37846084509063, 1.132660825972663, 299}, {108.45736527964182, 0.999022431739063, 40}, 70.29001117991471},
        {{119.73915800136247, 1.4502663391790787, 299},
         {107.74075207392741, 0.9508004005151528, 40},
         70.92277304974526},
        {{157.1798418283439, 6.214194891313082, 299}, {144.7772247083128, 0.5046326480682843, 40}, 67.86503950349572},
        {{10194671.708568096, 40514341296.62523, 299}, {8207030.911006687, 22999639214.799816, 40}, 74.56907915483032},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(reported); i++) {
        DotnetTest test = dotnet_test(reported[i].before, reported[i].after);
        assert_near(test.t, reported[i].t, 1e-12);
        assert_near(test.critical, 1.9670282846691574, 1e-8);

        /* And by the whole rule, on a series with those moments: values to either side of each mean in turn. */
        double values[339];
        for (int j = 0; j < 339; j++) {
            Moments side = j < 299 ? reported[i].before : reported[i].after;
            double distance = j == 0 ? 0 : sqrt(side.variance * (j < 299 ? 1 : 39.0 / 40));
            values[j] = side.mean + (j % 2 ? -distance : distance);
        }
        g_autofree char *text = explain(values, 339, &DOTNET);
        g_autofree char *part = g_strdup_printf("= %.2f, against Student's 1.9670 at 0.975 with 337", reported[i].t);
        assert_says(text, part);
    }
}

static guint dotnet_alarms(double before, double after, int begin, int end) {
    double values[60];
    for (int i = 0; i < 60; i++) values[i] = i >= begin && i < end ? after : before;
    g_autoptr(GArray) steps = find_with(values, 60, &DOTNET);
    return steps->len;
}

TEST(dotnet_wants_five_percent_and_three_later_builds) {
    assert_int_equal(dotnet_alarms(100, 106, 56, 60), 1);
    assert_int_equal(dotnet_alarms(100, 106, 57, 60), 0);
    assert_int_equal(dotnet_alarms(100, 104, 30, 60), 0);
    assert_int_equal(dotnet_alarms(100, 150, 30, 33), 0);
    assert_int_equal(dotnet_alarms(100, 90, 20, 40), 2);
    assert_int_equal(dotnet_alarms(0, 90, 30, 60), 0);
}

/* Pieces of every kind and scale, end to end. `find_with` does the checking. */
TEST(any_finite_series_gives_sound_steps) {
    static const double levels[] = {0, 1, 1.01, 1.1, 2, -1, 1e-310, 1e300, -1e300, G_MAXDOUBLE / 2};
    g_autoptr(GRand) source = g_rand_new_with_seed(3);
    guint found = 0;
    for (int trial = 0; trial < 3000; trial++) {
        double values[LENGTH], level = 1, noise = 0, slope = 1;
        int count = g_rand_int_range(source, 0, LENGTH), pace = g_rand_int_range(source, 2, 80);
        for (int i = 0; i < count; i++) {
            if (g_rand_int_range(source, 0, pace) == 0) {
                level = levels[g_rand_int_range(source, trial % 2, trial % 2 ? 5 : (int)G_N_ELEMENTS(levels))];
                noise = g_rand_boolean(source) ? 0 : pow(10, g_rand_double_range(source, -4, -0.5));
                slope = g_rand_boolean(source) ? 1 : 0.997;
            }
            values[i] = (level *= slope) * (1 + noise * g_rand_double_range(source, -1, 1));
        }
        for (StepRule rule = 0; rule < STEP_RULE_COUNT; rule++) {
            StepOptions options = {rule, trial % 5 ? NAN : 0};
            g_autoptr(GArray) steps = find_with(values, count, &options);
            for (guint i = 0; i < steps->len; i++) g_array_unref(steps_explain(values, count, at(steps, i), &options));
            found += steps->len;
        }
    }
    assert_true(found > 3000);
}

TEST(a_long_series_is_judged_like_a_short_one) {
    enum { LONG = 200000, GAP = 50 };
    g_autoptr(GRand) source = g_rand_new_with_seed(4);
    g_autofree double *values = g_new(double, LONG);
    fill(values, LONG, source, 0.01);
    assert_in_range(alarms(values, LONG), 0, LONG / 20000);
    for (int i = 0; i < LONG; i += GAP) scale(values, i, i + GAP, pow(1.1, i / GAP % 20));
    assert_in_range(alarms(values, LONG), LONG / GAP - 1, LONG / GAP + LONG / 20000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_raises_no_alarms),
        cmocka_unit_test(spikes_are_not_steps_and_hide_none),
        cmocka_unit_test(a_huge_step_hides_no_small_one),
        cmocka_unit_test(a_revert_is_a_second_step),
        cmocka_unit_test(two_modes_are_one_level),
        cmocka_unit_test(small_steps_add_up),
        cmocka_unit_test(drift_is_one_gradual_finding_once_it_matters),
        cmocka_unit_test(a_fresh_step_needs_four_points),
        cmocka_unit_test(old_findings_stay_put),
        cmocka_unit_test(any_lasting_change_of_a_constant_is_real),
        cmocka_unit_test(the_least_change_follows_the_noise),
        cmocka_unit_test(a_given_least_change_is_kept_to),
        cmocka_unit_test(a_coarse_clock_makes_no_steps),
        cmocka_unit_test(zeros_and_negatives_work),
        cmocka_unit_test(very_short_series_work),
        cmocka_unit_test(noise_may_change_along_the_series),
        cmocka_unit_test(a_step_has_its_noise_range_and_shape),
        cmocka_unit_test(checks_give_their_numbers),
        cmocka_unit_test(dotnet_reproduces_the_reports_t_values),
        cmocka_unit_test(dotnet_wants_five_percent_and_three_later_builds),
        cmocka_unit_test(any_finite_series_gives_sound_steps),
        cmocka_unit_test(a_long_series_is_judged_like_a_short_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
