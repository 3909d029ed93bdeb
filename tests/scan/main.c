#include "testing.h"

#include <lane/isa.h>

void *map_memory(size_t size) {
    void *memory = map_guarded(size);
    if (!memory) skip("this process may not map enough memory");
    return memory;
}

void on_each_isa(void (*test)(void)) {
    for (int isa = 0; isa < LANE_ISA_COUNT; isa++)
        if ((int)lane_isa_restrict(1u << isa) == isa) test();
    lane_isa_restrict(~0u);
}

#ifdef _WIN32
void test_past_32_bits(void) { skip("it needs mmap"); }
void test_cgroups(void) { skip("Windows has no cgroups"); }
void test_signals(void) { skip("Windows has no signals"); }
void test_fork(void) { skip("Windows has no fork"); }
#endif

#define PART(name)                                                                                                     \
    { #name, test_##name, ONCE }
static const test_part parts[] = {
    PART(known_answers), PART(every_length), PART(tile_edges),  PART(every_test_and_value),
    PART(float_sums),    PART(past_32_bits), PART(pools_agree), PART(defaults),
    PART(crowded),       PART(stalled),      PART(executors),   PART(concurrent_callers),
    PART(float_modes),   PART(look_back),    PART(pool_sizes),  PART(cgroups),
    PART(idle),          PART(signals),      PART(fork)};

int main(int argc, char **argv) { return run_test_part(argc, argv, parts, COUNT(parts)); }
