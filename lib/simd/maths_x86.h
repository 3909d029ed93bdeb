/* The vocabulary of maths.h on AVX2 and AVX-512. */
#ifndef LANE_SIMD_MATHS_X86_H
#define LANE_SIMD_MATHS_X86_H

#if VECTOR_BYTES == 64

#define TABLE_SIZE BY_TYPE(32, 16)

/* On Zen 4, picking from two registers holds up the multipliers. */
INLINE vec entry_times(const elem *table, size_t size, elem factor, uvec index) {
    if (size == LANES) return OF_ELEM(permutexvar)((raw)index, load(table) * factor);
    return OF_ELEM(permutex2var)(load(table) * factor, (raw)index, load(table + LANES) * factor);
}

INLINE vec table_entry(const elem *table, size_t size, uvec index) { return entry_times(table, size, 1, index); }

#define NATIVE_EXPONENTS
INLINE vec times_power_of_two(vec v, vec k) { return OF_ELEM(scalef)(v, k); }

INLINE vec times_normal_power(vec v, vec k) { return times_power_of_two(v, k); }

INLINE vec scaled_entry(const elem *table, size_t size, elem factor, vec k, uvec k_bits) {
    return times_power_of_two(entry_times(table, size, factor, k_bits), k);
}

INLINE vec saturating_power_of_two(vec v, vec k) {
    enum { LESSER_MAGNITUDE = 10 }; /* which also drops a NaN */
    return times_power_of_two(OF_ELEM(range)(v, splat(4), LESSER_MAGNITUDE), k);
}

/* Newton's steps from a 14-bit estimate outrun the instruction. The first of two leans, to centre its error on 0. */
#define NATIVE_NORMAL_ROOT
INLINE vec normal_root(vec v) {
    vec inverse = reciprocal_root_estimate(v), root = v * inverse, half = (vec)((uvec)inverse - LEAST_NORMAL_BITS);
    if (ELEM_BITS == 64) {
        vec miss = mul_add(-root, half, splat((elem)(0.5 + 0x1.8p-29)));
        root = mul_add(root, miss, root);
        half = mul_add(half, miss, half);
    }
    return mul_add(mul_add(-root, root, v), half, root);
}

#define POSITIVE_OR_NAN (_MM_MANT_SIGN_zero | _MM_MANT_SIGN_nan) /* so that -0 is 0 */

INLINE float_parts parts_of(guard *g, vec v) {
    (void)g;
    vec mantissa = OF_ELEM(getmant)(v, _MM_MANT_NORM_p75_1p5, POSITIVE_OR_NAN);
    return (float_parts){mantissa, OF_ELEM(getexp)(v) - OF_ELEM(getexp)(mantissa)};
}

/* The pieces centre on fifteenths, so the first and the last are half as wide. */
#define STEPS_PER_BINADE 1
INLINE table_parts table_parts_of(guard *g, vec v) {
    (void)g;
    vec mantissa = OF_ELEM(getmant)(v, _MM_MANT_NORM_1_2, POSITIVE_OR_NAN);
    return (table_parts){mantissa, OF_ELEM(getexp)(v), (uvec)mul_add(mantissa, splat(15), splat(ROUNDER + 1))};
}

#elif ELEM_BITS == 32

#define TABLE_SIZE 8
INLINE vec table_entry(const elem *table, size_t size, uvec index) {
    (void)size;
    return _mm256_permutevar8x32_ps(load(table), (raw)index);
}

/* The shift brings the index along with the exponent, so the table has it taken off beforehand. */
INLINE vec scaled_entry(const elem *table, size_t size, elem factor, vec k, uvec k_bits) {
    (void)size, (void)k;
    const uvec entries = (uvec)(load(table) * factor) - bits_of(1) - ((uvec){0, 1, 2, 3, 4, 5, 6, 7} << 20);
    return (vec)((uvec)_mm256_permutevar8x32_epi32((raw)entries, (raw)k_bits) + (k_bits << 20));
}

/* The first piece starts 7/256 below 1. */
#define STEPS_PER_BINADE 8
INLINE table_parts table_parts_of_normal(vec v) {
    svec moved = (svec)v - (selem)bits_of(1 - 7.0f / 256), steps = moved >> 20;
    return (table_parts){(vec)((svec)v - (moved & -(selem)LEAST_NORMAL_BITS)), __builtin_convertvector(steps, vec),
                         (uvec)steps};
}

INLINE table_parts table_parts_of(guard *g, vec v) {
    if (is_positive_normal(g, v)) return table_parts_of_normal(v);
    table_parts parts = table_parts_of_normal(normalised(v));
    parts.steps = true_exponent(v, parts.steps, STEPS_PER_BINADE);
    return parts;
}

#endif

#endif
