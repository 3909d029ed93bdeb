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

/* dst[i] = (x[i] + y) * factor[i] */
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

/* dst[i] = (x[i] + y[i]) * factor */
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

/* dst[i] = x[i] / y[i], rounded toward zero. An element divided by zero, or the minimum divided by -1, becomes 0 and
 * the rest are right. The result is LANE_DIVIDE_BY_ZERO if there was the first kind, else LANE_OVERFLOW if there was
 * the second, else LANE_OK. */
LANE_API lane_status lane_divide_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API lane_status lane_divide_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API lane_status lane_divide_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API lane_status lane_divide_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API lane_status lane_divide_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API lane_status lane_divide_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API lane_status lane_divide_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API lane_status lane_divide_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);

/* dst[i] = x[i] / y, by the same rules. */
LANE_API lane_status lane_divide_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API lane_status lane_divide_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API lane_status lane_divide_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API lane_status lane_divide_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API lane_status lane_divide_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t y, size_t n);
LANE_API lane_status lane_divide_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t y, size_t n);
LANE_API lane_status lane_divide_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t y, size_t n);
LANE_API lane_status lane_divide_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t y, size_t n);

/* dst[i] = x[i] / y[i] or x[i] / y, correctly rounded. Division by zero gives an infinity or NaN. */
LANE_API void lane_divide_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_divide_f64(double *dst, const double *x, const double *y, size_t n);
LANE_API void lane_divide_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_divide_scalar_f64(double *dst, const double *x, double y, size_t n);

#endif
