/* Arrays reduced to one number. */
#ifndef LANE_REDUCE_H
#define LANE_REDUCE_H

#include <lane/base.h>

/* The sum of |x[i]|, modulo 2^64. The signed minimum counts as its true magnitude. */
LANE_API uint64_t lane_sum_of_magnitudes_i8(const int8_t *x, size_t n);
LANE_API uint64_t lane_sum_of_magnitudes_i16(const int16_t *x, size_t n);
LANE_API uint64_t lane_sum_of_magnitudes_i32(const int32_t *x, size_t n);
LANE_API uint64_t lane_sum_of_magnitudes_i64(const int64_t *x, size_t n);
LANE_API uint64_t lane_sum_of_magnitudes_u8(const uint8_t *x, size_t n);
LANE_API uint64_t lane_sum_of_magnitudes_u16(const uint16_t *x, size_t n);
LANE_API uint64_t lane_sum_of_magnitudes_u32(const uint32_t *x, size_t n);
LANE_API uint64_t lane_sum_of_magnitudes_u64(const uint64_t *x, size_t n);

/* The sum of |x[i]|, added in one fixed order: the same bits at any alignment and on every instruction set, with an
 * error that grows as log n. */
LANE_API float lane_sum_of_magnitudes_f32(const float *x, size_t n);
LANE_API double lane_sum_of_magnitudes_f64(const double *x, size_t n);

#endif
