/* Generated programs, built and run. */
#include "fuzz/language/parse.h"
#include "fuzz/language/print.h"
#include "language_support.h"
#include "testing.h"

#include <signal.h>
#include <string.h>

static const FuzzFeatures plain_c = FUZZ_SCALAR | FUZZ_VECTOR | FUZZ_LOOPS | FUZZ_FLOAT;

static char *program_of(const GPtrArray *tests, FuzzFeatures features, FuzzStyle style) {
    g_autofree char *prelude = fuzz_print_prelude(features);
    g_autofree char *batch = fuzz_print_batch((const FuzzTest *const *)tests->pdata, (int)tests->len, style);
    return g_strconcat(prelude, batch, fuzz_driver, NULL);
}

/* Builds a batch with gcc's flags, and runs all its tests. */
static char *run_all(const GPtrArray *tests, FuzzStyle style, const char *flags) {
    g_autofree char *program = program_of(tests, plain_c, style);
    g_autoptr(GString) text = g_string_new(program);
    g_string_append(text, "//"); /* the arguments are too long for one word of `sh -c` */
    for (guint i = 0; i < tests->len; i++) fuzz_print_arguments(text, tests->pdata[i], (int)i);
    g_autofree char *command = g_strdup_printf("gcc -w %s t.c && ./a.out $(sed -n 's|^//||p' t.c)", flags);
    return run_on(text->str, command);
}

TEST(edited_tests_are_defined_and_no_style_changes_a_result) {
    g_autoptr(GPtrArray) tests = generate_tests(plain_c, 300);
    g_autoptr(GRand) source = g_rand_new_with_seed(1);
    for (guint i = 0; i < tests->len; i += 2) scramble(tests->pdata[i], source);
    g_autofree char *checked =
        run_all(tests, FUZZ_PLAIN, "-fsanitize=undefined,float-cast-overflow -fno-sanitize-recover=all");
    g_autofree char *apart = run_all(tests, FUZZ_ISOLATED, "-std=c11"), *together = run_all(tests, FUZZ_PACKED, "");
    assert_string_equal(checked, apart);
    assert_string_equal(checked, together);
    assert_null(strstr(checked, "crash"));
    assert_non_null(strstr(checked, "\n299 "));
}

TEST(a_case_prints_what_its_batch_does) {
    g_autoptr(GPtrArray) tests = generate_tests(plain_c, 15);
    g_autoptr(GRand) source = g_rand_new_with_seed(2);
    for (guint i = 0; i < tests->len; i++) scramble(tests->pdata[i], source);
    g_autofree char *output = run_all(tests, FUZZ_PLAIN, "");
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    for (guint i = 0; i < tests->len; i++) {
        g_autofree char *alone = fuzz_print_case(tests->pdata[i], FUZZ_PLAIN);
        g_autofree char *line = run_on(alone, "gcc -w t.c && ./a.out");
        assert_true(fuzz_parse_output(tests->pdata[i], line));
        assert_string_equal(g_strchomp(line), strchr(lines[i], ' ') + 1);
    }
}

TEST(a_batch_outlives_a_crash_and_a_hang) {
    g_autoptr(GPtrArray) tests = generate_tests(FUZZ_SCALAR, 4);
    g_autofree char *program = program_of(tests, FUZZ_SCALAR, FUZZ_PLAIN);
    g_autoptr(GString) broken = g_string_new(program);
    g_string_replace(broken, "test_0(void) {", "test_0(void) { test_0();", 1);
    g_string_replace(broken, "test_1(void) {", "test_1(void) { for (;;);", 1);
    g_autoptr(GString) command = g_string_new("gcc -w t.c && ./a.out");
    const int order[] = {0, 1, 0, 3};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) fuzz_print_arguments(command, tests->pdata[order[i]], order[i]);
    g_autofree char *sound = run_on(program, command->str), *output = run_on(broken->str, command->str);
    g_autofree char *expected =
        g_strdup_printf("0 crash %d\n1 hang\n0 crash %d%s", SIGSEGV, SIGSEGV, strstr(sound, "\n3 "));
    assert_string_equal(output, expected);
}

static char *output_of(FuzzTest *test, const char *flags) {
    fuzz_node(test, fuzz_test_size(test) - 1)->is_result = true;
    g_autofree char *program = fuzz_print_case(test, FUZZ_PLAIN);
    g_autofree char *command = g_strdup_printf("gcc %s t.c && ./a.out", flags);
    return run_on(program, command);
}

static const FuzzType *two_floats(void) { return fuzz_type(FUZZ_SHAPE_GNU, 'f', 4, 8); }

/* (1 + 2^-12)^2 - (1 + 2^-11) is 2^-24 when fused, and else 0. */
TEST(a_product_is_not_fused_even_through_other_operations) {
    g_autoptr(FuzzTest) test = fuzz_test_new(0, plain_c);
    int factor = add_input(test, two_floats(), 0x3f800800), rounded = add_input(test, two_floats(), 0x3f801000);
    int product = ADD(test, "multiply_f32x2", factor, factor);
    int negated = ADD(test, "negate_f32x2", product);
    ADD(test, "add_f32x2", negated, rounded);
    g_autofree char *output = output_of(test, "-O2 -march=native -ffp-contract=fast");
    assert_string_equal(output, "00000000 00000000\n");
}

TEST(integers_see_one_nan) {
    g_autoptr(FuzzTest) test = fuzz_test_new(0, plain_c);
    int first = add_input(test, two_floats(), 0x7f800001), second = add_input(test, two_floats(), 0xffc00123);
    int sum = ADD(test, "add_f32x2", first, second);
    int moved = ADD(test, "shuffle_one_f32x2", sum);
    ADD(test, "shift_right_by_u32x2", moved, 4);
    g_autofree char *output = output_of(test, "-O2");
    assert_string_equal(output, "0fffffff 0fffffff\n");
}

TEST(the_probe_finds_what_the_compiler_finds) {
    g_autofree char *probe = fuzz_features_probe();
    g_autofree char *output = run_on(probe, "gcc t.c && ./a.out");
    FuzzFeatures features = 0;
    assert_true(fuzz_features_parse(output, &features, NULL));
    assert_int_equal(features, features_of("gcc -march=native"));
    assert_false(features_of("gcc -ffinite-math-only") & FUZZ_FLOAT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edited_tests_are_defined_and_no_style_changes_a_result),
        cmocka_unit_test(a_case_prints_what_its_batch_does),
        cmocka_unit_test(a_batch_outlives_a_crash_and_a_hang),
        cmocka_unit_test(a_product_is_not_fused_even_through_other_operations),
        cmocka_unit_test(integers_see_one_nan),
        cmocka_unit_test(the_probe_finds_what_the_compiler_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
