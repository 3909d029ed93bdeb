/* Checks every array routine against the scalar oracle, on one instruction set or on all. */
#include "tests.h"

#include <harness/filter.h>
#include <lane/isa.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2, EXIT_SKIPPED = 77 };

static const struct {
    const char *name;
    void (*for_each_routine)(const routine *r, effort *e);
    void (*once)(effort *e);
} tests[] = {
    {"known_answers", .once = test_known_answers},
    {"hard_cases", .once = test_hard_cases},
    {"every_half", .once = test_every_half},
    {"short_arrays", .for_each_routine = test_short_arrays},
    {"long_arrays", .for_each_routine = test_long_arrays},
    {"streaming", .for_each_routine = test_streaming},
    {"needles", .for_each_routine = test_needles},
    {"largest_values", .for_each_routine = test_largest_values},
    {"options", .for_each_routine = test_options},
    {"rounding_modes", .for_each_routine = test_rounding_modes},
    {"float_traps", .for_each_routine = test_float_traps},
    {"narrow_division", .once = test_narrow_division},
    {"division_near_multiples", .once = test_division_near_multiples},
    {"division_faults", .once = test_division_faults},
    {"sum_accuracy", .once = test_sum_accuracy},
};

/* Each test starts from the seed, so a failure comes back however the run is filtered. */
static size_t run_tests(const char *filter, effort settings) {
    size_t ran = 0;
    for (size_t t = 0; t < COUNT_OF(tests); t++) {
        describe_failures_with(tests[t].name, settings.seed);
        bool whole = glob_takes(filter, tests[t].name);
        for (size_t i = 0; i < (tests[t].once ? 1 : routine_count); i++) {
            if (!whole && (tests[t].once || !glob_takes(filter, routines[i].name))) continue;
            effort e = {settings.seed + ((u64)i << 32), settings.depth};
            if (tests[t].once)
                tests[t].once(&e);
            else
                tests[t].for_each_routine(&routines[i], &e);
            ran++;
        }
    }
    return ran;
}

static int usage(void) {
    fputs("usage: test_array [--isa NAME] [--filter TEST_OR_ROUTINE_GLOB] [--seed N] [--quick | --exhaustive]\n",
          stderr);
    return EXIT_USAGE;
}

int main(int argc, char **argv) {
    const char *wanted_isa = "*", *filter = "*";
    effort settings = {1, NORMAL};
    for (int i = 1; i < argc; i++) {
        bool has_value = i + 1 < argc;
        if (strcmp(argv[i], "--quick") == 0)
            settings.depth = QUICK;
        else if (strcmp(argv[i], "--exhaustive") == 0)
            settings.depth = EXHAUSTIVE;
        else if (has_value && strcmp(argv[i], "--isa") == 0)
            wanted_isa = argv[++i];
        else if (has_value && strcmp(argv[i], "--filter") == 0)
            filter = argv[++i];
        else if (has_value && strcmp(argv[i], "--seed") == 0)
            settings.seed = strtoull(argv[++i], NULL, 0);
        else
            return usage();
    }

    int status = EXIT_USAGE;
    for (lane_isa isa = 0; isa < LANE_ISA_COUNT; isa++) {
        if (!glob_takes(wanted_isa, lane_isa_name(isa))) continue;
        if (lane_isa_restrict(1u << isa) != isa) {
            printf("%s: SKIPPED, as this processor lacks it or LANE_ISA rules it out\n", lane_isa_name(isa));
            if (status != EXIT_SUCCESS) status = EXIT_SKIPPED;
            continue;
        }
        size_t ran = run_tests(filter, settings);
        if (ran == 0) return usage();
        printf("%s: %zu tests passed\n", lane_isa_name(isa), ran);
        status = EXIT_SUCCESS;
    }
    return status == EXIT_USAGE ? usage() : status;
}
