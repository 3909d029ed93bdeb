/* The full product of two 64-bit numbers. */
#ifndef LANE_TEXT_WIDE_H
#define LANE_TEXT_WIDE_H

#include <stdint.h>

typedef struct {
    uint64_t high, low;
} wide;

static inline wide multiply_wide(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    unsigned __int128 product = (unsigned __int128)a * b;
    return (wide){(uint64_t)(product >> 64), (uint64_t)product};
#else
    uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
    uint64_t inner = a_high * b_low + (a_low * b_low >> 32), outer = a_low * b_high + (uint32_t)inner;
    return (wide){a_high * b_high + (inner >> 32) + (outer >> 32), a * b};
#endif
}

#endif
