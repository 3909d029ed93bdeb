/* The routines as plain loops. lanelab compiles them with -O3 -march=native. */
#include "routines.h"

#include <math.h>

static uint64_t sum_trailing_zeros(const uint64_t *x, size_t n) {
    uint64_t sum = 0;
    for (size_t i = 0; i < n; i++) sum += x[i] ? __builtin_ctzll(x[i]) : 64;
    return sum;
}

static void leading_zeros(uint8_t *dst, const uint8_t *x, size_t n) {
    for (size_t i = 0; i < n; i++) dst[i] = (uint8_t)__builtin_clz((unsigned)x[i] << 24 | 1u << 23);
}

static void divide(int32_t *dst, const int32_t *x, const int32_t *y, size_t n) {
    for (size_t i = 0; i < n; i++) dst[i] = x[i] / y[i];
}

static void divide_scalar(int32_t *dst, const int32_t *x, int32_t y, size_t n) {
    for (size_t i = 0; i < n; i++) dst[i] = x[i] / y;
}

static float sum_of_magnitudes(const float *x, size_t n) {
    float sum = 0;
    for (size_t i = 0; i < n; i++) sum += fabsf(x[i]);
    return sum;
}
