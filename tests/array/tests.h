/* The tests that main.c runs on each instruction set. */
#ifndef TESTS_ARRAY_TESTS_H
#define TESTS_ARRAY_TESTS_H

#include "values.h"

typedef struct {
    u64 seed;
    enum { QUICK, NORMAL, EXHAUSTIVE } depth;
} effort;

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* every_routine.c */
void test_short_arrays(const routine *r, effort *e);
void test_long_arrays(const routine *r, effort *e);
void test_streaming(const routine *r, effort *e);
void test_needles(const routine *r, effort *e);
void test_largest_values(const routine *r, effort *e);
void test_options(const routine *r, effort *e);
void test_rounding_modes(const routine *r, effort *e);
void test_float_traps(const routine *r, effort *e);

/* division.c */
void test_narrow_division(effort *e);
void test_division_near_multiples(effort *e);
void test_division_faults(effort *e);

/* known_answers.c */
void test_known_answers(effort *e);

/* hard_cases.c */
void test_hard_cases(effort *e);
void test_every_half(effort *e);
void test_sum_accuracy(effort *e);

#endif
