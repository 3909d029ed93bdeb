/* The vocabulary of maths.h on AVX2 and AVX-512. */
#ifndef LANE_SIMD_MATHS_X86_H
#define LANE_SIMD_MATHS_X86_H

#define ON_REALS(name) BY_TYPE(MM(name##_ps), MM(name##_pd))

#if VECTOR_BYTES == 64

#define TABLE_SIZE BY_TYPE(32, 16)
INLINE vec table_entry(const elem *table, uvec index) {
    return ON_REALS(permutex2var)(load(table), (raw)index, load(table + LANES));
}

#define NATIVE_EXPONENTS
INLINE vec times_power_of_two(vec v, vec k) { return ON_REALS(scalef)(v, k); }

INLINE vec saturating_power_of_two(vec v, vec k, uvec k_bits) {
    enum { LESSER_MAGNITUDE = 10 }; /* which also drops a NaN */
    (void)k_bits;
    return times_power_of_two(ON_REALS(range)(v, splat(4), LESSER_MAGNITUDE), k);
}

#define POSITIVE_OR_NAN (_MM_MANT_SIGN_zero | _MM_MANT_SIGN_nan) /* so that -0 is 0 */

INLINE float_parts parts_of(vec v) {
    vec mantissa = ON_REALS(getmant)(v, _MM_MANT_NORM_p75_1p5, POSITIVE_OR_NAN);
    return (float_parts){mantissa, ON_REALS(getexp)(v) - ON_REALS(getexp)(mantissa)};
}

/* As parts_of, but with the mantissa from 1 to 2. Only this target has it. */
INLINE float_parts plain_parts_of(vec v) {
    return (float_parts){ON_REALS(getmant)(v, _MM_MANT_NORM_1_2, POSITIVE_OR_NAN), ON_REALS(getexp)(v)};
}

#elif ELEM_BITS == 32

#define TABLE_SIZE 8
INLINE vec table_entry(const elem *table, uvec index) { return _mm256_permutevar8x32_ps(load(table), (raw)index); }

#endif

#endif
