#include "compare/output.h"
#include "testing.h"

#include <string.h>

static Output *with(Output *output, ValueKind kind, double tolerance, const void *data, size_t size) {
    memcpy(output_extend(output, kind, tolerance, size), data, size);
    return output;
}

static Output *text(Output *output, const char *bytes) { return with(output, VALUES_BYTES, 0, bytes, strlen(bytes)); }

static Output *pair(double first, double second, double tolerance) {
    return with(output_new(), VALUES_F64, tolerance, (double[]){first, second}, 2 * sizeof(double));
}

/* Frees both. */
static void expect(Output *a, Output *b, OutputMatch match, const char *detail) {
    g_autofree char *found = NULL;
    assert_int_equal(output_compare(a, b, &found), match);
    if (detail) assert_string_equal(found, detail);
    output_free(a);
    output_free(b);
}

TEST(bytes_match_however_they_are_cut) {
    expect(text(text(output_new(), "ab"), "cd"), text(output_new(), "abcd"), OUTPUT_SAME, NULL);
    expect(text(output_new(), "abcd"), text(output_new(), "abCD"), OUTPUT_DIFFERENT,
           "byte 2 is 99 on A and 67 on B (2 of 4 differ)");
    expect(text(output_new(), "abcd"), text(output_new(), "abc"), OUTPUT_DIFFERENT, "A gave 4 bytes and B gave 3");
}

TEST(no_output_is_never_a_match) {
    expect(output_new(), output_new(), OUTPUT_UNCHECKED, NULL);
    expect(output_new(), text(output_new(), "a"), OUTPUT_UNCHECKED, "only B calls lane_bench_output");
}

TEST(floats_match_within_the_stricter_tolerance) {
    expect(pair(1000, 1, 1e-3), pair(1000.5, 1, 1e-3), OUTPUT_SAME, NULL);
    expect(pair(1000, 1, 1e-3), pair(1000.5, 1, 1e-4), OUTPUT_DIFFERENT, NULL);
    expect(pair(1, 0, 1e-6), pair(1, 1e-9, 1e-6), OUTPUT_SAME, NULL);
    expect(pair(1e30, 1, 1e-6), pair(1e30, 2, 1e-6), OUTPUT_DIFFERENT, NULL);
    expect(pair(1e-20, 1e-20, 1e-6), pair(1e-20, 2e-20, 1e-6), OUTPUT_DIFFERENT, NULL);
}

TEST(no_tolerance_excuses_nan_or_infinity) {
    expect(pair(NAN, INFINITY, 0), pair(-NAN, INFINITY, 0), OUTPUT_SAME, NULL);
    expect(pair(1, 1, 10), pair(1, NAN, 10), OUTPUT_DIFFERENT, NULL);
    expect(pair(1, INFINITY, 10), pair(1, 1e308, 10), OUTPUT_DIFFERENT, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(bytes_match_however_they_are_cut),
                                       cmocka_unit_test(no_output_is_never_a_match),
                                       cmocka_unit_test(floats_match_within_the_stricter_tolerance),
                                       cmocka_unit_test(no_tolerance_excuses_nan_or_infinity)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
