/* Peer: plain loops round libm. */
#include "simd/scalars.h"

#include <stddef.h>

typedef ELEM_NAME number;
#include "maths/plain.h"

#define NAME(name) NAME_(name, ELEM_NAME)
#define NAME_(name, type) NAME__(name, type)
#define NAME__(name, type) lane_##name##_##type
#define LOOP(name, body, ...)                                                                                          \
    void NAME(name)(number * dst, __VA_ARGS__, size_t n);                                                              \
    void NAME(name)(number * dst, __VA_ARGS__, size_t n) {                                                             \
        for (size_t i = 0; i < n; i++) body;                                                                           \
    }
#define UNARY_LOOP(name) LOOP(name, dst[i] = plain_##name(x[i]), const number *x)
#define BINARY_LOOP(name) LOOP(name, dst[i] = plain_##name(x[i], y[i]), const number *x, const number *y)
#define BINARY_X_LOOP(name) LOOP(name, dst[i] = plain_##name(x, y[i]), number x, const number *y)
#define BINARY_Y_LOOP(name) LOOP(name, dst[i] = plain_##name(x[i], y), const number *x, number y)
#define BY_EXPONENT_LOOP(name) LOOP(name, dst[i] = plain_##name(x[i], y), const number *x, int y)
#define UNARY_PAIR_LOOP(name) LOOP(name, plain_##name(x[i], &dst[i], &cosines[i]), number *cosines, const number *x)
#define WHOLE_ARRAY_LOOP(name) /* the vector peers have softmax */

static void plain_sincos(number x, number *sine, number *cosine) { LIBM(sincos)(x, sine, cosine); }
static void plain_sincospi(number x, number *sine, number *cosine) { *sine = plain_sinpi(x), *cosine = plain_cospi(x); }

#define MATHS(name, operands, ...) operands##_LOOP(name)
#include "array/maths/maths.def"
