/* Each maths function from libm, in the type `number`, which the includer defines. In a wider type than the element's
 * these are a reference; in its own, the plain loops that the benchmarks race. */
#ifndef TESTS_ARRAY_MATHS_PLAIN_H
#define TESTS_ARRAY_MATHS_PLAIN_H

#include <math.h>
#ifdef _WIN32
#include "mingw_references.h"
#endif

#define LIBM(name) _Generic((number)0, float : name##f, double : name, long double : name##l)
#define PLAIN static inline __attribute__((unused)) number
#define PI ((number)M_PIl)

#define FROM_LIBM(name)                                                                                                \
    PLAIN plain_##name(number x) { return LIBM(name)(x); }
/* clang-format off */
FROM_LIBM(exp) FROM_LIBM(exp2) FROM_LIBM(exp10) FROM_LIBM(expm1)
FROM_LIBM(log) FROM_LIBM(log2) FROM_LIBM(log10) FROM_LIBM(log1p) FROM_LIBM(cbrt)
FROM_LIBM(sin) FROM_LIBM(cos) FROM_LIBM(tan) FROM_LIBM(asin) FROM_LIBM(acos) FROM_LIBM(atan)
FROM_LIBM(sinh) FROM_LIBM(cosh) FROM_LIBM(tanh) FROM_LIBM(asinh) FROM_LIBM(acosh) FROM_LIBM(atanh)
PLAIN plain_pow(number x, number y) { return LIBM(pow)(x, y); }
/* clang-format on */
#define plain_pow_scalar plain_pow
#define plain_pow_scalar_base plain_pow
PLAIN plain_hypot(number x, number y) { return LIBM(hypot)(x, y); }
PLAIN plain_atan2(number y, number x) { return LIBM(atan2)(y, x); }

PLAIN plain_exp2m1(number x) { return x > 1 ? plain_exp2(x) - 1 : plain_expm1(x * (number)M_LN2l); }
PLAIN plain_exp10m1(number x) { return x > 0.25f ? plain_exp10(x) - 1 : plain_expm1(x * (number)M_LN10l); }
PLAIN plain_log2p1(number x) { return plain_log1p(x) * (number)M_LOG2El; }
PLAIN plain_log10p1(number x) { return plain_log1p(x) * (number)M_LOG10El; }
PLAIN plain_sigmoid(number x) { return 1 / (1 + plain_exp(-x)); }
PLAIN plain_degrees(number x) { return x * (180 / PI); }
PLAIN plain_radians(number x) { return x * (PI / 180); }
PLAIN plain_asinpi(number x) { return plain_asin(x) / PI; }
PLAIN plain_acospi(number x) { return plain_acos(x) / PI; }
PLAIN plain_atanpi(number x) { return plain_atan(x) / PI; }
PLAIN plain_atan2pi(number y, number x) { return plain_atan2(y, x) / PI; }

PLAIN plain_root_n(number x, number degree) {
    int odd = (long)degree % 2 != 0;
    if (degree == 0 || (x < 0 && !odd)) return NAN;
    number size = plain_pow(LIBM(fabs)(x), 1 / degree);
    return odd ? LIBM(copysign)(size, x) : size;
}

PLAIN beyond_even(number x) { return x - 2 * LIBM(rint)(x / 2); }

PLAIN plain_sinpi(number x) {
    number r = beyond_even(x);
    if (LIBM(fabs)(r) > 0.5f) r = LIBM(copysign)(1, r) - r;
    return r == 0 ? LIBM(copysign)(0, x) : plain_sin(PI * r);
}

PLAIN plain_cospi(number x) { return plain_sin(PI * (0.5f - LIBM(fabs)(beyond_even(x)))); }
PLAIN plain_tanpi(number x) { return plain_sinpi(x) / plain_cospi(x); }

#endif
