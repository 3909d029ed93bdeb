/* Tests and comparisons. The plain forms write a byte of 1 or 0 for each element, as lane_select_flagged takes. The
 * `any` and `all` forms stop at the answer; for an empty array they are false and true. */
#ifndef LANE_FLAGS_H
#define LANE_FLAGS_H

#include <lane/base.h>
#include <stdbool.h>

/* Whether `x[i] test y[i]` or `x[i] test y` holds. Nothing passes a test that is not a lane_test. */
LANE_API void lane_compare_i8(uint8_t *dst, const int8_t *x, lane_test test, const int8_t *y, size_t n);
LANE_API void lane_compare_i16(uint8_t *dst, const int16_t *x, lane_test test, const int16_t *y, size_t n);
LANE_API void lane_compare_i32(uint8_t *dst, const int32_t *x, lane_test test, const int32_t *y, size_t n);
LANE_API void lane_compare_i64(uint8_t *dst, const int64_t *x, lane_test test, const int64_t *y, size_t n);
LANE_API void lane_compare_u8(uint8_t *dst, const uint8_t *x, lane_test test, const uint8_t *y, size_t n);
LANE_API void lane_compare_u16(uint8_t *dst, const uint16_t *x, lane_test test, const uint16_t *y, size_t n);
LANE_API void lane_compare_u32(uint8_t *dst, const uint32_t *x, lane_test test, const uint32_t *y, size_t n);
LANE_API void lane_compare_u64(uint8_t *dst, const uint64_t *x, lane_test test, const uint64_t *y, size_t n);
LANE_API void lane_compare_f32(uint8_t *dst, const float *x, lane_test test, const float *y, size_t n);
LANE_API void lane_compare_f64(uint8_t *dst, const double *x, lane_test test, const double *y, size_t n);

LANE_API bool lane_compare_any_i8(const int8_t *x, lane_test test, const int8_t *y, size_t n);
LANE_API bool lane_compare_any_i16(const int16_t *x, lane_test test, const int16_t *y, size_t n);
LANE_API bool lane_compare_any_i32(const int32_t *x, lane_test test, const int32_t *y, size_t n);
LANE_API bool lane_compare_any_i64(const int64_t *x, lane_test test, const int64_t *y, size_t n);
LANE_API bool lane_compare_any_u8(const uint8_t *x, lane_test test, const uint8_t *y, size_t n);
LANE_API bool lane_compare_any_u16(const uint16_t *x, lane_test test, const uint16_t *y, size_t n);
LANE_API bool lane_compare_any_u32(const uint32_t *x, lane_test test, const uint32_t *y, size_t n);
LANE_API bool lane_compare_any_u64(const uint64_t *x, lane_test test, const uint64_t *y, size_t n);
LANE_API bool lane_compare_any_f32(const float *x, lane_test test, const float *y, size_t n);
LANE_API bool lane_compare_any_f64(const double *x, lane_test test, const double *y, size_t n);

LANE_API bool lane_compare_all_i8(const int8_t *x, lane_test test, const int8_t *y, size_t n);
LANE_API bool lane_compare_all_i16(const int16_t *x, lane_test test, const int16_t *y, size_t n);
LANE_API bool lane_compare_all_i32(const int32_t *x, lane_test test, const int32_t *y, size_t n);
LANE_API bool lane_compare_all_i64(const int64_t *x, lane_test test, const int64_t *y, size_t n);
LANE_API bool lane_compare_all_u8(const uint8_t *x, lane_test test, const uint8_t *y, size_t n);
LANE_API bool lane_compare_all_u16(const uint16_t *x, lane_test test, const uint16_t *y, size_t n);
LANE_API bool lane_compare_all_u32(const uint32_t *x, lane_test test, const uint32_t *y, size_t n);
LANE_API bool lane_compare_all_u64(const uint64_t *x, lane_test test, const uint64_t *y, size_t n);
LANE_API bool lane_compare_all_f32(const float *x, lane_test test, const float *y, size_t n);
LANE_API bool lane_compare_all_f64(const double *x, lane_test test, const double *y, size_t n);

LANE_API void lane_compare_scalar_i8(uint8_t *dst, const int8_t *x, lane_test test, int8_t y, size_t n);
LANE_API void lane_compare_scalar_i16(uint8_t *dst, const int16_t *x, lane_test test, int16_t y, size_t n);
LANE_API void lane_compare_scalar_i32(uint8_t *dst, const int32_t *x, lane_test test, int32_t y, size_t n);
LANE_API void lane_compare_scalar_i64(uint8_t *dst, const int64_t *x, lane_test test, int64_t y, size_t n);
LANE_API void lane_compare_scalar_u8(uint8_t *dst, const uint8_t *x, lane_test test, uint8_t y, size_t n);
LANE_API void lane_compare_scalar_u16(uint8_t *dst, const uint16_t *x, lane_test test, uint16_t y, size_t n);
LANE_API void lane_compare_scalar_u32(uint8_t *dst, const uint32_t *x, lane_test test, uint32_t y, size_t n);
LANE_API void lane_compare_scalar_u64(uint8_t *dst, const uint64_t *x, lane_test test, uint64_t y, size_t n);
LANE_API void lane_compare_scalar_f32(uint8_t *dst, const float *x, lane_test test, float y, size_t n);
LANE_API void lane_compare_scalar_f64(uint8_t *dst, const double *x, lane_test test, double y, size_t n);

LANE_API bool lane_compare_scalar_any_i8(const int8_t *x, lane_test test, int8_t y, size_t n);
LANE_API bool lane_compare_scalar_any_i16(const int16_t *x, lane_test test, int16_t y, size_t n);
LANE_API bool lane_compare_scalar_any_i32(const int32_t *x, lane_test test, int32_t y, size_t n);
LANE_API bool lane_compare_scalar_any_i64(const int64_t *x, lane_test test, int64_t y, size_t n);
LANE_API bool lane_compare_scalar_any_u8(const uint8_t *x, lane_test test, uint8_t y, size_t n);
LANE_API bool lane_compare_scalar_any_u16(const uint16_t *x, lane_test test, uint16_t y, size_t n);
LANE_API bool lane_compare_scalar_any_u32(const uint32_t *x, lane_test test, uint32_t y, size_t n);
LANE_API bool lane_compare_scalar_any_u64(const uint64_t *x, lane_test test, uint64_t y, size_t n);
LANE_API bool lane_compare_scalar_any_f32(const float *x, lane_test test, float y, size_t n);
LANE_API bool lane_compare_scalar_any_f64(const double *x, lane_test test, double y, size_t n);

LANE_API bool lane_compare_scalar_all_i8(const int8_t *x, lane_test test, int8_t y, size_t n);
LANE_API bool lane_compare_scalar_all_i16(const int16_t *x, lane_test test, int16_t y, size_t n);
LANE_API bool lane_compare_scalar_all_i32(const int32_t *x, lane_test test, int32_t y, size_t n);
LANE_API bool lane_compare_scalar_all_i64(const int64_t *x, lane_test test, int64_t y, size_t n);
LANE_API bool lane_compare_scalar_all_u8(const uint8_t *x, lane_test test, uint8_t y, size_t n);
LANE_API bool lane_compare_scalar_all_u16(const uint16_t *x, lane_test test, uint16_t y, size_t n);
LANE_API bool lane_compare_scalar_all_u32(const uint32_t *x, lane_test test, uint32_t y, size_t n);
LANE_API bool lane_compare_scalar_all_u64(const uint64_t *x, lane_test test, uint64_t y, size_t n);
LANE_API bool lane_compare_scalar_all_f32(const float *x, lane_test test, float y, size_t n);
LANE_API bool lane_compare_scalar_all_f64(const double *x, lane_test test, double y, size_t n);

/* Zero, of either sign. */
LANE_API void lane_is_zero_i8(uint8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_is_zero_i16(uint8_t *dst, const int16_t *x, size_t n);
LANE_API void lane_is_zero_i32(uint8_t *dst, const int32_t *x, size_t n);
LANE_API void lane_is_zero_i64(uint8_t *dst, const int64_t *x, size_t n);
LANE_API void lane_is_zero_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_is_zero_u16(uint8_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_is_zero_u32(uint8_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_is_zero_u64(uint8_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_is_zero_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_is_zero_f64(uint8_t *dst, const double *x, size_t n);

LANE_API bool lane_is_zero_any_i8(const int8_t *x, size_t n);
LANE_API bool lane_is_zero_any_i16(const int16_t *x, size_t n);
LANE_API bool lane_is_zero_any_i32(const int32_t *x, size_t n);
LANE_API bool lane_is_zero_any_i64(const int64_t *x, size_t n);
LANE_API bool lane_is_zero_any_u8(const uint8_t *x, size_t n);
LANE_API bool lane_is_zero_any_u16(const uint16_t *x, size_t n);
LANE_API bool lane_is_zero_any_u32(const uint32_t *x, size_t n);
LANE_API bool lane_is_zero_any_u64(const uint64_t *x, size_t n);
LANE_API bool lane_is_zero_any_f32(const float *x, size_t n);
LANE_API bool lane_is_zero_any_f64(const double *x, size_t n);

LANE_API bool lane_is_zero_all_i8(const int8_t *x, size_t n);
LANE_API bool lane_is_zero_all_i16(const int16_t *x, size_t n);
LANE_API bool lane_is_zero_all_i32(const int32_t *x, size_t n);
LANE_API bool lane_is_zero_all_i64(const int64_t *x, size_t n);
LANE_API bool lane_is_zero_all_u8(const uint8_t *x, size_t n);
LANE_API bool lane_is_zero_all_u16(const uint16_t *x, size_t n);
LANE_API bool lane_is_zero_all_u32(const uint32_t *x, size_t n);
LANE_API bool lane_is_zero_all_u64(const uint64_t *x, size_t n);
LANE_API bool lane_is_zero_all_f32(const float *x, size_t n);
LANE_API bool lane_is_zero_all_f64(const double *x, size_t n);

/* The sign bit is set, so -0 counts. */
LANE_API void lane_is_negative_i8(uint8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_is_negative_i16(uint8_t *dst, const int16_t *x, size_t n);
LANE_API void lane_is_negative_i32(uint8_t *dst, const int32_t *x, size_t n);
LANE_API void lane_is_negative_i64(uint8_t *dst, const int64_t *x, size_t n);
LANE_API void lane_is_negative_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_is_negative_f64(uint8_t *dst, const double *x, size_t n);

LANE_API bool lane_is_negative_any_i8(const int8_t *x, size_t n);
LANE_API bool lane_is_negative_any_i16(const int16_t *x, size_t n);
LANE_API bool lane_is_negative_any_i32(const int32_t *x, size_t n);
LANE_API bool lane_is_negative_any_i64(const int64_t *x, size_t n);
LANE_API bool lane_is_negative_any_f32(const float *x, size_t n);
LANE_API bool lane_is_negative_any_f64(const double *x, size_t n);

LANE_API bool lane_is_negative_all_i8(const int8_t *x, size_t n);
LANE_API bool lane_is_negative_all_i16(const int16_t *x, size_t n);
LANE_API bool lane_is_negative_all_i32(const int32_t *x, size_t n);
LANE_API bool lane_is_negative_all_i64(const int64_t *x, size_t n);
LANE_API bool lane_is_negative_all_f32(const float *x, size_t n);
LANE_API bool lane_is_negative_all_f64(const double *x, size_t n);

/* The sign bit is clear, so 0 counts. */
LANE_API void lane_is_positive_i8(uint8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_is_positive_i16(uint8_t *dst, const int16_t *x, size_t n);
LANE_API void lane_is_positive_i32(uint8_t *dst, const int32_t *x, size_t n);
LANE_API void lane_is_positive_i64(uint8_t *dst, const int64_t *x, size_t n);
LANE_API void lane_is_positive_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_is_positive_f64(uint8_t *dst, const double *x, size_t n);

LANE_API bool lane_is_positive_any_i8(const int8_t *x, size_t n);
LANE_API bool lane_is_positive_any_i16(const int16_t *x, size_t n);
LANE_API bool lane_is_positive_any_i32(const int32_t *x, size_t n);
LANE_API bool lane_is_positive_any_i64(const int64_t *x, size_t n);
LANE_API bool lane_is_positive_any_f32(const float *x, size_t n);
LANE_API bool lane_is_positive_any_f64(const double *x, size_t n);

LANE_API bool lane_is_positive_all_i8(const int8_t *x, size_t n);
LANE_API bool lane_is_positive_all_i16(const int16_t *x, size_t n);
LANE_API bool lane_is_positive_all_i32(const int32_t *x, size_t n);
LANE_API bool lane_is_positive_all_i64(const int64_t *x, size_t n);
LANE_API bool lane_is_positive_all_f32(const float *x, size_t n);
LANE_API bool lane_is_positive_all_f64(const double *x, size_t n);

/* An even integer. */
LANE_API void lane_is_even_i8(uint8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_is_even_i16(uint8_t *dst, const int16_t *x, size_t n);
LANE_API void lane_is_even_i32(uint8_t *dst, const int32_t *x, size_t n);
LANE_API void lane_is_even_i64(uint8_t *dst, const int64_t *x, size_t n);
LANE_API void lane_is_even_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_is_even_u16(uint8_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_is_even_u32(uint8_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_is_even_u64(uint8_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_is_even_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_is_even_f64(uint8_t *dst, const double *x, size_t n);

LANE_API bool lane_is_even_any_i8(const int8_t *x, size_t n);
LANE_API bool lane_is_even_any_i16(const int16_t *x, size_t n);
LANE_API bool lane_is_even_any_i32(const int32_t *x, size_t n);
LANE_API bool lane_is_even_any_i64(const int64_t *x, size_t n);
LANE_API bool lane_is_even_any_u8(const uint8_t *x, size_t n);
LANE_API bool lane_is_even_any_u16(const uint16_t *x, size_t n);
LANE_API bool lane_is_even_any_u32(const uint32_t *x, size_t n);
LANE_API bool lane_is_even_any_u64(const uint64_t *x, size_t n);
LANE_API bool lane_is_even_any_f32(const float *x, size_t n);
LANE_API bool lane_is_even_any_f64(const double *x, size_t n);

LANE_API bool lane_is_even_all_i8(const int8_t *x, size_t n);
LANE_API bool lane_is_even_all_i16(const int16_t *x, size_t n);
LANE_API bool lane_is_even_all_i32(const int32_t *x, size_t n);
LANE_API bool lane_is_even_all_i64(const int64_t *x, size_t n);
LANE_API bool lane_is_even_all_u8(const uint8_t *x, size_t n);
LANE_API bool lane_is_even_all_u16(const uint16_t *x, size_t n);
LANE_API bool lane_is_even_all_u32(const uint32_t *x, size_t n);
LANE_API bool lane_is_even_all_u64(const uint64_t *x, size_t n);
LANE_API bool lane_is_even_all_f32(const float *x, size_t n);
LANE_API bool lane_is_even_all_f64(const double *x, size_t n);

/* An odd integer. */
LANE_API void lane_is_odd_i8(uint8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_is_odd_i16(uint8_t *dst, const int16_t *x, size_t n);
LANE_API void lane_is_odd_i32(uint8_t *dst, const int32_t *x, size_t n);
LANE_API void lane_is_odd_i64(uint8_t *dst, const int64_t *x, size_t n);
LANE_API void lane_is_odd_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_is_odd_u16(uint8_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_is_odd_u32(uint8_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_is_odd_u64(uint8_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_is_odd_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_is_odd_f64(uint8_t *dst, const double *x, size_t n);

LANE_API bool lane_is_odd_any_i8(const int8_t *x, size_t n);
LANE_API bool lane_is_odd_any_i16(const int16_t *x, size_t n);
LANE_API bool lane_is_odd_any_i32(const int32_t *x, size_t n);
LANE_API bool lane_is_odd_any_i64(const int64_t *x, size_t n);
LANE_API bool lane_is_odd_any_u8(const uint8_t *x, size_t n);
LANE_API bool lane_is_odd_any_u16(const uint16_t *x, size_t n);
LANE_API bool lane_is_odd_any_u32(const uint32_t *x, size_t n);
LANE_API bool lane_is_odd_any_u64(const uint64_t *x, size_t n);
LANE_API bool lane_is_odd_any_f32(const float *x, size_t n);
LANE_API bool lane_is_odd_any_f64(const double *x, size_t n);

LANE_API bool lane_is_odd_all_i8(const int8_t *x, size_t n);
LANE_API bool lane_is_odd_all_i16(const int16_t *x, size_t n);
LANE_API bool lane_is_odd_all_i32(const int32_t *x, size_t n);
LANE_API bool lane_is_odd_all_i64(const int64_t *x, size_t n);
LANE_API bool lane_is_odd_all_u8(const uint8_t *x, size_t n);
LANE_API bool lane_is_odd_all_u16(const uint16_t *x, size_t n);
LANE_API bool lane_is_odd_all_u32(const uint32_t *x, size_t n);
LANE_API bool lane_is_odd_all_u64(const uint64_t *x, size_t n);
LANE_API bool lane_is_odd_all_f32(const float *x, size_t n);
LANE_API bool lane_is_odd_all_f64(const double *x, size_t n);

/* 2^k for a whole k, which for floats may be negative. */
LANE_API void lane_is_power_of_two_i8(uint8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_is_power_of_two_i16(uint8_t *dst, const int16_t *x, size_t n);
LANE_API void lane_is_power_of_two_i32(uint8_t *dst, const int32_t *x, size_t n);
LANE_API void lane_is_power_of_two_i64(uint8_t *dst, const int64_t *x, size_t n);
LANE_API void lane_is_power_of_two_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_is_power_of_two_u16(uint8_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_is_power_of_two_u32(uint8_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_is_power_of_two_u64(uint8_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_is_power_of_two_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_is_power_of_two_f64(uint8_t *dst, const double *x, size_t n);

LANE_API bool lane_is_power_of_two_any_i8(const int8_t *x, size_t n);
LANE_API bool lane_is_power_of_two_any_i16(const int16_t *x, size_t n);
LANE_API bool lane_is_power_of_two_any_i32(const int32_t *x, size_t n);
LANE_API bool lane_is_power_of_two_any_i64(const int64_t *x, size_t n);
LANE_API bool lane_is_power_of_two_any_u8(const uint8_t *x, size_t n);
LANE_API bool lane_is_power_of_two_any_u16(const uint16_t *x, size_t n);
LANE_API bool lane_is_power_of_two_any_u32(const uint32_t *x, size_t n);
LANE_API bool lane_is_power_of_two_any_u64(const uint64_t *x, size_t n);
LANE_API bool lane_is_power_of_two_any_f32(const float *x, size_t n);
LANE_API bool lane_is_power_of_two_any_f64(const double *x, size_t n);

LANE_API bool lane_is_power_of_two_all_i8(const int8_t *x, size_t n);
LANE_API bool lane_is_power_of_two_all_i16(const int16_t *x, size_t n);
LANE_API bool lane_is_power_of_two_all_i32(const int32_t *x, size_t n);
LANE_API bool lane_is_power_of_two_all_i64(const int64_t *x, size_t n);
LANE_API bool lane_is_power_of_two_all_u8(const uint8_t *x, size_t n);
LANE_API bool lane_is_power_of_two_all_u16(const uint16_t *x, size_t n);
LANE_API bool lane_is_power_of_two_all_u32(const uint32_t *x, size_t n);
LANE_API bool lane_is_power_of_two_all_u64(const uint64_t *x, size_t n);
LANE_API bool lane_is_power_of_two_all_f32(const float *x, size_t n);
LANE_API bool lane_is_power_of_two_all_f64(const double *x, size_t n);

/* Finite, with no fraction. */
LANE_API void lane_is_integer_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_is_integer_f64(uint8_t *dst, const double *x, size_t n);
LANE_API bool lane_is_integer_any_f32(const float *x, size_t n);
LANE_API bool lane_is_integer_any_f64(const double *x, size_t n);
LANE_API bool lane_is_integer_all_f32(const float *x, size_t n);
LANE_API bool lane_is_integer_all_f64(const double *x, size_t n);

/* The classes of C's fpclassify. */
LANE_API void lane_is_nan_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_is_nan_f64(uint8_t *dst, const double *x, size_t n);
LANE_API bool lane_is_nan_any_f32(const float *x, size_t n);
LANE_API bool lane_is_nan_any_f64(const double *x, size_t n);
LANE_API bool lane_is_nan_all_f32(const float *x, size_t n);
LANE_API bool lane_is_nan_all_f64(const double *x, size_t n);
LANE_API void lane_is_finite_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_is_finite_f64(uint8_t *dst, const double *x, size_t n);
LANE_API bool lane_is_finite_any_f32(const float *x, size_t n);
LANE_API bool lane_is_finite_any_f64(const double *x, size_t n);
LANE_API bool lane_is_finite_all_f32(const float *x, size_t n);
LANE_API bool lane_is_finite_all_f64(const double *x, size_t n);
LANE_API void lane_is_infinity_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_is_infinity_f64(uint8_t *dst, const double *x, size_t n);
LANE_API bool lane_is_infinity_any_f32(const float *x, size_t n);
LANE_API bool lane_is_infinity_any_f64(const double *x, size_t n);
LANE_API bool lane_is_infinity_all_f32(const float *x, size_t n);
LANE_API bool lane_is_infinity_all_f64(const double *x, size_t n);
LANE_API void lane_is_positive_infinity_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_is_positive_infinity_f64(uint8_t *dst, const double *x, size_t n);
LANE_API bool lane_is_positive_infinity_any_f32(const float *x, size_t n);
LANE_API bool lane_is_positive_infinity_any_f64(const double *x, size_t n);
LANE_API bool lane_is_positive_infinity_all_f32(const float *x, size_t n);
LANE_API bool lane_is_positive_infinity_all_f64(const double *x, size_t n);
LANE_API void lane_is_negative_infinity_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_is_negative_infinity_f64(uint8_t *dst, const double *x, size_t n);
LANE_API bool lane_is_negative_infinity_any_f32(const float *x, size_t n);
LANE_API bool lane_is_negative_infinity_any_f64(const double *x, size_t n);
LANE_API bool lane_is_negative_infinity_all_f32(const float *x, size_t n);
LANE_API bool lane_is_negative_infinity_all_f64(const double *x, size_t n);
LANE_API void lane_is_normal_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_is_normal_f64(uint8_t *dst, const double *x, size_t n);
LANE_API bool lane_is_normal_any_f32(const float *x, size_t n);
LANE_API bool lane_is_normal_any_f64(const double *x, size_t n);
LANE_API bool lane_is_normal_all_f32(const float *x, size_t n);
LANE_API bool lane_is_normal_all_f64(const double *x, size_t n);
LANE_API void lane_is_subnormal_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_is_subnormal_f64(uint8_t *dst, const double *x, size_t n);
LANE_API bool lane_is_subnormal_any_f32(const float *x, size_t n);
LANE_API bool lane_is_subnormal_any_f64(const double *x, size_t n);
LANE_API bool lane_is_subnormal_all_f32(const float *x, size_t n);
LANE_API bool lane_is_subnormal_all_f64(const double *x, size_t n);

#endif
