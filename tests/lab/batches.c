/* When the fuzzer gives a batch up. The compilers and programs are shell commands. */
#include "base/files.h"
#include "base/signals.h"
#include "fuzz/batch.h"
#include "fuzz/language/generate.h"
#include "testing.h"

#include <unistd.h>

enum { COUNT = 6 };

/* How many tests of a batch meet `fate`. The others must be untried. */
static int count_fates(const char *compiler, const char *program, FuzzAllowance allowance, FuzzFate fate) {
    FuzzFeatures features = 0;
    assert_true(fuzz_features_parse("scalar", &features, NULL));
    g_autoptr(FuzzGenerator) generator = fuzz_generator_new(features, NULL);
    g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func((GDestroyNotify)fuzz_test_free);
    for (guint seed = 0; seed < COUNT; seed++) g_ptr_array_add(tests, fuzz_generate(generator, seed));
    g_autoptr(FuzzWorkshop) workshop =
        fuzz_workshop_new((const char *[]){"sh", "-c", program, NULL}, FUZZ_USUAL_TIMEOUT, NULL);
    g_autoptr(FuzzBuild) build = fuzz_build_new(workshop, (const char *[]){"sh", "-c", compiler, NULL}, features);
    g_autoptr(GPtrArray) results =
        fuzz_batch_try(build, NULL, (const FuzzTest *const *)tests->pdata, COUNT, FUZZ_PLAIN, allowance, NULL);
    int count = 0;
    for (guint i = 0; i < results->len; i++) {
        const FuzzResult *result = results->pdata[i];
        assert_true(result->fate == fate || result->fate == FUZZ_UNTRIED);
        count += result->fate == fate;
    }
    return count;
}

static const char builds[] = "touch \"$2\" && chmod +x \"$2\"";
static const FuzzAllowance ample = {.faults = COUNT}, late = {.faults = COUNT, .deadline = 1};

TEST(refusals_are_not_narrowed_past_the_deadline) {
    assert_int_equal(count_fates("exit 1", "", ample, FUZZ_REFUSED), COUNT);
    assert_int_equal(count_fates("exit 1", "", late, FUZZ_REFUSED), 0);
}

TEST(a_late_batch_is_still_built_and_run_once) {
    assert_int_equal(count_fates(builds, "seq -f '%g 00' 0 9", late, FUZZ_PRINTED), COUNT);
    assert_int_equal(count_fates(builds, "exit 1", late, FUZZ_RUN_FAILED), 1);
}

TEST(tests_that_hang_use_up_the_allowance) {
    const char *one_a_run = "echo \"${1:-0} hang\"; exit 1"; /* and the next test gets the blame for the exit */
    assert_int_equal(count_fates(builds, one_a_run, ample, FUZZ_RUN_FAILED), COUNT);
    assert_int_equal(count_fates(builds, one_a_run, (FuzzAllowance){.faults = 2}, FUZZ_RUN_FAILED), 4);
}

int main(void) {
    signals_catch();
    g_autofree char *cache = g_dir_make_tmp("batches-XXXXXX", NULL);
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refusals_are_not_narrowed_past_the_deadline),
        cmocka_unit_test(a_late_batch_is_still_built_and_run_once),
        cmocka_unit_test(tests_that_hang_use_up_the_allowance),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    files_empty_directory(cache);
    rmdir(cache);
    return failures;
}
