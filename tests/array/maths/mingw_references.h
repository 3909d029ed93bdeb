/* In place of MinGW's, which reduce an angle by only 66 bits of pi, and cancel near 1. */
#ifndef TESTS_ARRAY_MATHS_MINGW_REFERENCES_H
#define TESTS_ARRAY_MATHS_MINGW_REFERENCES_H

#include "array/maths/huge_angles.h"

#include <math.h>

/* The reduction is liblane's, which stand_ins.c holds to glibc's. An angle that is no double is at most pi / 2. */
static inline long double turned_sine(long double x, unsigned quarters) {
    if (fabsl(x) > 1 && x == (double)x) {
        const reduced_angle r = lane_reduce_angle((double)x);
        x = (long double)r.high + r.low;
        quarters += r.quarters;
    }
    return (quarters & 2 ? -1 : 1) * (quarters & 1 ? cosl(x) : sinl(x));
}

static inline long double careful_sin(long double x) { return turned_sine(x, 0); }
static inline long double careful_cos(long double x) { return turned_sine(x, 1); }
static inline long double careful_tan(long double x) { return careful_sin(x) / careful_cos(x); }
static inline long double careful_asin(long double x) { return atan2l(x, sqrtl((1 - x) * (1 + x))); }
static inline long double careful_acos(long double x) { return 2 * atan2l(sqrtl(1 - x), sqrtl(1 + x)); }
static inline long double careful_acosh(long double x) {
    return x < 1 ? NAN : log1pl(x - 1 + sqrtl((x - 1) * (x + 1)));
}

#define sinl careful_sin
#define cosl careful_cos
#define tanl careful_tan
#define asinl careful_asin
#define acosl careful_acos
#define acoshl careful_acosh

#endif
