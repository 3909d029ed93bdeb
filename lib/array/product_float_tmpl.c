/* Products of floats. Exponents are split off and added as integers, so that only the result can overflow or underflow.
 * The mantissas are multiplied down columns of a 128-byte row, and the columns are then folded by halves. */
#define ROWS "array/rows/reduce.def"
#include "array/formula.h"
#include "simd/numeric.h"

#include <math.h>

/* Mantissas are below 2, so a column can take this many before it is split again. */
enum { ROW_VECTORS = 128 / VECTOR_BYTES, ROW = ROW_VECTORS * LANES, MOST_ROWS = 64 };

/* v as a mantissa from 1 to 2, with its exponent added to `exponents`. Zeros, infinities and NaN stay as they are. */
INLINE vec split(vec v, svec *exponents) {
    const uvec zero = {0}, one = (uvec)splat(1);
    uvec field = (uvec)v & INFINITY_BITS;
    if (UNLIKELY(any(unsigned_at_least(field - LEAST_NORMAL_BITS, zero + (INFINITY_BITS - LEAST_NORMAL_BITS))))) {
        const mask tiny = same_bits((vec)field, (vec)zero);
        v *= choose(tiny, splat((elem)LEAST_NORMAL_BITS), (vec)one);
        *exponents -= (svec)choose(tiny, splat_bits(MANTISSA_BITS), (vec)zero);
        field = (uvec)v & INFINITY_BITS;
        field = (uvec)choose(same_bits((vec)field, (vec)zero) | same_bits((vec)field, splat(HIGHEST)), (vec)one,
                             (vec)field);
    }
    *exponents += (svec)(field - one) >> MANTISSA_BITS;
    return (vec)((uvec)v - (field - one));
}

INLINE i64 total_of(svec exponents) {
    FOR_EACH_HALVING(bytes, elem) exponents += (svec)exchange((vec)exponents, bytes);
    return exponents[0];
}

INLINE elem joined(vec mantissas, i64 exponent) {
    FOR_EACH_HALVING(bytes, elem) mantissas *= exchange(mantissas, bytes);
    if (LIKELY(exponent > -EXPONENT_BIAS && exponent <= EXPONENT_BIAS)) return mantissas[0] * two_to_the((int)exponent);
    const int far = 4 * EXPONENT_BIAS, held = exponent > far ? far : exponent < -far ? -far : (int)exponent;
    return ELEM_BITS == 32 ? ldexpf(mantissas[0], held) : ldexp(mantissas[0], held);
}

/* For a count up to a vector's worth. */
INLINE vec mantissas_at(const formula *f, size_t at, size_t count, svec *exponents) {
    const vec factors = evaluate(f, at, count);
    return split(count < LANES ? choose(first_lanes(count), factors, splat(1)) : factors, exponents);
}

INLINE elem product_of(const formula *f, size_t n) {
    svec exponents = {0};
    if (LIKELY(is_short(n, LANES))) {
        const vec mantissas = mantissas_at(f, 0, n, &exponents);
        return joined(mantissas, total_of(exponents));
    }
    vec columns[ROW_VECTORS];
    UNROLLED for (size_t k = 0; k < ROW_VECTORS; k++) columns[k] = splat(1);
    i64 exponent = 0;
    size_t at = 0;
    while (n - at >= ROW) {
        const size_t rows = (n - at) / ROW, end = at + (rows < MOST_ROWS ? rows : MOST_ROWS) * ROW;
        NOT_UNROLLED for (; at < end; at += ROW) {
            UNROLLED for (size_t k = 0; k < ROW_VECTORS; k++) columns[k] *=
                mantissas_at(f, at + k * LANES, LANES, &exponents);
        }
        UNROLLED for (size_t k = 0; k < ROW_VECTORS; k++) columns[k] = split(columns[k], &exponents);
        exponent += total_of(exponents);
        exponents = (svec){0};
    }
    const size_t whole = (n - at) / LANES, rest = (n - at) % LANES;
    const vec last = rest ? mantissas_at(f, n - rest, rest, &exponents) : splat(1);
    UNROLLED for (size_t k = 0; k < ROW_VECTORS; k++) if (k <= whole) columns[k] *=
        k < whole ? mantissas_at(f, at + k * LANES, LANES, &exponents) : last;
    UNROLLED for (size_t k = 1; k < ROW_VECTORS; k++)
        columns[ROW_VECTORS - k - power_of_two_below(ROW_VECTORS - k + 1)] *= columns[ROW_VECTORS - k];
    return joined(columns[0], exponent + total_of(exponents));
}

static inline vec itself(vec x) { return x; }
static inline vec add(vec x, vec y) { return x + y; }
static inline vec subtract(vec x, vec y) { return x - y; }

#define PRODUCT_(n, ...) product_of(&(formula){__VA_ARGS__, .keeps_lanes = true}, n)

elem KERNEL(product)(const elem *x, size_t n) { return PRODUCT_(n, .of1 = itself, INPUTS1(x)); }
elem KERNEL(product_of_sums)(const elem *x, const elem *y, size_t n) { return PRODUCT_(n, .of2 = add, INPUTS2(x, y)); }
elem KERNEL(product_of_differences)(const elem *x, const elem *y, size_t n) {
    return PRODUCT_(n, .of2 = subtract, INPUTS2(x, y));
}
