/* Exponentials, logarithms, powers and trigonometry. Manual: docs/maths.md.
 *
 * These need the default rounding mode. Bounds are in units in the last place (ULP) of the true result. NaN,
 * infinities, signed zeros and subnormals give the values of C's Annex F; exception flags and errno are unspecified. An
 * element's result does not depend on its position, but its last bits may depend on the instruction set. */
#ifndef LANE_MATHS_H
#define LANE_MATHS_H

#include <lane/base.h>

/* The exponentials: base^x[i]. Within 2 ULP. */
LANE_API void lane_exp_f32(float *dst, const float *x, size_t n);
LANE_API void lane_exp_f64(double *dst, const double *x, size_t n);
LANE_API void lane_exp2_f32(float *dst, const float *x, size_t n);
LANE_API void lane_exp2_f64(double *dst, const double *x, size_t n);
LANE_API void lane_exp10_f32(float *dst, const float *x, size_t n);
LANE_API void lane_exp10_f64(double *dst, const double *x, size_t n);

/* base^x[i] - 1, which stays accurate near 0. Within 2 ULP. */
LANE_API void lane_expm1_f32(float *dst, const float *x, size_t n);
LANE_API void lane_expm1_f64(double *dst, const double *x, size_t n);
LANE_API void lane_exp2m1_f32(float *dst, const float *x, size_t n);
LANE_API void lane_exp2m1_f64(double *dst, const double *x, size_t n);
LANE_API void lane_exp10m1_f32(float *dst, const float *x, size_t n);
LANE_API void lane_exp10m1_f64(double *dst, const double *x, size_t n);

/* The logarithms. Within 2 ULP. */
LANE_API void lane_log_f32(float *dst, const float *x, size_t n);
LANE_API void lane_log_f64(double *dst, const double *x, size_t n);
LANE_API void lane_log2_f32(float *dst, const float *x, size_t n);
LANE_API void lane_log2_f64(double *dst, const double *x, size_t n);
LANE_API void lane_log10_f32(float *dst, const float *x, size_t n);
LANE_API void lane_log10_f64(double *dst, const double *x, size_t n);

/* The logarithms of 1 + x[i], which stay accurate near 0. Within 2 ULP. */
LANE_API void lane_log1p_f32(float *dst, const float *x, size_t n);
LANE_API void lane_log1p_f64(double *dst, const double *x, size_t n);
LANE_API void lane_log2p1_f32(float *dst, const float *x, size_t n);
LANE_API void lane_log2p1_f64(double *dst, const double *x, size_t n);
LANE_API void lane_log10p1_f32(float *dst, const float *x, size_t n);
LANE_API void lane_log10p1_f64(double *dst, const double *x, size_t n);

/* x^y, with the special cases of C's pow. Within 3.5 ULP. */
LANE_API void lane_pow_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_pow_f64(double *dst, const double *x, const double *y, size_t n);
LANE_API void lane_pow_scalar_f32(float *dst, const float *x, float y, size_t n);
LANE_API void lane_pow_scalar_f64(double *dst, const double *x, double y, size_t n);
LANE_API void lane_pow_scalar_base_f32(float *dst, float x, const float *y, size_t n);
LANE_API void lane_pow_scalar_base_f64(double *dst, double x, const double *y, size_t n);

/* The cube root. Within 3.5 ULP. */
LANE_API void lane_cbrt_f32(float *dst, const float *x, size_t n);
LANE_API void lane_cbrt_f64(double *dst, const double *x, size_t n);

/* x[i]^(1 / degree), as C23's rootn: odd roots keep the sign, and even roots of negative numbers and all 0th roots are
 * NaN. Within 3.5 ULP. */
LANE_API void lane_root_n_f32(float *dst, const float *x, int degree, size_t n);
LANE_API void lane_root_n_f64(double *dst, const double *x, int degree, size_t n);

/* sqrt(x[i]^2 + y[i]^2), without overflow or underflow on the way. Within 3.5 ULP. */
LANE_API void lane_hypot_f32(float *dst, const float *x, const float *y, size_t n);
LANE_API void lane_hypot_f64(double *dst, const double *x, const double *y, size_t n);

/* 1 / (1 + e^-x[i]). Within 3.5 ULP. */
LANE_API void lane_sigmoid_f32(float *dst, const float *x, size_t n);
LANE_API void lane_sigmoid_f64(double *dst, const double *x, size_t n);

/* e^x[i] over the sum of all e^x[j]. Finite inputs of any size give finite results, and -infinity gives 0. Every result
 * is NaN if an input is NaN or +infinity, or all are -infinity. The error is at most 32 + max(x) - x[i] ULP. */
LANE_API void lane_softmax_f32(float *dst, const float *x, size_t n);
LANE_API void lane_softmax_f64(double *dst, const double *x, size_t n);

/* Of an angle in radians, however large. Within 3.5 ULP. */
LANE_API void lane_sin_f32(float *dst, const float *x, size_t n);
LANE_API void lane_sin_f64(double *dst, const double *x, size_t n);
LANE_API void lane_cos_f32(float *dst, const float *x, size_t n);
LANE_API void lane_cos_f64(double *dst, const double *x, size_t n);
LANE_API void lane_tan_f32(float *dst, const float *x, size_t n);
LANE_API void lane_tan_f64(double *dst, const double *x, size_t n);
LANE_API void lane_sincos_f32(float *sines, float *cosines, const float *x, size_t n);
LANE_API void lane_sincos_f64(double *sines, double *cosines, const double *x, size_t n);

/* Of the angle pi * x[i]. Within 3.5 ULP. */
LANE_API void lane_sinpi_f32(float *dst, const float *x, size_t n);
LANE_API void lane_sinpi_f64(double *dst, const double *x, size_t n);
LANE_API void lane_cospi_f32(float *dst, const float *x, size_t n);
LANE_API void lane_cospi_f64(double *dst, const double *x, size_t n);
LANE_API void lane_tanpi_f32(float *dst, const float *x, size_t n);
LANE_API void lane_tanpi_f64(double *dst, const double *x, size_t n);
LANE_API void lane_sincospi_f32(float *sines, float *cosines, const float *x, size_t n);
LANE_API void lane_sincospi_f64(double *sines, double *cosines, const double *x, size_t n);

/* The inverses, in radians. atan2 is the angle of the point (x[i], y[i]), and takes y first. Within 3.5 ULP. */
LANE_API void lane_asin_f32(float *dst, const float *x, size_t n);
LANE_API void lane_asin_f64(double *dst, const double *x, size_t n);
LANE_API void lane_acos_f32(float *dst, const float *x, size_t n);
LANE_API void lane_acos_f64(double *dst, const double *x, size_t n);
LANE_API void lane_atan_f32(float *dst, const float *x, size_t n);
LANE_API void lane_atan_f64(double *dst, const double *x, size_t n);
LANE_API void lane_atan2_f32(float *dst, const float *y, const float *x, size_t n);
LANE_API void lane_atan2_f64(double *dst, const double *y, const double *x, size_t n);

/* The same, divided by pi. Within 3.5 ULP. */
LANE_API void lane_asinpi_f32(float *dst, const float *x, size_t n);
LANE_API void lane_asinpi_f64(double *dst, const double *x, size_t n);
LANE_API void lane_acospi_f32(float *dst, const float *x, size_t n);
LANE_API void lane_acospi_f64(double *dst, const double *x, size_t n);
LANE_API void lane_atanpi_f32(float *dst, const float *x, size_t n);
LANE_API void lane_atanpi_f64(double *dst, const double *x, size_t n);
LANE_API void lane_atan2pi_f32(float *dst, const float *y, const float *x, size_t n);
LANE_API void lane_atan2pi_f64(double *dst, const double *y, const double *x, size_t n);

/* The hyperbolic functions and their inverses. Within 3.5 ULP. */
LANE_API void lane_sinh_f32(float *dst, const float *x, size_t n);
LANE_API void lane_sinh_f64(double *dst, const double *x, size_t n);
LANE_API void lane_cosh_f32(float *dst, const float *x, size_t n);
LANE_API void lane_cosh_f64(double *dst, const double *x, size_t n);
LANE_API void lane_tanh_f32(float *dst, const float *x, size_t n);
LANE_API void lane_tanh_f64(double *dst, const double *x, size_t n);
LANE_API void lane_asinh_f32(float *dst, const float *x, size_t n);
LANE_API void lane_asinh_f64(double *dst, const double *x, size_t n);
LANE_API void lane_acosh_f32(float *dst, const float *x, size_t n);
LANE_API void lane_acosh_f64(double *dst, const double *x, size_t n);
LANE_API void lane_atanh_f32(float *dst, const float *x, size_t n);
LANE_API void lane_atanh_f64(double *dst, const double *x, size_t n);

/* Radians to degrees, and degrees to radians. Within 2 ULP. */
LANE_API void lane_degrees_f32(float *dst, const float *x, size_t n);
LANE_API void lane_degrees_f64(double *dst, const double *x, size_t n);
LANE_API void lane_radians_f32(float *dst, const float *x, size_t n);
LANE_API void lane_radians_f64(double *dst, const double *x, size_t n);

#endif
