/* The checks that main.c runs on each maths function. */
#ifndef TESTS_ARRAY_MATHS_ACCURACY_H
#define TESTS_ARRAY_MATHS_ACCURACY_H

#include "reference.h"
#include "rows.h"

#include <lane/isa.h>

typedef struct {
    const routine *routine;
    const maths_row *row;
    reference *truth;
    double (*quick_truth)(double x); /* or NULL */
} subject;

/* The worst case so far, on one instruction set. A wrong special value is an infinite error. */
typedef struct {
    double ulps, x, y, got;
    long double wanted;
} worst_case;

/* Floats `stride` apart, in batches, of which this run takes one in every `parts`. Batches with none up to
 * `largest` in size are left out. */
typedef struct {
    u32 stride, part, parts;
    float largest;
} sweep_plan;

static inline bool use_isa(lane_isa isa) { return lane_isa_restrict(1u << isa) == isa; }

double error_in_ulps(double got, long double wanted, bool single);

/* Each updates worst[isa] for every instruction set that runs here. */
void sample(const subject *s, size_t count, u64 seed, worst_case *worst);
void sweep_floats(const subject *s, sweep_plan plan, worst_case *worst);
void sample_softmax(const subject *s, u64 seed, worst_case *worst);

#endif
