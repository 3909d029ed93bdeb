/* Powers of ten to 128 bits, for formatting and parsing alike. */
#ifndef LANE_TEXT_POWERS_H
#define LANE_TEXT_POWERS_H

#include "simd/compiler.h"

#include <stdint.h>

enum { LEAST_POWER = -343, GREATEST_POWER = 343 };

/* The first 128 bits of 10^k, rounded down, with the top bit of `high` set. Exact for k from 0 to 55. */
typedef struct {
    uint64_t high, low;
} power_of_ten;

/* Indexed by k - LEAST_POWER. */
extern HIDDEN const power_of_ten lane_powers_of_ten[GREATEST_POWER - LEAST_POWER + 1];

#endif
