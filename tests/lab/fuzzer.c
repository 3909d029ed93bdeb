/* The fuzzer's excerpts of headers, its batches and its causes. */
#include "fuzz/batch.h"
#include "fuzz/cause.h"
#include "fuzz/excerpt.h"
#include "language_support.h"
#include "testing.h"

static void assert_excerpt(const char *preprocessed, const char *source, const char *expected) {
    g_autoptr(FuzzHeader) header = fuzz_header_new(g_strdup(preprocessed));
    g_autofree char *excerpt = fuzz_header_excerpt(header, source);
    assert_string_equal(excerpt, expected);
}

#define TYPE "typedef int wide __attribute__((vector_size(16)));\n"
#define CHOICES "enum { FIRST, SECOND };\n"
#define INNER "static wide inner(wide);\n"
#define OUTER "static wide __attribute__((x)) outer(wide a) {\n#pragma within\n asm(\"}\"); return inner(a); }\n"
#define BODY "static wide inner(wide a) { return a + SECOND; }\n"

TEST(an_excerpt_has_all_that_its_names_need_and_no_more) {
    const char *header = "#define call(a) outer(a)\n#define gone 1\n#undef gone\n#define a 2\n" TYPE CHOICES INNER OUTER
                         "static wide other(void) { return 0; }\n" BODY;
    assert_excerpt(header, "outer(gone)", TYPE CHOICES INNER OUTER BODY);
    assert_excerpt(header, "call(1)", TYPE CHOICES INNER OUTER BODY "#define call(a) outer(a)\n#define a 2\n");
    assert_excerpt(header, "inner_most wide", TYPE);
}

TEST(an_excerpt_finds_a_macro_within_a_declaration) {
    assert_excerpt("enum { ONE,\n#define UNIT ONE\n};\nint other(void);\n", "UNIT",
                   "enum { ONE,\n#define UNIT ONE\n};\n#define UNIT ONE\n");
}

#define PUSH "#pragma GCC push_options\n#pragma GCC target(\"x\")\n"
#define POP "#pragma GCC pop_options\n"

TEST(an_excerpt_changes_the_target_only_for_what_it_keeps) {
    assert_excerpt(PUSH PUSH "int a(void);\n" POP POP PUSH "int b(void);\n" POP "#pragma kept\n", "b",
                   PUSH "int b(void);\n" POP "#pragma kept\n");
}

static FuzzTest *negation(guint64 input) {
    FuzzTest *test = fuzz_test_new(0, FUZZ_SCALAR);
    int operand = add_input(test, fuzz_type(FUZZ_SHAPE_SCALAR, 'u', 4, 0), input);
    int result = ADD(test, "negate_u32", operand);
    fuzz_node(test, result)->is_result = true;
    return test;
}

TEST(a_test_with_other_inputs_needs_no_compiler) {
    g_autoptr(FuzzWorkshop) workshop = fuzz_workshop_new(NULL, FUZZ_USUAL_TIMEOUT, NULL);
    g_autoptr(FuzzBuild) build = fuzz_build_new(workshop, (const char *[]){"gcc", NULL}, FUZZ_SCALAR);
    g_autoptr(FuzzShelf) shelf = fuzz_shelf_new();
    for (guint input = 1; input <= 2; input++) {
        g_autoptr(FuzzTest) test = negation(input);
        g_autoptr(GPtrArray) results =
            fuzz_batch_try(build, shelf, (const FuzzTest *[]){test}, 1, FUZZ_PLAIN, (FuzzAllowance){.faults = 1}, NULL);
        assert_string_equal(((FuzzResult *)results->pdata[0])->text, input == 1 ? "ffffffff" : "fffffffe");
        workshop->environment = g_environ_setenv(workshop->environment, "GCC_EXEC_PREFIX", "/none/", TRUE);
    }
}

static FuzzCause *cause_of(const char *operations, const char *culprit) {
    Miscompile *finding = g_new0(Miscompile, 1);
    finding->operations = g_strsplit(operations, " ", -1);
    for (char **name = finding->operations; *name; name++) assert_non_null(fuzz_operation_named(*name));
    finding->failing = g_strsplit("cc", " ", -1);
    finding->culprit = g_strdup(culprit);
    fuzz_cause_name(finding, NULL);
    return fuzz_cause_new(finding);
}

static bool are_one(const char *first, const char *its_culprit, const char *second, const char *culprit) {
    g_autoptr(FuzzCause) a = cause_of(first, its_culprit), b = cause_of(second, culprit);
    assert_int_equal(fuzz_cause_is_same(a, b), fuzz_cause_is_same(b, a));
    return fuzz_cause_is_same(a, b);
}

TEST(the_kind_of_loop_does_not_part_two_cases) {
    assert_true(are_one("element_of_three_i8 fill_i8", NULL, "element_of_three_f32 fill_backwards_f32", NULL));
    assert_false(are_one("element_of_three_i8 fill_i8", "the pass A;", "element_of_pair_i8 fill_i8", "the pass A;"));
}

TEST(one_pass_joins_cases_that_share_most_operations) {
    const char *first = "_mm512_movm_epi8 get_lane_i8x64 _mm_broadcastmb_epi64";
    const char *second = "element_i64 _mm512_movm_epi8 get_lane_i8x64 fill_backwards_i8";
    assert_true(are_one(first, "the pass A; limit=298", second, "the pass A; limit=179"));
    assert_false(are_one(first, "the pass A;", second, "the pass AB;"));
    assert_false(are_one(first, "no optional pass;", second, "no optional pass;"));
    assert_false(are_one(first, "the pass A;", "_mm_movm_epi32 _mm_cvtsi128_si32 _blsmsk_u32", "the pass A;"));
}

TEST(one_pass_joins_cases_of_a_mask_on_a_mask) {
    const char *first = "_mm_maskz_add_epi32 _mm_maskz_add_epi8", *second = "_mm512_movm_epi8 _mm512_mask_abs_ps";
    assert_true(are_one(first, "the pass A;", second, "the pass A;"));
    assert_false(are_one(first, "the pass A;", second, "the pass B;"));
    assert_false(are_one("_mm_maskz_add_epi32", "the pass A;", "_mm512_mask_abs_ps", "the pass A;"));
}

TEST(one_pass_joins_cases_that_differ_under_a_mask) {
    const char *first = "_mm_mask_add_epi64 _mm_cvtsi128_si64";
    assert_true(are_one(first, "the pass A;", "_mm_mask_sll_epi32 _mm_cvtsi128_si32", "the pass A;"));
    assert_false(are_one(first, "the pass A;", "_mm_sll_epi32 _mm_cvtsi128_si32", "the pass A;"));
    assert_false(are_one(first, "the pass A;", "_mm_mask_sll_epi32 _mm_movemask_epi8", "the pass A;"));
}

TEST(one_pass_joins_lone_operations_of_one_row) {
    assert_true(are_one("_mm_maskz_fmadd_ss", "the pass A;", "_mm_maskz_fnmsub_round_ss", "the pass A;"));
    assert_false(are_one("_mm_maskz_fmadd_ss", "the pass A;", "_mm_maskz_fnmsub_ss", "the pass B;"));
    assert_false(are_one("_mm_maskz_fmadd_ss", "the pass A;", "_mm_maskz_add_ss", "the pass A;"));
}

TEST(a_rounding_does_not_part_two_cases) { assert_true(are_one("_mm_sqrt_ps", NULL, "_mm512_sqrt_round_ps", NULL)); }

static bool fits(const char *operations, const char *name) {
    g_autoptr(FuzzCause) cause = cause_of(operations, NULL);
    g_autoptr(FuzzTest) test = fuzz_test_new(0, 0);
    fuzz_test_insert(test, 0, &(FuzzNode){.kind = FUZZ_NODE_OPERATION, .operation = fuzz_operation_named(name)});
    return fuzz_cause_fits(cause, test);
}

TEST(a_fault_that_needs_a_mask_hides_no_operation_without_one) {
    assert_false(fits("_mm_maskz_add_epi32", "_mm_add_epi32"));
    assert_true(fits("_mm_maskz_add_epi32", "_mm256_mask_add_epi8"));
    assert_true(fits("_mm_add_epi32", "_mm256_mask_add_epi8"));
    assert_false(are_one("_mm_maskz_add_epi32 _mm_maskz_add_epi8", NULL, "_mm_add_epi32 _mm_avg_epu8", NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_excerpt_has_all_that_its_names_need_and_no_more),
        cmocka_unit_test(an_excerpt_finds_a_macro_within_a_declaration),
        cmocka_unit_test(an_excerpt_changes_the_target_only_for_what_it_keeps),
        cmocka_unit_test(a_test_with_other_inputs_needs_no_compiler),
        cmocka_unit_test(the_kind_of_loop_does_not_part_two_cases),
        cmocka_unit_test(one_pass_joins_cases_that_share_most_operations),
        cmocka_unit_test(one_pass_joins_cases_of_a_mask_on_a_mask),
        cmocka_unit_test(one_pass_joins_cases_that_differ_under_a_mask),
        cmocka_unit_test(one_pass_joins_lone_operations_of_one_row),
        cmocka_unit_test(a_rounding_does_not_part_two_cases),
        cmocka_unit_test(a_fault_that_needs_a_mask_hides_no_operation_without_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
