/* Minimum and maximum, as IEEE 754-2019 has them: NaN wins, and -0 is less than +0. The `number` forms let NaN lose.
 * The `magnitude` forms compare |x|, and then x itself; the signed minimum has the largest magnitude. */
#ifndef LANE_ORDER_H
#define LANE_ORDER_H

#include <lane/base.h>

/* dst[i] = the winner of x[i] and y[i], or of x[i] and y. */
LANE_API void lane_min_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_min_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_min_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_min_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_min_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_min_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_min_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_min_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);
LANE_API void lane_min_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_min_f64(double *dst, const double *x, const double *y, size_t n);

LANE_API void lane_min_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API void lane_min_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API void lane_min_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API void lane_min_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API void lane_min_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t y, size_t n);
LANE_API void lane_min_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t y, size_t n);
LANE_API void lane_min_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t y, size_t n);
LANE_API void lane_min_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t y, size_t n);
LANE_API void lane_min_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_min_scalar_f64(double *dst, const double *x, double y, size_t n);

LANE_API void lane_max_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_max_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_max_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_max_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_max_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_max_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_max_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_max_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);
LANE_API void lane_max_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_max_f64(double *dst, const double *x, const double *y, size_t n);

LANE_API void lane_max_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API void lane_max_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API void lane_max_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API void lane_max_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API void lane_max_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t y, size_t n);
LANE_API void lane_max_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t y, size_t n);
LANE_API void lane_max_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t y, size_t n);
LANE_API void lane_max_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t y, size_t n);
LANE_API void lane_max_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_max_scalar_f64(double *dst, const double *x, double y, size_t n);

LANE_API void lane_min_magnitude_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_min_magnitude_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_min_magnitude_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_min_magnitude_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_min_magnitude_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_min_magnitude_f64(double *dst, const double *x, const double *y, size_t n);

LANE_API void lane_min_magnitude_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API void lane_min_magnitude_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API void lane_min_magnitude_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API void lane_min_magnitude_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API void lane_min_magnitude_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_min_magnitude_scalar_f64(double *dst, const double *x, double y, size_t n);

LANE_API void lane_max_magnitude_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_max_magnitude_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_max_magnitude_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_max_magnitude_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_max_magnitude_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_max_magnitude_f64(double *dst, const double *x, const double *y, size_t n);

LANE_API void lane_max_magnitude_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API void lane_max_magnitude_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API void lane_max_magnitude_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API void lane_max_magnitude_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API void lane_max_magnitude_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_max_magnitude_scalar_f64(double *dst, const double *x, double y, size_t n);
LANE_API void lane_min_number_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_min_number_f64(double *dst, const double *x, const double *y, size_t n);
LANE_API void lane_min_number_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_min_number_scalar_f64(double *dst, const double *x, double y, size_t n);
LANE_API void lane_max_number_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_max_number_f64(double *dst, const double *x, const double *y, size_t n);
LANE_API void lane_max_number_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_max_number_scalar_f64(double *dst, const double *x, double y, size_t n);
LANE_API void lane_min_magnitude_number_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_min_magnitude_number_f64(double *dst, const double *x, const double *y, size_t n);
LANE_API void lane_min_magnitude_number_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_min_magnitude_number_scalar_f64(double *dst, const double *x, double y, size_t n);
LANE_API void lane_max_magnitude_number_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_max_magnitude_number_f64(double *dst, const double *x, const double *y, size_t n);
LANE_API void lane_max_magnitude_number_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_max_magnitude_number_scalar_f64(double *dst, const double *x, double y, size_t n);

/* dst[i] = min(max(x[i], low[i]), high[i]) */
LANE_API void lane_clamp_i8(int8_t *dst, const int8_t *x, const int8_t *low, const int8_t *high, size_t n);
LANE_API void lane_clamp_i16(int16_t *dst, const int16_t *x, const int16_t *low, const int16_t *high, size_t n);
LANE_API void lane_clamp_i32(int32_t *dst, const int32_t *x, const int32_t *low, const int32_t *high, size_t n);
LANE_API void lane_clamp_i64(int64_t *dst, const int64_t *x, const int64_t *low, const int64_t *high, size_t n);
LANE_API void lane_clamp_u8(uint8_t *dst, const uint8_t *x, const uint8_t *low, const uint8_t *high, size_t n);
LANE_API void lane_clamp_u16(uint16_t *dst, const uint16_t *x, const uint16_t *low, const uint16_t *high, size_t n);
LANE_API void lane_clamp_u32(uint32_t *dst, const uint32_t *x, const uint32_t *low, const uint32_t *high, size_t n);
LANE_API void lane_clamp_u64(uint64_t *dst, const uint64_t *x, const uint64_t *low, const uint64_t *high, size_t n);
LANE_API void lane_clamp_f32(float *dst, const float *x, const float *low, const float *high, size_t n);
LANE_API void lane_clamp_f64(double *dst, const double *x, const double *low, const double *high, size_t n);

LANE_API void lane_clamp_scalar_i8(int8_t *dst, const int8_t *x, int8_t low, int8_t high, size_t n);
LANE_API void lane_clamp_scalar_i16(int16_t *dst, const int16_t *x, int16_t low, int16_t high, size_t n);
LANE_API void lane_clamp_scalar_i32(int32_t *dst, const int32_t *x, int32_t low, int32_t high, size_t n);
LANE_API void lane_clamp_scalar_i64(int64_t *dst, const int64_t *x, int64_t low, int64_t high, size_t n);
LANE_API void lane_clamp_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t low, uint8_t high, size_t n);
LANE_API void lane_clamp_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t low, uint16_t high, size_t n);
LANE_API void lane_clamp_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t low, uint32_t high, size_t n);
LANE_API void lane_clamp_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t low, uint64_t high, size_t n);
LANE_API void lane_clamp_scalar_f32(float *dst, const float *x, float low, float high, size_t n);
LANE_API void lane_clamp_scalar_f64(double *dst, const double *x, double low, double high, size_t n);

/* The winner of the whole array. An empty one gives the value that beats nothing, so results of pieces combine. */
LANE_API int8_t lane_reduce_min_i8(const int8_t *x, size_t n);
LANE_API int16_t lane_reduce_min_i16(const int16_t *x, size_t n);
LANE_API int32_t lane_reduce_min_i32(const int32_t *x, size_t n);
LANE_API int64_t lane_reduce_min_i64(const int64_t *x, size_t n);
LANE_API uint8_t lane_reduce_min_u8(const uint8_t *x, size_t n);
LANE_API uint16_t lane_reduce_min_u16(const uint16_t *x, size_t n);
LANE_API uint32_t lane_reduce_min_u32(const uint32_t *x, size_t n);
LANE_API uint64_t lane_reduce_min_u64(const uint64_t *x, size_t n);
LANE_API float lane_reduce_min_f32(const float *x, size_t n);
LANE_API double lane_reduce_min_f64(const double *x, size_t n);

LANE_API int8_t lane_reduce_max_i8(const int8_t *x, size_t n);
LANE_API int16_t lane_reduce_max_i16(const int16_t *x, size_t n);
LANE_API int32_t lane_reduce_max_i32(const int32_t *x, size_t n);
LANE_API int64_t lane_reduce_max_i64(const int64_t *x, size_t n);
LANE_API uint8_t lane_reduce_max_u8(const uint8_t *x, size_t n);
LANE_API uint16_t lane_reduce_max_u16(const uint16_t *x, size_t n);
LANE_API uint32_t lane_reduce_max_u32(const uint32_t *x, size_t n);
LANE_API uint64_t lane_reduce_max_u64(const uint64_t *x, size_t n);
LANE_API float lane_reduce_max_f32(const float *x, size_t n);
LANE_API double lane_reduce_max_f64(const double *x, size_t n);

LANE_API int8_t lane_reduce_min_magnitude_i8(const int8_t *x, size_t n);
LANE_API int16_t lane_reduce_min_magnitude_i16(const int16_t *x, size_t n);
LANE_API int32_t lane_reduce_min_magnitude_i32(const int32_t *x, size_t n);
LANE_API int64_t lane_reduce_min_magnitude_i64(const int64_t *x, size_t n);
LANE_API float lane_reduce_min_magnitude_f32(const float *x, size_t n);
LANE_API double lane_reduce_min_magnitude_f64(const double *x, size_t n);

LANE_API int8_t lane_reduce_max_magnitude_i8(const int8_t *x, size_t n);
LANE_API int16_t lane_reduce_max_magnitude_i16(const int16_t *x, size_t n);
LANE_API int32_t lane_reduce_max_magnitude_i32(const int32_t *x, size_t n);
LANE_API int64_t lane_reduce_max_magnitude_i64(const int64_t *x, size_t n);
LANE_API float lane_reduce_max_magnitude_f32(const float *x, size_t n);
LANE_API double lane_reduce_max_magnitude_f64(const double *x, size_t n);
LANE_API float lane_reduce_min_number_f32(const float *x, size_t n);
LANE_API double lane_reduce_min_number_f64(const double *x, size_t n);
LANE_API float lane_reduce_max_number_f32(const float *x, size_t n);
LANE_API double lane_reduce_max_number_f64(const double *x, size_t n);
LANE_API float lane_reduce_min_magnitude_number_f32(const float *x, size_t n);
LANE_API double lane_reduce_min_magnitude_number_f64(const double *x, size_t n);
LANE_API float lane_reduce_max_magnitude_number_f32(const float *x, size_t n);
LANE_API double lane_reduce_max_magnitude_number_f64(const double *x, size_t n);

/* The index of the first such winner, or -1 when n is 0. */
LANE_API ptrdiff_t lane_index_of_min_i8(const int8_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_i16(const int16_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_i32(const int32_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_i64(const int64_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_u8(const uint8_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_u16(const uint16_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_u32(const uint32_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_u64(const uint64_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_f32(const float *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_f64(const double *x, size_t n);

LANE_API ptrdiff_t lane_index_of_max_i8(const int8_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_i16(const int16_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_i32(const int32_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_i64(const int64_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_u8(const uint8_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_u16(const uint16_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_u32(const uint32_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_u64(const uint64_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_f32(const float *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_f64(const double *x, size_t n);

LANE_API ptrdiff_t lane_index_of_min_magnitude_i8(const int8_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_magnitude_i16(const int16_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_magnitude_i32(const int32_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_magnitude_i64(const int64_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_magnitude_f32(const float *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_magnitude_f64(const double *x, size_t n);

LANE_API ptrdiff_t lane_index_of_max_magnitude_i8(const int8_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_magnitude_i16(const int16_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_magnitude_i32(const int32_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_magnitude_i64(const int64_t *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_magnitude_f32(const float *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_magnitude_f64(const double *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_number_f32(const float *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_number_f64(const double *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_number_f32(const float *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_number_f64(const double *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_magnitude_number_f32(const float *x, size_t n);
LANE_API ptrdiff_t lane_index_of_min_magnitude_number_f64(const double *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_magnitude_number_f32(const float *x, size_t n);
LANE_API ptrdiff_t lane_index_of_max_magnitude_number_f64(const double *x, size_t n);

#endif
