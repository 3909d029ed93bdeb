/* Random inputs. */
#ifndef TESTS_ARRAY_VALUES_H
#define TESTS_ARRAY_VALUES_H

#include "trial.h"

typedef enum {
    ORDINARY, /* nothing that faults or is not finite, so that a status or a sum shows every element */
    ANY_SIZE, /* random bits of random length */
    EXTREME,  /* zeros, limits, powers of two and their neighbours, infinities, NaN, subnormals */
    FLAVOUR_COUNT
} flavour;

enum { ENUM_VALUES_TRIED = 7 };

void fill_values(void *values, element_type type, size_t count, flavour kind, u64 *seed);

/* A trial with random inputs and the oracle's answer. */
trial random_trial(const routine *r, size_t n, flavour kind, u64 *seed);

#endif
