/* Rounding, and a float's exponent and neighbours. */
#ifndef LANE_ROUNDING_H
#define LANE_ROUNDING_H

#include <lane/base.h>

/* The integer below, above, toward zero, nearest with halves to even, and nearest with halves away from zero. */
LANE_API void lane_floor_f32(float *dst, const float *x, size_t n);
LANE_API void lane_floor_f64(double *dst, const double *x, size_t n);
LANE_API void lane_ceiling_f32(float *dst, const float *x, size_t n);
LANE_API void lane_ceiling_f64(double *dst, const double *x, size_t n);
LANE_API void lane_truncate_f32(float *dst, const float *x, size_t n);
LANE_API void lane_truncate_f64(double *dst, const double *x, size_t n);
LANE_API void lane_round_f32(float *dst, const float *x, size_t n);
LANE_API void lane_round_f64(double *dst, const double *x, size_t n);
LANE_API void lane_round_away_f32(float *dst, const float *x, size_t n);
LANE_API void lane_round_away_f64(double *dst, const double *x, size_t n);

/* x[i] * 10^digits, rounded to an integer and scaled back, in the type's own arithmetic. An element too large to have
 * that digit stays. Digits beyond +-38 (f32) or +-308 (f64) count as that limit, and an unknown mode as the first. */
LANE_API void lane_round_digits_f32(float *dst, const float *x, int digits, lane_rounding mode, size_t n);
LANE_API void lane_round_digits_f64(double *dst, const double *x, int digits, lane_rounding mode, size_t n);

/* dst[i] = x[i] * 2^exponent, rounded once. */
LANE_API void lane_scale_b_f32(float *dst, const float *x, int exponent, size_t n);
LANE_API void lane_scale_b_f64(double *dst, const double *x, int exponent, size_t n);

/* dst[i] = floor(log2(|x[i]|)). Zero gives INT32_MIN; infinity and NaN give INT32_MAX. */
LANE_API void lane_ilogb_f32(int32_t *dst, const float *x, size_t n);
LANE_API void lane_ilogb_f64(int32_t *dst, const double *x, size_t n);

/* The next float toward +infinity or -infinity. */
LANE_API void lane_next_up_f32(float *dst, const float *x, size_t n);
LANE_API void lane_next_up_f64(double *dst, const double *x, size_t n);
LANE_API void lane_next_down_f32(float *dst, const float *x, size_t n);
LANE_API void lane_next_down_f64(double *dst, const double *x, size_t n);

#endif
