#include "facts.h"

#include "system.h"

#include <lanelab/bench.h>

enum { FACT_CPU, FACT_ISA, FACT_COMPILER, FACT_FLAGS, FACT_COMMIT, FACT_COUNT };

static harness_fact facts[FACT_COUNT + 1] = {
    {"cpu", NULL}, {"isa", NULL}, {"compiler", NULL}, {"flags", NULL}, {"commit", NULL}};

void lane_bench_describe_build_(const char *compiler, const char *flags, const char *commit) {
    facts[FACT_COMPILER].value = compiler;
    facts[FACT_FLAGS].value = flags;
    facts[FACT_COMMIT].value = commit;
}

static const char *widest_instruction_set(void) {
#if defined(__x86_64__) || defined(__i386__)
    return __builtin_cpu_supports("avx512bw") ? "avx512" : __builtin_cpu_supports("avx2") ? "avx2" : "sse";
#elif defined(__aarch64__)
    return "neon";
#else
    return NULL;
#endif
}

const harness_fact *harness_facts(void) {
    static bool gathered;
    if (!gathered) {
        gathered = true;
        facts[FACT_CPU].value = harness_cpu_name();
        facts[FACT_ISA].value = widest_instruction_set();
        if (!facts[FACT_COMMIT].value) facts[FACT_COMMIT].value = harness_commit_of_program();
    }
    return facts;
}
