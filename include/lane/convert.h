/* Conversions, named lane_convert_<to>_<from>. */
#ifndef LANE_CONVERT_H
#define LANE_CONVERT_H

#include <lane/base.h>

/* As a C cast, where C defines it: integers keep their low bits, and floats lose their fraction or are rounded once. A
 * float beyond an integer type's range saturates, and NaN becomes 0. */
LANE_API void lane_convert_i8_i8(int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_i8_i16(int8_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_i8_i32(int8_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_i8_i64(int8_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_i8_u8(int8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_i8_u16(int8_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_i8_u32(int8_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_i8_u64(int8_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_i8_f32(int8_t *dst, const float *x, size_t n);
LANE_API void lane_convert_i8_f64(int8_t *dst, const double *x, size_t n);

LANE_API void lane_convert_i16_i8(int16_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_i16_i16(int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_i16_i32(int16_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_i16_i64(int16_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_i16_u8(int16_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_i16_u16(int16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_i16_u32(int16_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_i16_u64(int16_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_i16_f32(int16_t *dst, const float *x, size_t n);
LANE_API void lane_convert_i16_f64(int16_t *dst, const double *x, size_t n);

LANE_API void lane_convert_i32_i8(int32_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_i32_i16(int32_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_i32_i32(int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_i32_i64(int32_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_i32_u8(int32_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_i32_u16(int32_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_i32_u32(int32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_i32_u64(int32_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_i32_f32(int32_t *dst, const float *x, size_t n);
LANE_API void lane_convert_i32_f64(int32_t *dst, const double *x, size_t n);

LANE_API void lane_convert_i64_i8(int64_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_i64_i16(int64_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_i64_i32(int64_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_i64_i64(int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_i64_u8(int64_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_i64_u16(int64_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_i64_u32(int64_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_i64_u64(int64_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_i64_f32(int64_t *dst, const float *x, size_t n);
LANE_API void lane_convert_i64_f64(int64_t *dst, const double *x, size_t n);

LANE_API void lane_convert_u8_i8(uint8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_u8_i16(uint8_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_u8_i32(uint8_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_u8_i64(uint8_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_u8_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_u8_u16(uint8_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_u8_u32(uint8_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_u8_u64(uint8_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_u8_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_convert_u8_f64(uint8_t *dst, const double *x, size_t n);

LANE_API void lane_convert_u16_i8(uint16_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_u16_i16(uint16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_u16_i32(uint16_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_u16_i64(uint16_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_u16_u8(uint16_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_u16_u16(uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_u16_u32(uint16_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_u16_u64(uint16_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_u16_f32(uint16_t *dst, const float *x, size_t n);
LANE_API void lane_convert_u16_f64(uint16_t *dst, const double *x, size_t n);

LANE_API void lane_convert_u32_i8(uint32_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_u32_i16(uint32_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_u32_i32(uint32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_u32_i64(uint32_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_u32_u8(uint32_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_u32_u16(uint32_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_u32_u32(uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_u32_u64(uint32_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_u32_f32(uint32_t *dst, const float *x, size_t n);
LANE_API void lane_convert_u32_f64(uint32_t *dst, const double *x, size_t n);

LANE_API void lane_convert_u64_i8(uint64_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_u64_i16(uint64_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_u64_i32(uint64_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_u64_i64(uint64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_u64_u8(uint64_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_u64_u16(uint64_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_u64_u32(uint64_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_u64_u64(uint64_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_u64_f32(uint64_t *dst, const float *x, size_t n);
LANE_API void lane_convert_u64_f64(uint64_t *dst, const double *x, size_t n);

LANE_API void lane_convert_f32_i8(float *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_f32_i16(float *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_f32_i32(float *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_f32_i64(float *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_f32_u8(float *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_f32_u16(float *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_f32_u32(float *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_f32_u64(float *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_f32_f32(float *dst, const float *x, size_t n);
LANE_API void lane_convert_f32_f64(float *dst, const double *x, size_t n);

LANE_API void lane_convert_f64_i8(double *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_f64_i16(double *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_f64_i32(double *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_f64_i64(double *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_f64_u8(double *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_f64_u16(double *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_f64_u32(double *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_f64_u64(double *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_f64_f32(double *dst, const float *x, size_t n);
LANE_API void lane_convert_f64_f64(double *dst, const double *x, size_t n);

/* Any value beyond the range becomes its nearer end, and NaN becomes 0. */
LANE_API void lane_convert_saturating_i8_i8(int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_saturating_i8_i16(int8_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_saturating_i8_i32(int8_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_saturating_i8_i64(int8_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_saturating_i8_u8(int8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_saturating_i8_u16(int8_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_saturating_i8_u32(int8_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_saturating_i8_u64(int8_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_saturating_i8_f32(int8_t *dst, const float *x, size_t n);
LANE_API void lane_convert_saturating_i8_f64(int8_t *dst, const double *x, size_t n);

LANE_API void lane_convert_saturating_i16_i8(int16_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_saturating_i16_i16(int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_saturating_i16_i32(int16_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_saturating_i16_i64(int16_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_saturating_i16_u8(int16_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_saturating_i16_u16(int16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_saturating_i16_u32(int16_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_saturating_i16_u64(int16_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_saturating_i16_f32(int16_t *dst, const float *x, size_t n);
LANE_API void lane_convert_saturating_i16_f64(int16_t *dst, const double *x, size_t n);

LANE_API void lane_convert_saturating_i32_i8(int32_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_saturating_i32_i16(int32_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_saturating_i32_i32(int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_saturating_i32_i64(int32_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_saturating_i32_u8(int32_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_saturating_i32_u16(int32_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_saturating_i32_u32(int32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_saturating_i32_u64(int32_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_saturating_i32_f32(int32_t *dst, const float *x, size_t n);
LANE_API void lane_convert_saturating_i32_f64(int32_t *dst, const double *x, size_t n);

LANE_API void lane_convert_saturating_i64_i8(int64_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_saturating_i64_i16(int64_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_saturating_i64_i32(int64_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_saturating_i64_i64(int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_saturating_i64_u8(int64_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_saturating_i64_u16(int64_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_saturating_i64_u32(int64_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_saturating_i64_u64(int64_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_saturating_i64_f32(int64_t *dst, const float *x, size_t n);
LANE_API void lane_convert_saturating_i64_f64(int64_t *dst, const double *x, size_t n);

LANE_API void lane_convert_saturating_u8_i8(uint8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_saturating_u8_i16(uint8_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_saturating_u8_i32(uint8_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_saturating_u8_i64(uint8_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_saturating_u8_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_saturating_u8_u16(uint8_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_saturating_u8_u32(uint8_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_saturating_u8_u64(uint8_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_saturating_u8_f32(uint8_t *dst, const float *x, size_t n);
LANE_API void lane_convert_saturating_u8_f64(uint8_t *dst, const double *x, size_t n);

LANE_API void lane_convert_saturating_u16_i8(uint16_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_saturating_u16_i16(uint16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_saturating_u16_i32(uint16_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_saturating_u16_i64(uint16_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_saturating_u16_u8(uint16_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_saturating_u16_u16(uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_saturating_u16_u32(uint16_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_saturating_u16_u64(uint16_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_saturating_u16_f32(uint16_t *dst, const float *x, size_t n);
LANE_API void lane_convert_saturating_u16_f64(uint16_t *dst, const double *x, size_t n);

LANE_API void lane_convert_saturating_u32_i8(uint32_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_saturating_u32_i16(uint32_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_saturating_u32_i32(uint32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_saturating_u32_i64(uint32_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_saturating_u32_u8(uint32_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_saturating_u32_u16(uint32_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_saturating_u32_u32(uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_saturating_u32_u64(uint32_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_saturating_u32_f32(uint32_t *dst, const float *x, size_t n);
LANE_API void lane_convert_saturating_u32_f64(uint32_t *dst, const double *x, size_t n);

LANE_API void lane_convert_saturating_u64_i8(uint64_t *dst, const int8_t *x, size_t n);
LANE_API void lane_convert_saturating_u64_i16(uint64_t *dst, const int16_t *x, size_t n);
LANE_API void lane_convert_saturating_u64_i32(uint64_t *dst, const int32_t *x, size_t n);
LANE_API void lane_convert_saturating_u64_i64(uint64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_convert_saturating_u64_u8(uint64_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_convert_saturating_u64_u16(uint64_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_saturating_u64_u32(uint64_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_convert_saturating_u64_u64(uint64_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_convert_saturating_u64_f32(uint64_t *dst, const float *x, size_t n);
LANE_API void lane_convert_saturating_u64_f64(uint64_t *dst, const double *x, size_t n);

/* The same results, and LANE_OVERFLOW if any value was NaN or, without its fraction, beyond the range. */
LANE_API lane_status lane_convert_checked_i8_i8(int8_t *dst, const int8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i8_i16(int8_t *dst, const int16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i8_i32(int8_t *dst, const int32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i8_i64(int8_t *dst, const int64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i8_u8(int8_t *dst, const uint8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i8_u16(int8_t *dst, const uint16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i8_u32(int8_t *dst, const uint32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i8_u64(int8_t *dst, const uint64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i8_f32(int8_t *dst, const float *x, size_t n);
LANE_API lane_status lane_convert_checked_i8_f64(int8_t *dst, const double *x, size_t n);

LANE_API lane_status lane_convert_checked_i16_i8(int16_t *dst, const int8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i16_i16(int16_t *dst, const int16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i16_i32(int16_t *dst, const int32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i16_i64(int16_t *dst, const int64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i16_u8(int16_t *dst, const uint8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i16_u16(int16_t *dst, const uint16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i16_u32(int16_t *dst, const uint32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i16_u64(int16_t *dst, const uint64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i16_f32(int16_t *dst, const float *x, size_t n);
LANE_API lane_status lane_convert_checked_i16_f64(int16_t *dst, const double *x, size_t n);

LANE_API lane_status lane_convert_checked_i32_i8(int32_t *dst, const int8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i32_i16(int32_t *dst, const int16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i32_i32(int32_t *dst, const int32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i32_i64(int32_t *dst, const int64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i32_u8(int32_t *dst, const uint8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i32_u16(int32_t *dst, const uint16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i32_u32(int32_t *dst, const uint32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i32_u64(int32_t *dst, const uint64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i32_f32(int32_t *dst, const float *x, size_t n);
LANE_API lane_status lane_convert_checked_i32_f64(int32_t *dst, const double *x, size_t n);

LANE_API lane_status lane_convert_checked_i64_i8(int64_t *dst, const int8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i64_i16(int64_t *dst, const int16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i64_i32(int64_t *dst, const int32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i64_i64(int64_t *dst, const int64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i64_u8(int64_t *dst, const uint8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i64_u16(int64_t *dst, const uint16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i64_u32(int64_t *dst, const uint32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i64_u64(int64_t *dst, const uint64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_i64_f32(int64_t *dst, const float *x, size_t n);
LANE_API lane_status lane_convert_checked_i64_f64(int64_t *dst, const double *x, size_t n);

LANE_API lane_status lane_convert_checked_u8_i8(uint8_t *dst, const int8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u8_i16(uint8_t *dst, const int16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u8_i32(uint8_t *dst, const int32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u8_i64(uint8_t *dst, const int64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u8_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u8_u16(uint8_t *dst, const uint16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u8_u32(uint8_t *dst, const uint32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u8_u64(uint8_t *dst, const uint64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u8_f32(uint8_t *dst, const float *x, size_t n);
LANE_API lane_status lane_convert_checked_u8_f64(uint8_t *dst, const double *x, size_t n);

LANE_API lane_status lane_convert_checked_u16_i8(uint16_t *dst, const int8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u16_i16(uint16_t *dst, const int16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u16_i32(uint16_t *dst, const int32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u16_i64(uint16_t *dst, const int64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u16_u8(uint16_t *dst, const uint8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u16_u16(uint16_t *dst, const uint16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u16_u32(uint16_t *dst, const uint32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u16_u64(uint16_t *dst, const uint64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u16_f32(uint16_t *dst, const float *x, size_t n);
LANE_API lane_status lane_convert_checked_u16_f64(uint16_t *dst, const double *x, size_t n);

LANE_API lane_status lane_convert_checked_u32_i8(uint32_t *dst, const int8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u32_i16(uint32_t *dst, const int16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u32_i32(uint32_t *dst, const int32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u32_i64(uint32_t *dst, const int64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u32_u8(uint32_t *dst, const uint8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u32_u16(uint32_t *dst, const uint16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u32_u32(uint32_t *dst, const uint32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u32_u64(uint32_t *dst, const uint64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u32_f32(uint32_t *dst, const float *x, size_t n);
LANE_API lane_status lane_convert_checked_u32_f64(uint32_t *dst, const double *x, size_t n);

LANE_API lane_status lane_convert_checked_u64_i8(uint64_t *dst, const int8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u64_i16(uint64_t *dst, const int16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u64_i32(uint64_t *dst, const int32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u64_i64(uint64_t *dst, const int64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u64_u8(uint64_t *dst, const uint8_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u64_u16(uint64_t *dst, const uint16_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u64_u32(uint64_t *dst, const uint32_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u64_u64(uint64_t *dst, const uint64_t *x, size_t n);
LANE_API lane_status lane_convert_checked_u64_f32(uint64_t *dst, const float *x, size_t n);
LANE_API lane_status lane_convert_checked_u64_f64(uint64_t *dst, const double *x, size_t n);

/* IEEE half precision and bfloat16, kept as their bits. Narrowing rounds to nearest even in any rounding mode. */
LANE_API void lane_convert_f16_f32(uint16_t *dst, const float *x, size_t n);
LANE_API void lane_convert_bf16_f32(uint16_t *dst, const float *x, size_t n);
LANE_API void lane_convert_f32_f16(float *dst, const uint16_t *x, size_t n);
LANE_API void lane_convert_f32_bf16(float *dst, const uint16_t *x, size_t n);

#endif
