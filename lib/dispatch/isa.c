/* Chooses the instruction set. Threads that race here work out the same values, so nothing needs a lock. */
#include "dispatch/cpu.h"
#include "dispatch/dispatch.h"

#include <stdlib.h>
#include <string.h>

/* A larger cache is shared by so many cores that one cannot count on more. */
#define MOST_CACHE_BYTES ((size_t)32 << 20)

atomic_int lane_chosen_isa = LANE_ISA_COUNT;
atomic_size_t lane_streaming_bytes = MOST_CACHE_BYTES;

static const struct {
    const char *name;
    unsigned with_lesser_sets;
} isas[LANE_ISA_COUNT] = {
    [LANE_ISA_PORTABLE] = {"portable", 1u << LANE_ISA_PORTABLE},
    [LANE_ISA_AVX2] = {"avx2", 1u << LANE_ISA_PORTABLE | 1u << LANE_ISA_AVX2},
    [LANE_ISA_AVX512] = {"avx512", 1u << LANE_ISA_PORTABLE | 1u << LANE_ISA_AVX2 | 1u << LANE_ISA_AVX512},
    [LANE_ISA_NEON] = {"neon", 1u << LANE_ISA_PORTABLE | 1u << LANE_ISA_NEON},
};

static unsigned allowed_by_environment(void) {
    const char *cap = getenv("LANE_ISA");
    for (int isa = 0; cap && isa < LANE_ISA_COUNT; isa++)
        if (strcmp(cap, isas[isa].name) == 0) return isas[isa].with_lesser_sets;
    return ~0u;
}

static lane_isa best_of(unsigned mask) {
    int isa = LANE_ISA_COUNT - 1;
    while (isa > LANE_ISA_PORTABLE && !(mask >> isa & 1)) isa--;
    return (lane_isa)isa;
}

const char *lane_isa_name(lane_isa isa) { return (unsigned)isa < LANE_ISA_COUNT ? isas[isa].name : NULL; }

unsigned lane_isa_available(void) {
    static atomic_uint available;
    if (!available) {
        size_t cache = lane_cpu_cache_bytes();
        if (cache && cache < MOST_CACHE_BYTES) lane_streaming_bytes = cache;
        available = lane_cpu_isas() & allowed_by_environment();
    }
    return available;
}

lane_isa lane_isa_in_use(void) {
    int undecided = LANE_ISA_COUNT;
    /* The exchange loses to a lane_isa_restrict on another thread. */
    if (lane_chosen_isa == undecided)
        atomic_compare_exchange_strong(&lane_chosen_isa, &undecided, best_of(lane_isa_available()));
    return (lane_isa)lane_chosen_isa;
}

lane_isa lane_isa_restrict(unsigned mask) {
    lane_isa isa = best_of(lane_isa_available() & mask);
    lane_chosen_isa = isa;
    return isa;
}
