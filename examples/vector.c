/* The routines as calls to liblane. */
#include "routines.h"

#include <lane/lane.h>

static uint64_t sum_trailing_zeros(const uint64_t *x, size_t n) { return lane_total_trailing_zeros_u64(x, n); }

static void leading_zeros(uint8_t *dst, const uint8_t *x, size_t n) { lane_leading_zeros_u8(dst, x, n); }

static void divide(int32_t *dst, const int32_t *x, const int32_t *y, size_t n) { lane_divide_i32(dst, x, y, n); }

static void divide_scalar(int32_t *dst, const int32_t *x, int32_t y, size_t n) { lane_divide_scalar_i32(dst, x, y, n); }

static float sum_of_magnitudes(const float *x, size_t n) { return lane_sum_of_magnitudes_f32(x, n); }
