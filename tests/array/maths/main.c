/* Holds each maths function to its bound on every instruction set that runs here, and prints the worst errors. */
#include "accuracy.h"

#include <getopt.h>
#include <harness/filter.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2, EXIT_SKIPPED = 77 };

#if HAVE_MPFR
#define BY_MPFR(name) by_mpfr_##name
#else
#define BY_MPFR(name) NULL
#endif

static const struct {
    const char *name;
    reference *by_mpfr, *by_long_double;
    double (*by_double)(double x);
} references[] = {
#define ONE(name) {#name, BY_MPFR(name), by_long_double_##name, by_double_##name},
#define TWO(name) {#name, BY_MPFR(name), by_long_double_##name, NULL},
#define MATHS(name, operands, ...) BY_ARITY(operands, ONE, TWO, name)
#include "array/maths/maths.def"
};

typedef struct {
    const char *filter;
    size_t samples;
    u64 seed;
    sweep_plan sweep; /* with a stride of 0 to sample */
    bool by_libm;
} options;

static _Noreturn void exit_with_usage(void) {
    fputs("usage: test_maths [--filter GLOB] [--samples N] [--seed N] [--libm]\n"
          "       test_maths [--filter GLOB] --sweep STRIDE [--shard I/N] [--up-to SIZE]\n",
          stderr);
    exit(EXIT_USAGE);
}

/* I counts from 1. */
static void parse_shard(const char *text, sweep_plan *plan) {
    char *end;
    plan->part = (u32)strtoul(text, &end, 10) - 1;
    plan->parts = *end == '/' ? (u32)strtoul(end + 1, &end, 10) : 0;
    if (*end || plan->part >= plan->parts) exit_with_usage();
}

static options parse_options(int argc, char **argv) {
    static const struct option known[] = {
        {"filter", required_argument, NULL, 'f'}, {"samples", required_argument, NULL, 'n'},
        {"seed", required_argument, NULL, 's'},   {"sweep", required_argument, NULL, 'w'},
        {"libm", no_argument, NULL, 'l'},         {"shard", required_argument, NULL, 'p'},
        {"up-to", required_argument, NULL, 'm'},  {NULL, 0, NULL, 0}};
    options o = {"*", 4000, 1, {0, 0, 1, INFINITY}, false};
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1 || optind < argc;) {
        switch (letter) {
        case 'f': o.filter = optarg; break;
        case 'n': o.samples = strtoull(optarg, NULL, 0); break;
        case 's': o.seed = strtoull(optarg, NULL, 0); break;
        case 'w': o.sweep.stride = (u32)strtoul(optarg, NULL, 0); break;
        case 'l': o.by_libm = true; break;
        case 'm': o.sweep.largest = strtof(optarg, NULL); break;
        case 'p': parse_shard(optarg, &o.sweep); break;
        default: exit_with_usage();
        }
    }
    return o;
}

/* Returns false if these options have no check for the routine. test_array holds sincos to sin and cos. */
static bool measure(subject s, const options *o, worst_case *worst) {
    for (size_t i = 0; i < sizeof references / sizeof *references; i++) {
        if (strcmp(references[i].name, s.row->name) != 0) continue;
        s.truth = o->by_libm ? references[i].by_long_double : references[i].by_mpfr;
        s.quick_truth = references[i].by_double;
    }
    if (o->sweep.stride) {
        if (!s.quick_truth || s.routine->operands[SLOT_x].type.size != sizeof(f32)) return false;
        sweep_floats(&s, o->sweep, worst);
    } else if (s.truth) {
        sample(&s, o->samples, o->seed, worst);
    } else {
        if (strcmp(s.row->name, "softmax") != 0) return false;
        sample_softmax(&s, o->seed, worst);
    }
    return true;
}

static bool report(subject s, const worst_case *worst) {
    bool passed = true;
    printf("%-20s", s.routine->name);
    for (lane_isa isa = 0; isa < LANE_ISA_COUNT; isa++)
        if (use_isa(isa)) printf("  %s %.2f", lane_isa_name(isa), worst[isa].ulps);
    puts("");
    for (lane_isa isa = 0; isa < LANE_ISA_COUNT; isa++) {
        const worst_case *c = &worst[isa];
        if (c->ulps <= s.row->bound) continue;
        printf("FAILED on %s: %s(%a, %a) is %a, not %.17Lg\n", lane_isa_name(isa), s.routine->name, c->x, c->y, c->got,
               c->wanted);
        passed = false;
    }
    fflush(stdout);
    return passed;
}

int main(int argc, char **argv) {
    options o = parse_options(argc, argv);
    if (!HAVE_MPFR && !o.by_libm && !o.sweep.stride) {
        puts("SKIPPED, as this build lacks MPFR 4.2 (Debian: libmpfr-dev). --libm checks against long double.");
        return EXIT_SKIPPED;
    }
    size_t ran = 0, failed = 0;
    for (size_t i = 0; i < routine_count; i++) {
        subject s = {.routine = &routines[i], .row = maths_row_of(&routines[i])};
        worst_case worst[LANE_ISA_COUNT] = {0};
        if (!s.row || !glob_takes(o.filter, s.routine->name) || !measure(s, &o, worst)) continue;
        ran++;
        failed += !report(s, worst);
    }
    printf("%zu of %zu functions are within their bounds\n", ran - failed, ran);
    return ran == 0 ? EXIT_USAGE : failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
