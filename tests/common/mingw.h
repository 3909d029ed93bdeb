/* What the tests take from glibc, and MinGW lacks or gets wrong. The build puts this before every test on Windows. */
#ifndef TESTS_COMMON_MINGW_H
#define TESTS_COMMON_MINGW_H

#include "simd/fused.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define M_PIl 3.141592653589793238462643383279502884L
#define M_LN2l 0.693147180559945309417232121458176568L
#define M_LN10l 2.302585092994045684017991454684364208L
#define M_LOG2El 1.442695040888963407359924681001892137L
#define M_LOG10El 0.434294481903251827651128918916605082L

/* The oracle is then the portable kernel's own, but the other kernels hold it to the processor's instruction. */
#define fma lane_fused_f64
#define fmaf lane_fused_f32

static inline long double exp10l(long double x) { return powl(10, x); }
static inline double exp10(double x) { return (double)exp10l(x); }
static inline float exp10f(float x) { return (float)exp10l(x); }

static inline double roundeven(double x) { return fabs(x - trunc(x)) == 0.5 ? 2 * round(x / 2) : round(x); }
static inline float roundevenf(float x) { return (float)roundeven(x); }

#define stpcpy copy_to_end
static inline char *copy_to_end(char *to, const char *from) { return (char *)mempcpy(to, from, strlen(from) + 1) - 1; }

#endif
