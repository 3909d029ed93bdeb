#include "facts.h"

#include "support.h"

#include <lanelab/bench.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>

enum { FACT_CPU, FACT_ISA, FACT_COMPILER, FACT_FLAGS, FACT_COMMIT, FACT_COUNT };

static harness_fact facts[FACT_COUNT + 1] = {
    {"cpu", NULL}, {"isa", NULL}, {"compiler", NULL}, {"flags", NULL}, {"commit", NULL}};

void lane_bench_describe_build_(const char *compiler, const char *flags, const char *commit) {
    facts[FACT_COMPILER].value = compiler;
    facts[FACT_FLAGS].value = flags;
    facts[FACT_COMMIT].value = commit;
}

/* Arm kernels give no model name, so the architecture stands in. */
static const char *cpu_name(void) {
    char line[256], name[sizeof line] = "";
    FILE *file = fopen("/proc/cpuinfo", "r");
    while (file && !*name && fgets(line, sizeof line, file)) sscanf(line, "model name : %255[^\n]", name);
    if (file) fclose(file);
    struct utsname system;
    return harness_format("%s", *name || uname(&system) != 0 ? name : system.machine);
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

/* The commit checked out where this program lies, unless HEAD has moved since it was linked. */
static const char *commit_of_program(void) {
    struct stat program;
    if (stat("/proc/self/exe", &program) != 0) return NULL;
    FILE *git = popen("exec 2>/dev/null; program=$(readlink /proc/$PPID/exe) && "
                      "git -C \"${program%/*}/\" log -g -1 --date=unix --format='%H %gd'",
                      "r");
    if (!git) return NULL;
    char hash[65], moved[21];
    bool known = fscanf(git, "%64s HEAD@{%20[0-9]", hash, moved) == 2 && strtoll(moved, NULL, 10) <= program.st_mtime;
    pclose(git);
    return known ? harness_format("%s", hash) : NULL;
}

const harness_fact *harness_facts(void) {
    if (!facts[FACT_CPU].value) {
        facts[FACT_CPU].value = cpu_name();
        facts[FACT_ISA].value = widest_instruction_set();
        if (!facts[FACT_COMMIT].value) facts[FACT_COMMIT].value = commit_of_program();
    }
    return facts;
}
