/* The fuzzer's table, generator, printer and parser, without a compiler. */
#include "fuzz/language/generate.h"
#include "fuzz/language/parse.h"
#include "fuzz/language/print.h"
#include "language_support.h"
#include "testing.h"

#include <string.h>

static FuzzFeatures named(const char *text) {
    FuzzFeatures features = 0;
    assert_true(fuzz_features_parse(text, &features, NULL));
    return features;
}

TEST(the_table_has_thousands_of_intrinsics_each_once) {
    int counts[FUZZ_ARM + 1] = {0};
    FuzzFeatures used = 0;
    for (int i = 0; i < fuzz_operation_count(); i++) {
        const FuzzOperation *operation = fuzz_operation_at(i);
        assert_ptr_equal(fuzz_operation_named(operation->name), operation);
        counts[fuzz_features_machine(operation->features)] += operation->is_intrinsic;
        used |= operation->features;
    }
    assert_in_range(counts[FUZZ_X86], 4000, 9000);
    assert_in_range(counts[FUZZ_ARM], 1500, 9000);
    assert_int_equal(used, fuzz_features_all(FUZZ_X86) | fuzz_features_all(FUZZ_ARM));
}

TEST(what_a_compiler_lacks_is_found_by_whole_words) {
    g_autoptr(GHashTable) lacking = g_hash_table_new(NULL, NULL);
    fuzz_operations_lacking(named("popcnt"), "int _mm_popcnt_u32(int);\n#define __mm_popcnt_u64\n", lacking);
    assert_int_equal(g_hash_table_size(lacking), 1);
    assert_true(g_hash_table_contains(lacking, fuzz_operation_named("_mm_popcnt_u64")));
}

TEST(features_are_read_as_typed_and_give_their_flags) {
    g_autofree char *text = fuzz_features_text(named(" AVX2, scalar,,Fma\n"));
    assert_string_equal(text, "scalar,avx2,fma");
    g_auto(GStrv) flags = fuzz_features_flags(named("float,sse2,avx,avx512vl,bmi"));
    g_autofree char *joined = g_strjoinv(" ", flags);
    assert_string_equal(joined, "-mbmi -mavx512vl");
    FuzzFeatures features = 0;
    assert_false(fuzz_features_parse("avx3", &features, NULL));
    assert_false(fuzz_features_parse("neon,sse2", &features, NULL));
    assert_null(fuzz_generator_new(named("float"), NULL));
}

static bool has_floats(const char *macros, const char *flag) {
    return fuzz_features_of_build(macros, (const char *[]){"cc", flag, NULL}) & FUZZ_FLOAT;
}

TEST(loose_arithmetic_leaves_floats_out) {
    assert_true(has_floats("#define __FINITE_MATH_ONLY__ 0\n#define __FLT_EVAL_METHOD__ 0\n", "-ffp-contract=fast"));
    assert_true(has_floats("#define __FLT_EVAL_METHOD__ 16\n", NULL));
    assert_false(has_floats("#define __FLT_EVAL_METHOD__ 2\n", NULL));
    assert_false(has_floats("#define __FAST_MATH__ 1\n", NULL));
    assert_false(has_floats("", "-fno-signed-zeros"));
}

TEST(tests_keep_to_their_features_and_waste_no_value) {
    static const char *const lists[] = {
        "scalar", "vector", "loops",     "sse,sse2",
        "bmi",    "neon",   "sse,float", "scalar,vector,loops,sse,sse2,avx,avx2,avx512f"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        FuzzFeatures features = named(lists[i]);
        g_autoptr(GPtrArray) tests = generate_tests(features, 1000);
        for (guint j = 0; j < tests->len; j++) {
            g_autoptr(FuzzTest) pruned = fuzz_test_copy(tests->pdata[j]);
            fuzz_test_prune(pruned);
            assert_true(fuzz_test_is_valid(pruned) && fuzz_test_equal(pruned, tests->pdata[j]));
            assert_int_equal(fuzz_test_needs(pruned) & ~features, 0);
        }
    }
}

TEST(nearly_every_intrinsic_comes_up) {
    FuzzFeatures features = fuzz_features_all(FUZZ_X86);
    g_autoptr(FuzzGenerator) generator = fuzz_generator_new(features, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int seed = 0; seed < 60000; seed++) {
        g_autoptr(FuzzTest) test = fuzz_generate(generator, seed);
        for (int i = 0; i < fuzz_test_size(test); i++) g_hash_table_add(seen, (gpointer)fuzz_node(test, i)->operation);
    }
    int missed = 0;
    for (int i = 0; i < fuzz_operation_count(); i++) {
        const FuzzOperation *operation = fuzz_operation_at(i);
        missed +=
            operation->is_intrinsic && !(operation->features & ~features) && !g_hash_table_contains(seen, operation);
    }
    assert_in_range(missed, 0, 100);
}

static void assert_digest(FuzzMachine machine, const char *expected) {
    g_autoptr(GPtrArray) tests = generate_tests(fuzz_features_all(machine), 1000);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    for (guint i = 0; i < tests->len; i++) {
        g_autofree char *text = fuzz_print_case(tests->pdata[i], FUZZ_PLAIN);
        g_checksum_update(sum, (const guchar *)text, -1);
    }
    assert_string_equal(g_checksum_get_string(sum), expected);
}

/* A change to the table or the generator changes these, and so what the seeds in users' reports mean. */
TEST(seeds_give_the_same_text_everywhere) {
    assert_digest(FUZZ_X86, "f71223fc79fb70f0bc23f14e318b3d36");
    assert_digest(FUZZ_ARM, "9d8d9a518da4999c35932ed8ad9d524a");
}

static char *reprinted(const char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(FuzzTest) test = fuzz_parse_case(text, "case.c", &error);
    if (!test) return g_strdup(error->message);
    assert_true(fuzz_test_is_valid(test));
    return fuzz_print_case(test, FUZZ_PLAIN);
}

TEST(a_case_reads_back) {
    g_autoptr(GRand) source = g_rand_new_with_seed(3);
    for (FuzzMachine machine = FUZZ_ANY_MACHINE; machine <= FUZZ_ARM; machine++) {
        g_autoptr(GPtrArray) tests = generate_tests(fuzz_features_all(machine), 400);
        for (guint i = 0; i < tests->len; i++) {
            g_autofree char *text = fuzz_print_case(tests->pdata[i], FUZZ_PLAIN);
            g_autofree char *again = reprinted(text);
            assert_string_equal(again, text);
            scramble(tests->pdata[i], source);
            g_autofree char *edited = fuzz_print_case(tests->pdata[i], FUZZ_PLAIN);
            g_autoptr(FuzzTest) read = fuzz_parse_case(edited, "case.c", NULL);
            assert_true(read && fuzz_test_is_valid(read));
        }
    }
}

static const char sample[] = "#include <immintrin.h>\n"
                             "__m128i in0 = {1, -2};\n"
                             "__m128i out0;\n"
                             "__attribute__((noinline)) void test(void) {\n"
                             "    __m128i v1 = _mm_shuffle_epi32(in0, 27);\n"
                             "    out0 = v1;\n"
                             "}\n";

static char *reprinted_with(const char *old, const char *new) {
    g_autoptr(GString) text = g_string_new(sample);
    assert_true(g_string_replace(text, old, new, 0));
    return reprinted(text->str);
}

TEST(layout_and_names_do_not_matter) {
    static const char *const edits[][2] = {{"\n", "\r\n"}, {"\n", " // note\n"}, {"#inc", "\xef\xbb\xbf#inc"},
                                           {"27", "0x1b"}, {"v1", "shuffled"},   {", ", " ,\n\t/* } */"}};
    g_autofree char *clean = reprinted(sample);
    assert_non_null(strstr(clean, "__m128i v1 = _mm_shuffle_epi32(in0, 27);"));
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autofree char *text = reprinted_with(edits[i][0], edits[i][1]);
        assert_string_equal(text, clean);
    }
}

TEST(an_error_names_its_place) {
    static const char *const edits[][3] = {{"27", "256", "case.c:5: at \"256\""},
                                           {"(in0", "(in7", "case.c:5: at \"in7\""},
                                           {"shuffle_epi32", "rcp_ps", "case.c:5: at \"_mm_rcp_ps\""},
                                           {"-2}", "-2, 3}", "case.c:2: "},
                                           {"out0 = v1", "puts(v1)", "case.c:6: at \"puts\""},
                                           {"void test", "int main", "case.c:4: at \"int\""},
                                           {"\n}", "", "case.c:7: it ends"}};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autofree char *message = reprinted_with(edits[i][0], edits[i][1]);
        if (!g_str_has_prefix(message, edits[i][2])) fail_msg("%s", message);
    }
}

TEST(a_case_that_is_cut_short_is_refused) {
    g_autoptr(GPtrArray) tests = generate_tests(FUZZ_SCALAR | FUZZ_LOOPS | FUZZ_FLOAT, 4);
    for (guint i = 0; i < tests->len; i++) {
        g_autofree char *text = fuzz_print_case(tests->pdata[i], FUZZ_PLAIN);
        for (long length = strstr(text, "\n}\n") - text; length >= 0; length -= 5) {
            g_autofree char *start = g_strndup(text, length);
            assert_null(fuzz_parse_case(start, "case.c", NULL));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_has_thousands_of_intrinsics_each_once),
        cmocka_unit_test(what_a_compiler_lacks_is_found_by_whole_words),
        cmocka_unit_test(features_are_read_as_typed_and_give_their_flags),
        cmocka_unit_test(loose_arithmetic_leaves_floats_out),
        cmocka_unit_test(tests_keep_to_their_features_and_waste_no_value),
        cmocka_unit_test(nearly_every_intrinsic_comes_up),
        cmocka_unit_test(seeds_give_the_same_text_everywhere),
        cmocka_unit_test(a_case_reads_back),
        cmocka_unit_test(layout_and_names_do_not_matter),
        cmocka_unit_test(an_error_names_its_place),
        cmocka_unit_test(a_case_that_is_cut_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
