#include "testing.h"

#include <lane/isa.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

enum { EXIT_SKIPPED = 77 };

bool quick;

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, " (on %s)\n", lane_isa_name(lane_isa_in_use()));
    _Exit(EXIT_FAILURE);
}

void skip(const char *reason) {
    printf("skipped: %s\n", reason);
    exit(EXIT_SKIPPED);
}

void sleep_ms(long milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

void *map_memory(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) skip("this process may not map enough memory");
    return memory;
}

void on_each_isa(void (*test)(void)) {
    for (int isa = 0; isa < LANE_ISA_COUNT; isa++)
        if ((int)lane_isa_restrict(1u << isa) == isa) test();
    lane_isa_restrict(~0u);
}

#define PART(name)                                                                                                     \
    { #name, test_##name }
static const struct {
    const char *name;
    void (*run)(void);
} parts[] = {PART(known_answers), PART(every_length), PART(tile_edges),  PART(every_test_and_value),
             PART(float_sums),    PART(past_32_bits), PART(pools_agree), PART(defaults),
             PART(crowded),       PART(stalled),      PART(executors),   PART(concurrent_callers),
             PART(float_modes),   PART(look_back),    PART(pool_sizes),  PART(cgroups),
             PART(idle),          PART(signals),      PART(fork)};

int main(int argc, char **argv) {
    quick = argc == 3 && strcmp(argv[2], "--quick") == 0;
    for (size_t i = 0; argc == 2 + quick && i < COUNT(parts); i++) {
        if (strcmp(argv[1], parts[i].name) != 0) continue;
        parts[i].run();
        return EXIT_SUCCESS;
    }
    fputs("usage: test_scan PART [--quick], where PART is one of\n", stderr);
    for (size_t i = 0; i < COUNT(parts); i++) fprintf(stderr, "  %s\n", parts[i].name);
    return 2;
}
