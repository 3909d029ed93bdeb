/* The type that the oracles are being compiled for. */
#ifndef TESTS_ARRAY_ORACLES_ELEMENT_H
#define TESTS_ARRAY_ORACLES_ELEMENT_H

#include "array/signatures.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef ELEM_NAME elem;
#define ORACLE static inline __attribute__((unused))

#if ELEM_FLOAT
#define MATH(name) _Generic((elem)0, f32 : name##f, f64 : name)
#define MINIMUM (-INFINITY)
#define MAXIMUM INFINITY
#define EPSILON (ELEM_BITS == 32 ? FLT_EPSILON : DBL_EPSILON)
#else
#define ONES (UINT64_MAX >> (64 - ELEM_BITS))
#define MINIMUM ((elem)(ELEM_SIGNED ? ~(ONES >> 1) : 0))
#define MAXIMUM ((elem)(ONES >> ELEM_SIGNED))
#endif

#if ELEM_FLOAT
ORACLE bool is_negative(elem x) { return signbit(x); }
ORACLE elem magnitude(elem x) { return MATH(fabs)(x); }
#else
ORACLE bool is_negative(elem x) { return ELEM_SIGNED && x >> (ELEM_BITS - 1); }
ORACLE u64 magnitude(elem x) { return (u64)(elem)(is_negative(x) ? -x : x) & ONES; }
#endif

#endif
