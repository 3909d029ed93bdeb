/* Quotients, remainders and square roots. */
#ifndef LANE_DIVISION_H
#define LANE_DIVISION_H

#include <lane/base.h>

/* dst[i] = x[i] / y[i], x[i] / y or x / y[i], rounded toward zero. An element divided by zero, or the minimum divided
 * by -1, becomes 0 and the rest are right. The result is LANE_DIVIDE_BY_ZERO if there was the first kind, else
 * LANE_OVERFLOW if there was the second, else LANE_OK. */
LANE_API lane_status lane_divide_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API lane_status lane_divide_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API lane_status lane_divide_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API lane_status lane_divide_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API lane_status lane_divide_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API lane_status lane_divide_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API lane_status lane_divide_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API lane_status lane_divide_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);

LANE_API lane_status lane_divide_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API lane_status lane_divide_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API lane_status lane_divide_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API lane_status lane_divide_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API lane_status lane_divide_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t y, size_t n);
LANE_API lane_status lane_divide_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t y, size_t n);
LANE_API lane_status lane_divide_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t y, size_t n);
LANE_API lane_status lane_divide_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t y, size_t n);

LANE_API lane_status lane_divide_scalar_dividend_i8(int8_t *dst, int8_t x, const int8_t *y, size_t n);
LANE_API lane_status lane_divide_scalar_dividend_i16(int16_t *dst, int16_t x, const int16_t *y, size_t n);
LANE_API lane_status lane_divide_scalar_dividend_i32(int32_t *dst, int32_t x, const int32_t *y, size_t n);
LANE_API lane_status lane_divide_scalar_dividend_i64(int64_t *dst, int64_t x, const int64_t *y, size_t n);
LANE_API lane_status lane_divide_scalar_dividend_u8(uint8_t *dst, uint8_t x, const uint8_t *y, size_t n);
LANE_API lane_status lane_divide_scalar_dividend_u16(uint16_t *dst, uint16_t x, const uint16_t *y, size_t n);
LANE_API lane_status lane_divide_scalar_dividend_u32(uint32_t *dst, uint32_t x, const uint32_t *y, size_t n);
LANE_API lane_status lane_divide_scalar_dividend_u64(uint64_t *dst, uint64_t x, const uint64_t *y, size_t n);

/* dst[i] = x[i] % y[i], x[i] % y or x % y[i], by the same rules. It has the sign of x. */
LANE_API lane_status lane_remainder_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API lane_status lane_remainder_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API lane_status lane_remainder_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API lane_status lane_remainder_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API lane_status lane_remainder_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API lane_status lane_remainder_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API lane_status lane_remainder_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API lane_status lane_remainder_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);

LANE_API lane_status lane_remainder_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API lane_status lane_remainder_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API lane_status lane_remainder_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API lane_status lane_remainder_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API lane_status lane_remainder_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t y, size_t n);
LANE_API lane_status lane_remainder_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t y, size_t n);
LANE_API lane_status lane_remainder_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t y, size_t n);
LANE_API lane_status lane_remainder_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t y, size_t n);

LANE_API lane_status lane_remainder_scalar_dividend_i8(int8_t *dst, int8_t x, const int8_t *y, size_t n);
LANE_API lane_status lane_remainder_scalar_dividend_i16(int16_t *dst, int16_t x, const int16_t *y, size_t n);
LANE_API lane_status lane_remainder_scalar_dividend_i32(int32_t *dst, int32_t x, const int32_t *y, size_t n);
LANE_API lane_status lane_remainder_scalar_dividend_i64(int64_t *dst, int64_t x, const int64_t *y, size_t n);
LANE_API lane_status lane_remainder_scalar_dividend_u8(uint8_t *dst, uint8_t x, const uint8_t *y, size_t n);
LANE_API lane_status lane_remainder_scalar_dividend_u16(uint16_t *dst, uint16_t x, const uint16_t *y, size_t n);
LANE_API lane_status lane_remainder_scalar_dividend_u32(uint32_t *dst, uint32_t x, const uint32_t *y, size_t n);
LANE_API lane_status lane_remainder_scalar_dividend_u64(uint64_t *dst, uint64_t x, const uint64_t *y, size_t n);

/* Both at once: quotients in dst and remainders in rest, which must be two arrays. */
LANE_API lane_status lane_div_rem_i8(int8_t *dst, int8_t *rest, const int8_t *x, const int8_t *y, size_t n);
LANE_API lane_status lane_div_rem_i16(int16_t *dst, int16_t *rest, const int16_t *x, const int16_t *y, size_t n);
LANE_API lane_status lane_div_rem_i32(int32_t *dst, int32_t *rest, const int32_t *x, const int32_t *y, size_t n);
LANE_API lane_status lane_div_rem_i64(int64_t *dst, int64_t *rest, const int64_t *x, const int64_t *y, size_t n);
LANE_API lane_status lane_div_rem_u8(uint8_t *dst, uint8_t *rest, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API lane_status lane_div_rem_u16(uint16_t *dst, uint16_t *rest, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API lane_status lane_div_rem_u32(uint32_t *dst, uint32_t *rest, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API lane_status lane_div_rem_u64(uint64_t *dst, uint64_t *rest, const uint64_t *x, const uint64_t *y, size_t n);

LANE_API lane_status lane_div_rem_scalar_i8(int8_t *dst, int8_t *rest, const int8_t *x, int8_t y, size_t n);
LANE_API lane_status lane_div_rem_scalar_i16(int16_t *dst, int16_t *rest, const int16_t *x, int16_t y, size_t n);
LANE_API lane_status lane_div_rem_scalar_i32(int32_t *dst, int32_t *rest, const int32_t *x, int32_t y, size_t n);
LANE_API lane_status lane_div_rem_scalar_i64(int64_t *dst, int64_t *rest, const int64_t *x, int64_t y, size_t n);
LANE_API lane_status lane_div_rem_scalar_u8(uint8_t *dst, uint8_t *rest, const uint8_t *x, uint8_t y, size_t n);
LANE_API lane_status lane_div_rem_scalar_u16(uint16_t *dst, uint16_t *rest, const uint16_t *x, uint16_t y, size_t n);
LANE_API lane_status lane_div_rem_scalar_u32(uint32_t *dst, uint32_t *rest, const uint32_t *x, uint32_t y, size_t n);
LANE_API lane_status lane_div_rem_scalar_u64(uint64_t *dst, uint64_t *rest, const uint64_t *x, uint64_t y, size_t n);

LANE_API lane_status lane_div_rem_scalar_dividend_i8(int8_t *dst, int8_t *rest, int8_t x, const int8_t *y, size_t n);
LANE_API lane_status lane_div_rem_scalar_dividend_i16(int16_t *dst, int16_t *rest, int16_t x, const int16_t *y,
                                                      size_t n);
LANE_API lane_status lane_div_rem_scalar_dividend_i32(int32_t *dst, int32_t *rest, int32_t x, const int32_t *y,
                                                      size_t n);
LANE_API lane_status lane_div_rem_scalar_dividend_i64(int64_t *dst, int64_t *rest, int64_t x, const int64_t *y,
                                                      size_t n);
LANE_API lane_status lane_div_rem_scalar_dividend_u8(uint8_t *dst, uint8_t *rest, uint8_t x, const uint8_t *y,
                                                     size_t n);
LANE_API lane_status lane_div_rem_scalar_dividend_u16(uint16_t *dst, uint16_t *rest, uint16_t x, const uint16_t *y,
                                                      size_t n);
LANE_API lane_status lane_div_rem_scalar_dividend_u32(uint32_t *dst, uint32_t *rest, uint32_t x, const uint32_t *y,
                                                      size_t n);
LANE_API lane_status lane_div_rem_scalar_dividend_u64(uint64_t *dst, uint64_t *rest, uint64_t x, const uint64_t *y,
                                                      size_t n);

/* The quotient, correctly rounded. Division by zero gives an infinity or NaN. */
LANE_API void lane_divide_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_divide_f64(double *dst, const double *x, const double *y, size_t n);
LANE_API void lane_divide_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_divide_scalar_f64(double *dst, const double *x, double y, size_t n);
LANE_API void lane_divide_scalar_dividend_f32(float *dst, float x, const float *y, size_t n);
LANE_API void lane_divide_scalar_dividend_f64(double *dst, double x, const double *y, size_t n);

/* C's fmod, which is exact. */
LANE_API void lane_remainder_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_remainder_f64(double *dst, const double *x, const double *y, size_t n);
LANE_API void lane_remainder_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_remainder_scalar_f64(double *dst, const double *x, double y, size_t n);
LANE_API void lane_remainder_scalar_dividend_f32(float *dst, float x, const float *y, size_t n);
LANE_API void lane_remainder_scalar_dividend_f64(double *dst, double x, const double *y, size_t n);

/* C's remainder, which is exact: what is left by the nearest multiple of y. */
LANE_API void lane_ieee_remainder_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_ieee_remainder_f64(double *dst, const double *x, const double *y, size_t n);
LANE_API void lane_ieee_remainder_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_ieee_remainder_scalar_f64(double *dst, const double *x, double y, size_t n);
LANE_API void lane_ieee_remainder_scalar_dividend_f32(float *dst, float x, const float *y, size_t n);
LANE_API void lane_ieee_remainder_scalar_dividend_f64(double *dst, double x, const double *y, size_t n);

/* 1 / x[i] and sqrt(x[i]), correctly rounded, and the one of the other. */
LANE_API void lane_reciprocal_f32(float *dst, const float *x, size_t n);
LANE_API void lane_reciprocal_f64(double *dst, const double *x, size_t n);
LANE_API void lane_sqrt_f32(float *dst, const float *x, size_t n);
LANE_API void lane_sqrt_f64(double *dst, const double *x, size_t n);
LANE_API void lane_reciprocal_sqrt_f32(float *dst, const float *x, size_t n);
LANE_API void lane_reciprocal_sqrt_f64(double *dst, const double *x, size_t n);

#endif
