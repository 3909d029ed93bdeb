/* Arrays reduced to one number. Integers are widened to 64 bits first, and the result wraps only there. Floats are
 * added or multiplied in one fixed order: the same bits at any alignment and on every instruction set, and for sums an
 * error that grows as log n. */
#ifndef LANE_REDUCE_H
#define LANE_REDUCE_H

#include <lane/base.h>

/* The sum of x[i]. */
LANE_API int64_t lane_sum_i8(const int8_t *x, size_t n);
LANE_API int64_t lane_sum_i16(const int16_t *x, size_t n);
LANE_API int64_t lane_sum_i32(const int32_t *x, size_t n);
LANE_API int64_t lane_sum_i64(const int64_t *x, size_t n);
LANE_API uint64_t lane_sum_u8(const uint8_t *x, size_t n);
LANE_API uint64_t lane_sum_u16(const uint16_t *x, size_t n);
LANE_API uint64_t lane_sum_u32(const uint32_t *x, size_t n);
LANE_API uint64_t lane_sum_u64(const uint64_t *x, size_t n);
LANE_API float lane_sum_f32(const float *x, size_t n);
LANE_API double lane_sum_f64(const double *x, size_t n);

/* The sum of |x[i]|. The signed minimum counts as its true magnitude. */
LANE_API uint64_t lane_sum_of_magnitudes_i8(const int8_t *x, size_t n);
LANE_API uint64_t lane_sum_of_magnitudes_i16(const int16_t *x, size_t n);
LANE_API uint64_t lane_sum_of_magnitudes_i32(const int32_t *x, size_t n);
LANE_API uint64_t lane_sum_of_magnitudes_i64(const int64_t *x, size_t n);
LANE_API uint64_t lane_sum_of_magnitudes_u8(const uint8_t *x, size_t n);
LANE_API uint64_t lane_sum_of_magnitudes_u16(const uint16_t *x, size_t n);
LANE_API uint64_t lane_sum_of_magnitudes_u32(const uint32_t *x, size_t n);
LANE_API uint64_t lane_sum_of_magnitudes_u64(const uint64_t *x, size_t n);
LANE_API float lane_sum_of_magnitudes_f32(const float *x, size_t n);
LANE_API double lane_sum_of_magnitudes_f64(const double *x, size_t n);

/* The sum of x[i] * x[i]. */
LANE_API int64_t lane_sum_of_squares_i8(const int8_t *x, size_t n);
LANE_API int64_t lane_sum_of_squares_i16(const int16_t *x, size_t n);
LANE_API int64_t lane_sum_of_squares_i32(const int32_t *x, size_t n);
LANE_API int64_t lane_sum_of_squares_i64(const int64_t *x, size_t n);
LANE_API uint64_t lane_sum_of_squares_u8(const uint8_t *x, size_t n);
LANE_API uint64_t lane_sum_of_squares_u16(const uint16_t *x, size_t n);
LANE_API uint64_t lane_sum_of_squares_u32(const uint32_t *x, size_t n);
LANE_API uint64_t lane_sum_of_squares_u64(const uint64_t *x, size_t n);
LANE_API float lane_sum_of_squares_f32(const float *x, size_t n);
LANE_API double lane_sum_of_squares_f64(const double *x, size_t n);

/* The sum of x[i] * y[i]. */
LANE_API int64_t lane_dot_i8(const int8_t *x, const int8_t *y, size_t n);
LANE_API int64_t lane_dot_i16(const int16_t *x, const int16_t *y, size_t n);
LANE_API int64_t lane_dot_i32(const int32_t *x, const int32_t *y, size_t n);
LANE_API int64_t lane_dot_i64(const int64_t *x, const int64_t *y, size_t n);
LANE_API uint64_t lane_dot_u8(const uint8_t *x, const uint8_t *y, size_t n);
LANE_API uint64_t lane_dot_u16(const uint16_t *x, const uint16_t *y, size_t n);
LANE_API uint64_t lane_dot_u32(const uint32_t *x, const uint32_t *y, size_t n);
LANE_API uint64_t lane_dot_u64(const uint64_t *x, const uint64_t *y, size_t n);
LANE_API float lane_dot_f32(const float *x, const float *y, size_t n);
LANE_API double lane_dot_f64(const double *x, const double *y, size_t n);

/* The sum of (x[i] - y[i])^2. */
LANE_API float lane_squared_distance_f32(const float *x, const float *y, size_t n);
LANE_API double lane_squared_distance_f64(const double *x, const double *y, size_t n);

/* The product of x[i], of x[i] + y[i] and of x[i] - y[i]; 1 when n is 0. A float product overflows or underflows
 * only if the true one does. */
LANE_API int64_t lane_product_i8(const int8_t *x, size_t n);
LANE_API int64_t lane_product_i16(const int16_t *x, size_t n);
LANE_API int64_t lane_product_i32(const int32_t *x, size_t n);
LANE_API int64_t lane_product_i64(const int64_t *x, size_t n);
LANE_API uint64_t lane_product_u8(const uint8_t *x, size_t n);
LANE_API uint64_t lane_product_u16(const uint16_t *x, size_t n);
LANE_API uint64_t lane_product_u32(const uint32_t *x, size_t n);
LANE_API uint64_t lane_product_u64(const uint64_t *x, size_t n);
LANE_API float lane_product_f32(const float *x, size_t n);
LANE_API double lane_product_f64(const double *x, size_t n);

LANE_API int64_t lane_product_of_sums_i8(const int8_t *x, const int8_t *y, size_t n);
LANE_API int64_t lane_product_of_sums_i16(const int16_t *x, const int16_t *y, size_t n);
LANE_API int64_t lane_product_of_sums_i32(const int32_t *x, const int32_t *y, size_t n);
LANE_API int64_t lane_product_of_sums_i64(const int64_t *x, const int64_t *y, size_t n);
LANE_API uint64_t lane_product_of_sums_u8(const uint8_t *x, const uint8_t *y, size_t n);
LANE_API uint64_t lane_product_of_sums_u16(const uint16_t *x, const uint16_t *y, size_t n);
LANE_API uint64_t lane_product_of_sums_u32(const uint32_t *x, const uint32_t *y, size_t n);
LANE_API uint64_t lane_product_of_sums_u64(const uint64_t *x, const uint64_t *y, size_t n);
LANE_API float lane_product_of_sums_f32(const float *x, const float *y, size_t n);
LANE_API double lane_product_of_sums_f64(const double *x, const double *y, size_t n);

LANE_API int64_t lane_product_of_differences_i8(const int8_t *x, const int8_t *y, size_t n);
LANE_API int64_t lane_product_of_differences_i16(const int16_t *x, const int16_t *y, size_t n);
LANE_API int64_t lane_product_of_differences_i32(const int32_t *x, const int32_t *y, size_t n);
LANE_API int64_t lane_product_of_differences_i64(const int64_t *x, const int64_t *y, size_t n);
LANE_API uint64_t lane_product_of_differences_u8(const uint8_t *x, const uint8_t *y, size_t n);
LANE_API uint64_t lane_product_of_differences_u16(const uint16_t *x, const uint16_t *y, size_t n);
LANE_API uint64_t lane_product_of_differences_u32(const uint32_t *x, const uint32_t *y, size_t n);
LANE_API uint64_t lane_product_of_differences_u64(const uint64_t *x, const uint64_t *y, size_t n);
LANE_API float lane_product_of_differences_f32(const float *x, const float *y, size_t n);
LANE_API double lane_product_of_differences_f64(const double *x, const double *y, size_t n);

/* How often x[i] != y[i]. */
LANE_API uint64_t lane_hamming_distance_i8(const int8_t *x, const int8_t *y, size_t n);
LANE_API uint64_t lane_hamming_distance_i16(const int16_t *x, const int16_t *y, size_t n);
LANE_API uint64_t lane_hamming_distance_i32(const int32_t *x, const int32_t *y, size_t n);
LANE_API uint64_t lane_hamming_distance_i64(const int64_t *x, const int64_t *y, size_t n);
LANE_API uint64_t lane_hamming_distance_u8(const uint8_t *x, const uint8_t *y, size_t n);
LANE_API uint64_t lane_hamming_distance_u16(const uint16_t *x, const uint16_t *y, size_t n);
LANE_API uint64_t lane_hamming_distance_u32(const uint32_t *x, const uint32_t *y, size_t n);
LANE_API uint64_t lane_hamming_distance_u64(const uint64_t *x, const uint64_t *y, size_t n);
LANE_API uint64_t lane_hamming_distance_f32(const float *x, const float *y, size_t n);
LANE_API uint64_t lane_hamming_distance_f64(const double *x, const double *y, size_t n);

/* The mean, even where the sum would overflow; NaN when n is 0. */
LANE_API double lane_average_i8(const int8_t *x, size_t n);
LANE_API double lane_average_i16(const int16_t *x, size_t n);
LANE_API double lane_average_i32(const int32_t *x, size_t n);
LANE_API double lane_average_i64(const int64_t *x, size_t n);
LANE_API double lane_average_u8(const uint8_t *x, size_t n);
LANE_API double lane_average_u16(const uint16_t *x, size_t n);
LANE_API double lane_average_u32(const uint32_t *x, size_t n);
LANE_API double lane_average_u64(const uint64_t *x, size_t n);
LANE_API float lane_average_f32(const float *x, size_t n);
LANE_API double lane_average_f64(const double *x, size_t n);

/* The root of the mean squared deviation; NaN when n is 0. This and the next three do not overflow, underflow or cancel
 * when the true result is representable, and rounding is to nearest. */
LANE_API float lane_standard_deviation_f32(const float *x, size_t n);
LANE_API double lane_standard_deviation_f64(const double *x, size_t n);

/* The Euclidean length of x, and of x - y. */
LANE_API float lane_norm_f32(const float *x, size_t n);
LANE_API double lane_norm_f64(const double *x, size_t n);
LANE_API float lane_distance_f32(const float *x, const float *y, size_t n);
LANE_API double lane_distance_f64(const double *x, const double *y, size_t n);

/* dot(x, y) / (norm(x) * norm(y)), from -1 to 1; NaN if either is all zeros. */
LANE_API float lane_cosine_similarity_f32(const float *x, const float *y, size_t n);
LANE_API double lane_cosine_similarity_f64(const double *x, const double *y, size_t n);

#endif
