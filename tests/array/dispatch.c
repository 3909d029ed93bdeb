/* Checks the choice of instruction set in a fresh process. Its arguments are the sets that LANE_ISA should allow. */
#include <lane/lane.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* By the compiler's reading of the processor, not the library's. */
static bool runs_here(lane_isa isa) {
#if defined(__x86_64__) || defined(__i386__)
    if (isa == LANE_ISA_AVX2) return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (isa == LANE_ISA_AVX512) return __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("gfni");
#elif defined(__aarch64__)
    if (isa == LANE_ISA_NEON) return true;
#endif
    return isa == LANE_ISA_PORTABLE;
}

static void *count_bits(void *total) {
    *(uint64_t *)total = lane_total_popcount_u16((uint16_t[]){1, 3, 0xFFFF}, 3);
    return NULL;
}

static bool racing_first_calls_agree(void) {
    enum { THREADS = 4 };
    pthread_t threads[THREADS];
    uint64_t totals[THREADS] = {0};
    int started = 0, right = 0;
    while (started < THREADS && pthread_create(&threads[started], NULL, count_bits, &totals[started]) == 0) started++;
    for (int i = 0; i < started; i++) right += pthread_join(threads[i], NULL) == 0 && totals[i] == 19;
    return right == THREADS;
}

int main(int argc, char **argv) {
    unsigned expected = 0;
    lane_isa best = LANE_ISA_PORTABLE;
    for (lane_isa isa = 0; isa < LANE_ISA_COUNT; isa++) {
        for (int i = 1; i < argc; i++) {
            if (strcmp(argv[i], lane_isa_name(isa)) != 0 || !runs_here(isa)) continue;
            expected |= 1u << isa;
            best = isa;
        }
    }
    bool right = racing_first_calls_agree() && lane_isa_in_use() == best && lane_isa_available() == expected;
    printf("using %s of mask %#x; expected %s of %#x\n", lane_isa_name(lane_isa_in_use()), lane_isa_available(),
           lane_isa_name(best), expected);
    return !(right && lane_isa_restrict(0) == LANE_ISA_PORTABLE && lane_isa_restrict(~0u) == best &&
             !lane_isa_name(LANE_ISA_COUNT));
}
