/* The terms of sums and products, and whole statistics. */
#ifndef TESTS_ARRAY_ORACLES_REDUCE_H
#define TESTS_ARRAY_ORACLES_REDUCE_H

#include "element.h"

#if ELEM_FLOAT
typedef elem wide;
#else
typedef u64 wide;
#endif

ORACLE wide widened(elem x) { return (wide)x; }
ORACLE wide wide_square(elem x) { return widened(x) * widened(x); }
ORACLE wide wide_product(elem x, elem y) { return widened(x) * widened(y); }
ORACLE wide wide_sum(elem x, elem y) { return widened(x) + widened(y); }
ORACLE wide wide_difference(elem x, elem y) { return widened(x) - widened(y); }
ORACLE bool differ(elem x, elem y) { return x != y; }

#if ELEM_FLOAT

/* Wide enough that no square overflows. The benchmark uses elem, as a user would. */
#ifndef ROOMY
#define ROOMY long double
#define ROOMY_ROOT sqrtl
#endif

/* The bound that docs/arrays.md states. */
#define STATISTIC_ERROR (32 * EPSILON)

ORACLE elem squared_difference(elem x, elem y) { return (x - y) * (x - y); }

ORACLE elem average(const elem *x, size_t n) {
    ROOMY sum = 0, sizes = 0;
    for (size_t i = 0; i < n; i++) {
        sum += x[i];
        sizes += magnitude(x[i]);
    }
    ALLOW_ERROR(0, (double)(STATISTIC_ERROR * sizes / n));
    return (elem)(sum / n);
}

ORACLE elem root_of(ROOMY squares) {
    ALLOW_ERROR(STATISTIC_ERROR, 0);
    return (elem)ROOMY_ROOT(squares);
}

ORACLE elem standard_deviation(const elem *x, size_t n) {
    ROOMY sum = 0, squares = 0;
    for (size_t i = 0; i < n; i++) sum += (ROOMY)x[i] - x[0];
    ROOMY mean = sum / n;
    for (size_t i = 0; i < n; i++) squares += ((ROOMY)x[i] - x[0] - mean) * ((ROOMY)x[i] - x[0] - mean);
    return root_of(squares / n);
}

ORACLE elem norm(const elem *x, size_t n) {
    ROOMY squares = 0;
    for (size_t i = 0; i < n; i++) squares += (ROOMY)x[i] * x[i];
    return root_of(squares);
}

ORACLE elem distance(const elem *x, const elem *y, size_t n) {
    ROOMY squares = 0;
    for (size_t i = 0; i < n; i++) squares += ((ROOMY)x[i] - y[i]) * ((ROOMY)x[i] - y[i]);
    return root_of(squares);
}

ORACLE elem cosine_similarity(const elem *x, const elem *y, size_t n) {
    ROOMY xy = 0, xx = 0, yy = 0;
    for (size_t i = 0; i < n; i++) {
        xy += (ROOMY)x[i] * y[i];
        xx += (ROOMY)x[i] * x[i];
        yy += (ROOMY)y[i] * y[i];
    }
    ALLOW_ERROR(0, STATISTIC_ERROR);
    return (elem)(xy / (ROOMY_ROOT(xx) * ROOMY_ROOT(yy)));
}

#else

ORACLE f64 average(const elem *x, size_t n) {
#if ELEM_BITS == 64 && !defined __SIZEOF_INT128__
    /* Both parts are exact as doubles, for n up to 2^21. */
    i64 high = 0, low = 0;
    for (size_t i = 0; i < n; i++) high += (i64)(x[i] >> 32), low += (u32)x[i];
    return ((f64)high * 0x1p32 + (f64)low) / (f64)n;
#else
#if ELEM_BITS == 64
    __int128 sum = 0;
#else
    i64 sum = 0;
#endif
    for (size_t i = 0; i < n; i++) sum += x[i];
    return (f64)sum / (f64)n;
#endif
}

#endif

#endif
