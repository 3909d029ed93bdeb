/* Element-wise arithmetic. Integers wrap; floats are rounded after each operation, as in C. */
#ifndef LANE_ARITHMETIC_H
#define LANE_ARITHMETIC_H

#include <lane/base.h>

/* dst[i] = -x[i] */
LANE_API void lane_negate_i8(int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_negate_i16(int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_negate_i32(int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_negate_i64(int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_negate_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_negate_u16(uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_negate_u32(uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_negate_u64(uint64_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_negate_f32(float *dst, const float *x, size_t n);
LANE_API void lane_negate_f64(double *dst, const double *x, size_t n);

/* dst[i] = |x[i]|. The signed minimum stays. */
LANE_API void lane_abs_i8(int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_abs_i16(int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_abs_i32(int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_abs_i64(int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_abs_f32(float *dst, const float *x, size_t n);
LANE_API void lane_abs_f64(double *dst, const double *x, size_t n);

/* dst[i] = -1, 0 or 1, as x[i] is below, at or above zero. A float zero or NaN stays. */
LANE_API void lane_sign_i8(int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_sign_i16(int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_sign_i32(int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_sign_i64(int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_sign_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_sign_u16(uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_sign_u32(uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_sign_u64(uint64_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_sign_f32(float *dst, const float *x, size_t n);
LANE_API void lane_sign_f64(double *dst, const double *x, size_t n);

/* dst[i] = the magnitude of x[i] with the sign of y[i] or y. */
LANE_API void lane_copy_sign_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_copy_sign_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_copy_sign_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_copy_sign_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_copy_sign_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_copy_sign_f64(double *dst, const double *x, const double *y, size_t n);

LANE_API void lane_copy_sign_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API void lane_copy_sign_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API void lane_copy_sign_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API void lane_copy_sign_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API void lane_copy_sign_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_copy_sign_scalar_f64(double *dst, const double *x, double y, size_t n);

/* dst[i] = x[i] + 1 or x[i] - 1 */
LANE_API void lane_increment_i8(int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_increment_i16(int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_increment_i32(int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_increment_i64(int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_increment_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_increment_u16(uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_increment_u32(uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_increment_u64(uint64_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_increment_f32(float *dst, const float *x, size_t n);
LANE_API void lane_increment_f64(double *dst, const double *x, size_t n);

LANE_API void lane_decrement_i8(int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_decrement_i16(int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_decrement_i32(int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_decrement_i64(int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_decrement_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_decrement_u16(uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_decrement_u32(uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_decrement_u64(uint64_t *dst, const uint64_t *x, size_t n);
LANE_API void lane_decrement_f32(float *dst, const float *x, size_t n);
LANE_API void lane_decrement_f64(double *dst, const double *x, size_t n);

/* dst[i] = x[i] + y[i] or x[i] + y */
LANE_API void lane_add_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_add_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_add_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_add_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_add_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_add_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_add_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_add_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);
LANE_API void lane_add_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_add_f64(double *dst, const double *x, const double *y, size_t n);

LANE_API void lane_add_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API void lane_add_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API void lane_add_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API void lane_add_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API void lane_add_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t y, size_t n);
LANE_API void lane_add_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t y, size_t n);
LANE_API void lane_add_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t y, size_t n);
LANE_API void lane_add_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t y, size_t n);
LANE_API void lane_add_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_add_scalar_f64(double *dst, const double *x, double y, size_t n);

/* dst[i] = x[i] - y[i], x[i] - y or x - y[i] */
LANE_API void lane_subtract_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_subtract_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_subtract_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_subtract_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_subtract_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_subtract_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_subtract_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_subtract_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);
LANE_API void lane_subtract_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_subtract_f64(double *dst, const double *x, const double *y, size_t n);

LANE_API void lane_subtract_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API void lane_subtract_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API void lane_subtract_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API void lane_subtract_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API void lane_subtract_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t y, size_t n);
LANE_API void lane_subtract_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t y, size_t n);
LANE_API void lane_subtract_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t y, size_t n);
LANE_API void lane_subtract_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t y, size_t n);
LANE_API void lane_subtract_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_subtract_scalar_f64(double *dst, const double *x, double y, size_t n);

LANE_API void lane_subtract_scalar_minuend_i8(int8_t *dst, int8_t x, const int8_t *y, size_t n);
LANE_API void lane_subtract_scalar_minuend_i16(int16_t *dst, int16_t x, const int16_t *y, size_t n);
LANE_API void lane_subtract_scalar_minuend_i32(int32_t *dst, int32_t x, const int32_t *y, size_t n);
LANE_API void lane_subtract_scalar_minuend_i64(int64_t *dst, int64_t x, const int64_t *y, size_t n);
LANE_API void lane_subtract_scalar_minuend_u8(uint8_t *dst, uint8_t x, const uint8_t *y, size_t n);
LANE_API void lane_subtract_scalar_minuend_u16(uint16_t *dst, uint16_t x, const uint16_t *y, size_t n);
LANE_API void lane_subtract_scalar_minuend_u32(uint32_t *dst, uint32_t x, const uint32_t *y, size_t n);
LANE_API void lane_subtract_scalar_minuend_u64(uint64_t *dst, uint64_t x, const uint64_t *y, size_t n);
LANE_API void lane_subtract_scalar_minuend_f32(float *dst, float x, const float *y, size_t n);
LANE_API void lane_subtract_scalar_minuend_f64(double *dst, double x, const double *y, size_t n);

/* dst[i] = x[i] * y[i] or x[i] * y */
LANE_API void lane_multiply_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_multiply_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_multiply_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_multiply_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_multiply_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_multiply_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_multiply_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_multiply_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);
LANE_API void lane_multiply_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_multiply_f64(double *dst, const double *x, const double *y, size_t n);

LANE_API void lane_multiply_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API void lane_multiply_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API void lane_multiply_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API void lane_multiply_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API void lane_multiply_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t y, size_t n);
LANE_API void lane_multiply_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t y, size_t n);
LANE_API void lane_multiply_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t y, size_t n);
LANE_API void lane_multiply_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t y, size_t n);
LANE_API void lane_multiply_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_multiply_scalar_f64(double *dst, const double *x, double y, size_t n);

/* The sum or difference, held within the range of the type. */
LANE_API void lane_saturating_add_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_saturating_add_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_saturating_add_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_saturating_add_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_saturating_add_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_saturating_add_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_saturating_add_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_saturating_add_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);

LANE_API void lane_saturating_add_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API void lane_saturating_add_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API void lane_saturating_add_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API void lane_saturating_add_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API void lane_saturating_add_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t y, size_t n);
LANE_API void lane_saturating_add_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t y, size_t n);
LANE_API void lane_saturating_add_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t y, size_t n);
LANE_API void lane_saturating_add_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t y, size_t n);

LANE_API void lane_saturating_subtract_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_saturating_subtract_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_saturating_subtract_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_saturating_subtract_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_saturating_subtract_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_saturating_subtract_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_saturating_subtract_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_saturating_subtract_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);

LANE_API void lane_saturating_subtract_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API void lane_saturating_subtract_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API void lane_saturating_subtract_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API void lane_saturating_subtract_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API void lane_saturating_subtract_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t y, size_t n);
LANE_API void lane_saturating_subtract_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t y, size_t n);
LANE_API void lane_saturating_subtract_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t y, size_t n);
LANE_API void lane_saturating_subtract_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t y, size_t n);

/* dst[i] = (x[i] + y[i]) * factor[i] */
LANE_API void lane_add_multiply_i8(int8_t *dst, const int8_t *x, const int8_t *y, const int8_t *factor, size_t n);
LANE_API void lane_add_multiply_i16(int16_t *dst, const int16_t *x, const int16_t *y, const int16_t *factor, size_t n);
LANE_API void lane_add_multiply_i32(int32_t *dst, const int32_t *x, const int32_t *y, const int32_t *factor, size_t n);
LANE_API void lane_add_multiply_i64(int64_t *dst, const int64_t *x, const int64_t *y, const int64_t *factor, size_t n);
LANE_API void lane_add_multiply_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, const uint8_t *factor, size_t n);
LANE_API void lane_add_multiply_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, const uint16_t *factor,
                                    size_t n);
LANE_API void lane_add_multiply_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, const uint32_t *factor,
                                    size_t n);
LANE_API void lane_add_multiply_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, const uint64_t *factor,
                                    size_t n);
LANE_API void lane_add_multiply_f32(float *dst, const float *x, const float *y, const float *factor, size_t n);
LANE_API void lane_add_multiply_f64(double *dst, const double *x, const double *y, const double *factor, size_t n);

LANE_API void lane_add_multiply_scalar_addend_i8(int8_t *dst, const int8_t *x, int8_t y, const int8_t *factor,
                                                 size_t n);
LANE_API void lane_add_multiply_scalar_addend_i16(int16_t *dst, const int16_t *x, int16_t y, const int16_t *factor,
                                                  size_t n);
LANE_API void lane_add_multiply_scalar_addend_i32(int32_t *dst, const int32_t *x, int32_t y, const int32_t *factor,
                                                  size_t n);
LANE_API void lane_add_multiply_scalar_addend_i64(int64_t *dst, const int64_t *x, int64_t y, const int64_t *factor,
                                                  size_t n);
LANE_API void lane_add_multiply_scalar_addend_u8(uint8_t *dst, const uint8_t *x, uint8_t y, const uint8_t *factor,
                                                 size_t n);
LANE_API void lane_add_multiply_scalar_addend_u16(uint16_t *dst, const uint16_t *x, uint16_t y, const uint16_t *factor,
                                                  size_t n);
LANE_API void lane_add_multiply_scalar_addend_u32(uint32_t *dst, const uint32_t *x, uint32_t y, const uint32_t *factor,
                                                  size_t n);
LANE_API void lane_add_multiply_scalar_addend_u64(uint64_t *dst, const uint64_t *x, uint64_t y, const uint64_t *factor,
                                                  size_t n);
LANE_API void lane_add_multiply_scalar_addend_f32(float *dst, const float *x, float y, const float *factor, size_t n);
LANE_API void lane_add_multiply_scalar_addend_f64(double *dst, const double *x, double y, const double *factor,
                                                  size_t n);

LANE_API void lane_add_multiply_scalar_factor_i8(int8_t *dst, const int8_t *x, const int8_t *y, int8_t factor,
                                                 size_t n);
LANE_API void lane_add_multiply_scalar_factor_i16(int16_t *dst, const int16_t *x, const int16_t *y, int16_t factor,
                                                  size_t n);
LANE_API void lane_add_multiply_scalar_factor_i32(int32_t *dst, const int32_t *x, const int32_t *y, int32_t factor,
                                                  size_t n);
LANE_API void lane_add_multiply_scalar_factor_i64(int64_t *dst, const int64_t *x, const int64_t *y, int64_t factor,
                                                  size_t n);
LANE_API void lane_add_multiply_scalar_factor_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, uint8_t factor,
                                                 size_t n);
LANE_API void lane_add_multiply_scalar_factor_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, uint16_t factor,
                                                  size_t n);
LANE_API void lane_add_multiply_scalar_factor_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, uint32_t factor,
                                                  size_t n);
LANE_API void lane_add_multiply_scalar_factor_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, uint64_t factor,
                                                  size_t n);
LANE_API void lane_add_multiply_scalar_factor_f32(float *dst, const float *x, const float *y, float factor, size_t n);
LANE_API void lane_add_multiply_scalar_factor_f64(double *dst, const double *x, const double *y, double factor,
                                                  size_t n);

/* dst[i] = x[i] * y[i] + addend[i], rounded twice. */
LANE_API void lane_multiply_add_i8(int8_t *dst, const int8_t *x, const int8_t *y, const int8_t *addend, size_t n);
LANE_API void lane_multiply_add_i16(int16_t *dst, const int16_t *x, const int16_t *y, const int16_t *addend, size_t n);
LANE_API void lane_multiply_add_i32(int32_t *dst, const int32_t *x, const int32_t *y, const int32_t *addend, size_t n);
LANE_API void lane_multiply_add_i64(int64_t *dst, const int64_t *x, const int64_t *y, const int64_t *addend, size_t n);
LANE_API void lane_multiply_add_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, const uint8_t *addend, size_t n);
LANE_API void lane_multiply_add_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, const uint16_t *addend,
                                    size_t n);
LANE_API void lane_multiply_add_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, const uint32_t *addend,
                                    size_t n);
LANE_API void lane_multiply_add_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, const uint64_t *addend,
                                    size_t n);
LANE_API void lane_multiply_add_f32(float *dst, const float *x, const float *y, const float *addend, size_t n);
LANE_API void lane_multiply_add_f64(double *dst, const double *x, const double *y, const double *addend, size_t n);

LANE_API void lane_multiply_add_scalar_factor_i8(int8_t *dst, const int8_t *x, int8_t y, const int8_t *addend,
                                                 size_t n);
LANE_API void lane_multiply_add_scalar_factor_i16(int16_t *dst, const int16_t *x, int16_t y, const int16_t *addend,
                                                  size_t n);
LANE_API void lane_multiply_add_scalar_factor_i32(int32_t *dst, const int32_t *x, int32_t y, const int32_t *addend,
                                                  size_t n);
LANE_API void lane_multiply_add_scalar_factor_i64(int64_t *dst, const int64_t *x, int64_t y, const int64_t *addend,
                                                  size_t n);
LANE_API void lane_multiply_add_scalar_factor_u8(uint8_t *dst, const uint8_t *x, uint8_t y, const uint8_t *addend,
                                                 size_t n);
LANE_API void lane_multiply_add_scalar_factor_u16(uint16_t *dst, const uint16_t *x, uint16_t y, const uint16_t *addend,
                                                  size_t n);
LANE_API void lane_multiply_add_scalar_factor_u32(uint32_t *dst, const uint32_t *x, uint32_t y, const uint32_t *addend,
                                                  size_t n);
LANE_API void lane_multiply_add_scalar_factor_u64(uint64_t *dst, const uint64_t *x, uint64_t y, const uint64_t *addend,
                                                  size_t n);
LANE_API void lane_multiply_add_scalar_factor_f32(float *dst, const float *x, float y, const float *addend, size_t n);
LANE_API void lane_multiply_add_scalar_factor_f64(double *dst, const double *x, double y, const double *addend,
                                                  size_t n);

LANE_API void lane_multiply_add_scalar_addend_i8(int8_t *dst, const int8_t *x, const int8_t *y, int8_t addend,
                                                 size_t n);
LANE_API void lane_multiply_add_scalar_addend_i16(int16_t *dst, const int16_t *x, const int16_t *y, int16_t addend,
                                                  size_t n);
LANE_API void lane_multiply_add_scalar_addend_i32(int32_t *dst, const int32_t *x, const int32_t *y, int32_t addend,
                                                  size_t n);
LANE_API void lane_multiply_add_scalar_addend_i64(int64_t *dst, const int64_t *x, const int64_t *y, int64_t addend,
                                                  size_t n);
LANE_API void lane_multiply_add_scalar_addend_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, uint8_t addend,
                                                 size_t n);
LANE_API void lane_multiply_add_scalar_addend_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, uint16_t addend,
                                                  size_t n);
LANE_API void lane_multiply_add_scalar_addend_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, uint32_t addend,
                                                  size_t n);
LANE_API void lane_multiply_add_scalar_addend_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, uint64_t addend,
                                                  size_t n);
LANE_API void lane_multiply_add_scalar_addend_f32(float *dst, const float *x, const float *y, float addend, size_t n);
LANE_API void lane_multiply_add_scalar_addend_f64(double *dst, const double *x, const double *y, double addend,
                                                  size_t n);

/* The same, rounded once. */
LANE_API void lane_fused_multiply_add_f32(float *dst, const float *x, const float *y, const float *addend, size_t n);
LANE_API void lane_fused_multiply_add_f64(double *dst, const double *x, const double *y, const double *addend,
                                          size_t n);
LANE_API void lane_fused_multiply_add_scalar_factor_f32(float *dst, const float *x, float y, const float *addend,
                                                        size_t n);
LANE_API void lane_fused_multiply_add_scalar_factor_f64(double *dst, const double *x, double y, const double *addend,
                                                        size_t n);
LANE_API void lane_fused_multiply_add_scalar_addend_f32(float *dst, const float *x, const float *y, float addend,
                                                        size_t n);
LANE_API void lane_fused_multiply_add_scalar_addend_f64(double *dst, const double *x, const double *y, double addend,
                                                        size_t n);

/* dst[i] = x[i] * (1 - amount[i]) + y[i] * amount[i] */
LANE_API void lane_lerp_f32(float *dst, const float *x, const float *y, const float *amount, size_t n);
LANE_API void lane_lerp_f64(double *dst, const double *x, const double *y, const double *amount, size_t n);
LANE_API void lane_lerp_scalar_end_f32(float *dst, const float *x, float y, const float *amount, size_t n);
LANE_API void lane_lerp_scalar_end_f64(double *dst, const double *x, double y, const double *amount, size_t n);
LANE_API void lane_lerp_scalar_amount_f32(float *dst, const float *x, const float *y, float amount, size_t n);
LANE_API void lane_lerp_scalar_amount_f64(double *dst, const double *x, const double *y, double amount, size_t n);

/* 1 / x[i] and 1 / sqrt(x[i]), with a relative error under 2^-11. The bits vary between processors. */
LANE_API void lane_reciprocal_estimate_f32(float *dst, const float *x, size_t n);
LANE_API void lane_reciprocal_estimate_f64(double *dst, const double *x, size_t n);
LANE_API void lane_reciprocal_sqrt_estimate_f32(float *dst, const float *x, size_t n);
LANE_API void lane_reciprocal_sqrt_estimate_f64(double *dst, const double *x, size_t n);

#endif
