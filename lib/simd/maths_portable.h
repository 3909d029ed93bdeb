/* The vocabulary of maths.h in plain C. */
#ifndef LANE_SIMD_MATHS_PORTABLE_H
#define LANE_SIMD_MATHS_PORTABLE_H

#if !IS_PORTABLE
INLINE vec mul_add(vec a, vec b, vec c) { return fused_multiply_add(a, b, c); }
INLINE vec fused(vec a, vec b, vec c) { return fused_multiply_add(a, b, c); }
#else
INLINE vec mul_add(vec a, vec b, vec c) { return a * b + c; }

INLINE vec fused(vec a, vec b, vec c) {
#if ELEM_BITS == 32
    typedef f64 wide __attribute__((vector_size(2 * VECTOR_BYTES)));
    wide product = __builtin_convertvector(a, wide) * __builtin_convertvector(b, wide);
    return __builtin_convertvector(product + __builtin_convertvector(c, wide), vec);
#else
    /* Dekker's product and Knuth's sum. Splitting by a mask cannot overflow. */
    vec a_high = (vec)((uvec)a & ALL_BITS << 27), a_low = a - a_high, product = a * b;
    vec b_high = (vec)((uvec)b & ALL_BITS << 27), b_low = b - b_high;
    vec product_error = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low;
    vec sum = product + c, from_c = sum - product, sum_error = (product - (sum - from_c)) + (c - from_c);
    return sum + (sum_error + product_error);
#endif
}
#endif

#ifndef TABLE_SIZE
#define TABLE_SIZE 1
INLINE vec table_entry(const elem *table, size_t size, uvec index) {
    (void)size, (void)index;
    return splat(table[0]);
}

INLINE vec scaled_entry(const elem *table, size_t size, elem factor, vec k, uvec k_bits) {
    (void)table, (void)size, (void)k;
    return (vec)((k_bits << MANTISSA_BITS) + (bits_of(factor) - bits_of(1)));
}
#endif

#ifndef NATIVE_NORMAL_ROOT
INLINE vec normal_root(vec v) { return square_root(v); }
#endif

#ifndef NATIVE_EXPONENTS
INLINE vec times_normal_power(vec v, vec k) { return v * power_of_two(k); }

/* In two steps, each by a normal number. The first is exact. */
INLINE vec times_power_of_two(vec v, vec k) {
    uvec both = (uvec)(k + (ROUNDER / TABLE_SIZE + 2 * EXPONENT_BIAS)) / TABLE_SIZE, half = both >> 1;
    return v * (vec)(half << MANTISSA_BITS) * (vec)((both - half) << MANTISSA_BITS);
}

INLINE vec saturating_power_of_two(vec v, vec k) {
    const vec limit = splat(EXPONENT_BIAS + 2 * MANTISSA_BITS);
    return times_power_of_two(choose(less(limit, magnitude(k)), splat(1), v), at_least(at_most(k, limit), -limit));
}

INLINE float_parts parts_of_normal(vec v) {
    const uelem half_binade = (uelem)1 << (MANTISSA_BITS - 1);
    uvec moved = (uvec)v + half_binade;
    return (float_parts){(vec)((moved & (2 * half_binade - 1)) + (uvec)splat((elem)0.75)),
                         (vec)(moved >> MANTISSA_BITS | (uvec)splat(ROUNDER)) - (ROUNDER + EXPONENT_BIAS)};
}

INLINE float_parts parts_of(guard *g, vec v) {
    if (is_positive_normal(g, v)) return parts_of_normal(v);
    float_parts parts = parts_of_normal(normalised(v));
    parts.exponent = true_exponent(v, parts.exponent, 1);
    return parts;
}
#endif

#endif
