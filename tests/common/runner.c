#include "runner.h"

#include "random.h"

#include <lane/isa.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2, EXIT_SKIPPED = 77 };

bool quick;
static u64 seed = 1, random_state = 1;

void fail(const char *format, ...) {
    fprintf(stderr, "on %s with --seed %llu: ", lane_isa_name(lane_isa_in_use()), (unsigned long long)seed);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    abort();
}

void skip(const char *reason) {
    printf("skipped: %s\n", reason);
    exit(EXIT_SKIPPED);
}

u64 random_bits(void) { return next_random(&random_state); }
u64 random_below(u64 limit) { return random_bits() % limit; }

static void run_from_seed(const test_part *part) {
    random_state = seed;
    part->run();
    printf("%s passed on %s\n", part->name, lane_isa_name(lane_isa_in_use()));
}

static void run_on_each_isa(const test_part *part) {
    for (int isa = 0; isa < LANE_ISA_COUNT; isa++)
        if ((int)lane_isa_restrict(1u << isa) == isa)
            run_from_seed(part);
        else
            printf("%s skipped on %s, which is not available\n", part->name, lane_isa_name((lane_isa)isa));
}

static bool read_options(int argc, char **argv) {
    for (int i = 2; i < argc; i++)
        if (strcmp(argv[i], "--quick") == 0)
            quick = true;
        else if (strcmp(argv[i], "--seed") == 0 && i + 1 < argc)
            seed = strtoull(argv[++i], NULL, 0);
        else
            return false;
    return argc >= 2;
}

int run_test_part(int argc, char **argv, const test_part *parts, size_t count) {
    const bool understood = read_options(argc, argv);
    for (const test_part *part = parts; understood && part < parts + count; part++) {
        if (strcmp(argv[1], part->name) != 0) continue;
        (part->repeat == ON_EACH_ISA ? run_on_each_isa : run_from_seed)(part);
        return EXIT_SUCCESS;
    }
    fprintf(stderr, "usage: %s PART [--quick] [--seed N]\nparts:", argv[0]);
    for (size_t i = 0; i < count; i++) fprintf(stderr, " %s", parts[i].name);
    fputc('\n', stderr);
    return EXIT_USAGE;
}
