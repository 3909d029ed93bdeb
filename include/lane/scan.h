/* Running sums, minima and maxima. Manual: docs/scan.md.
 *
 * dst may be x. Integer sums wrap. Floats give the same bits for any pool, alignment and instruction set; in their
 * minimum and maximum a NaN wins, and -0 is less than +0. */
#ifndef LANE_SCAN_H
#define LANE_SCAN_H

#include <lane/pool.h>

/* dst[i] = x[0] + ... + x[i] */
LANE_API void lane_inclusive_sum_i8(lane_pool *pool, int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_inclusive_sum_i16(lane_pool *pool, int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_inclusive_sum_i32(lane_pool *pool, int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_inclusive_sum_i64(lane_pool *pool, int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_inclusive_sum_u8(lane_pool *pool, uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_inclusive_sum_u16(lane_pool *pool, uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_inclusive_sum_u32(lane_pool *pool, uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_inclusive_sum_u64(lane_pool *pool, uint64_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_inclusive_sum_f32(lane_pool *pool, float *dst, const float *x, size_t n);
LANE_API void lane_inclusive_sum_f64(lane_pool *pool, double *dst, const double *x, size_t n);

/* dst[i] = 0 + x[0] + ... + x[i - 1] */
LANE_API void lane_exclusive_sum_i8(lane_pool *pool, int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_exclusive_sum_i16(lane_pool *pool, int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_exclusive_sum_i32(lane_pool *pool, int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_exclusive_sum_i64(lane_pool *pool, int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_exclusive_sum_u8(lane_pool *pool, uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_exclusive_sum_u16(lane_pool *pool, uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_exclusive_sum_u32(lane_pool *pool, uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_exclusive_sum_u64(lane_pool *pool, uint64_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_exclusive_sum_f32(lane_pool *pool, float *dst, const float *x, size_t n);
LANE_API void lane_exclusive_sum_f64(lane_pool *pool, double *dst, const double *x, size_t n);

/* dst[i] = the least of x[0] ... x[i] */
LANE_API void lane_inclusive_min_i8(lane_pool *pool, int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_inclusive_min_i16(lane_pool *pool, int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_inclusive_min_i32(lane_pool *pool, int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_inclusive_min_i64(lane_pool *pool, int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_inclusive_min_u8(lane_pool *pool, uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_inclusive_min_u16(lane_pool *pool, uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_inclusive_min_u32(lane_pool *pool, uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_inclusive_min_u64(lane_pool *pool, uint64_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_inclusive_min_f32(lane_pool *pool, float *dst, const float *x, size_t n);
LANE_API void lane_inclusive_min_f64(lane_pool *pool, double *dst, const double *x, size_t n);

/* dst[i] = the least of x[0] ... x[i - 1]; dst[0] is the type's maximum, or infinity. */
LANE_API void lane_exclusive_min_i8(lane_pool *pool, int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_exclusive_min_i16(lane_pool *pool, int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_exclusive_min_i32(lane_pool *pool, int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_exclusive_min_i64(lane_pool *pool, int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_exclusive_min_u8(lane_pool *pool, uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_exclusive_min_u16(lane_pool *pool, uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_exclusive_min_u32(lane_pool *pool, uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_exclusive_min_u64(lane_pool *pool, uint64_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_exclusive_min_f32(lane_pool *pool, float *dst, const float *x, size_t n);
LANE_API void lane_exclusive_min_f64(lane_pool *pool, double *dst, const double *x, size_t n);

/* dst[i] = the greatest of x[0] ... x[i] */
LANE_API void lane_inclusive_max_i8(lane_pool *pool, int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_inclusive_max_i16(lane_pool *pool, int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_inclusive_max_i32(lane_pool *pool, int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_inclusive_max_i64(lane_pool *pool, int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_inclusive_max_u8(lane_pool *pool, uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_inclusive_max_u16(lane_pool *pool, uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_inclusive_max_u32(lane_pool *pool, uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_inclusive_max_u64(lane_pool *pool, uint64_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_inclusive_max_f32(lane_pool *pool, float *dst, const float *x, size_t n);
LANE_API void lane_inclusive_max_f64(lane_pool *pool, double *dst, const double *x, size_t n);

/* dst[i] = the greatest of x[0] ... x[i - 1]; dst[0] is the type's minimum, or minus infinity. */
LANE_API void lane_exclusive_max_i8(lane_pool *pool, int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_exclusive_max_i16(lane_pool *pool, int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_exclusive_max_i32(lane_pool *pool, int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_exclusive_max_i64(lane_pool *pool, int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_exclusive_max_u8(lane_pool *pool, uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_exclusive_max_u16(lane_pool *pool, uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_exclusive_max_u32(lane_pool *pool, uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_exclusive_max_u64(lane_pool *pool, uint64_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_exclusive_max_f32(lane_pool *pool, float *dst, const float *x, size_t n);
LANE_API void lane_exclusive_max_f64(lane_pool *pool, double *dst, const double *x, size_t n);

#endif
