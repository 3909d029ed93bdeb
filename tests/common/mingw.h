/* What the tests take from glibc, and MinGW lacks or gets wrong. The build puts this before every test on Windows. */
#ifndef TESTS_COMMON_MINGW_H
#define TESTS_COMMON_MINGW_H

#include "simd/fused.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define M_PIl 3.141592653589793238462643383279502884L
#define M_LN2l 0.693147180559945309417232121458176568L
#define M_LN10l 2.302585092994045684017991454684364208L
#define M_LOG2El 1.442695040888963407359924681001892137L
#define M_LOG10El 0.434294481903251827651128918916605082L

/* The oracle is then the portable kernel's own, but the other kernels hold it to the processor's instruction. */
#define fma lane_fused_f64
#define fmaf lane_fused_f32

/* For decimal text alone, and they do not say where it ends. */
double schoolbook_double(const char *text);
float schoolbook_float(const char *text);
#define strtod(text, no_end) schoolbook_double(text)
#define strtof(text, no_end) schoolbook_float(text)

/* On the x87, no float is subnormal. */
#undef isnormal
#undef fpclassify
#define isnormal __builtin_isnormal
#define fpclassify(x) __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x)

long double exp10l(long double x);
double exp10(double x), roundeven(double x);
float exp10f(float x), roundevenf(float x);
char *stpcpy(char *to, const char *from);

#endif
