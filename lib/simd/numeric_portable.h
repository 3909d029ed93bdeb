/* The vocabulary of numeric.h in plain C. */
#ifndef LANE_SIMD_NUMERIC_PORTABLE_H
#define LANE_SIMD_NUMERIC_PORTABLE_H

#include "simd/fused.h"
#include "simd/simd.h"

#if VECTOR_BYTES != 64
INLINE mask either(mask a, mask b) { return a | b; }
INLINE mask both(mask a, mask b) { return a & b; }
INLINE mask same_bits(vec a, vec b) { return (svec)a == (svec)b; }
INLINE mask share_no_bits(vec a, vec b) { return ((svec)a & (svec)b) == 0; }
INLINE mask less_or_equal(vec a, vec b) { return (mask)(a <= b); }
#endif

#ifndef NATIVE_UNORDERED
INLINE mask ordered(vec a, vec b) { return equal(a, a) & equal(b, b); }
INLINE mask unordered(vec a, vec b) { return invert(ordered(a, b)); }
#endif

#if VECTOR_BYTES == 16
INLINE bool every(mask m) { return !any(~m); }

INLINE size_t first_set(mask m) {
    u64x2 halves = (u64x2)m;
    u64 half = halves[0] ? halves[0] : halves[1];
    int bit = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? __builtin_ctzll(half) : __builtin_clzll(half);
    return (size_t)(bit + (halves[0] ? 0 : 64)) / ELEM_BITS;
}
#endif

#ifndef NATIVE_ORDER
/* On Arm, clang would take fmaxnm and fminnm for a constant bound, and they let a signalling NaN through. */
INLINE vec as_bound(vec b) { return ELEM_FLOAT && !LANE_BUILDS_X86 ? in_register(b) : b; }
INLINE vec larger(vec a, vec b) { return choose(less(as_bound(b), a), a, b); }
INLINE vec smaller(vec a, vec b) { return choose(less(a, as_bound(b)), a, b); }
#endif

#ifndef NATIVE_UNSIGNED_LARGER
INLINE uvec unsigned_larger(uvec a, uvec b) { return a ^ b ^ unsigned_min(a, b); }
#endif

#if VECTOR_BYTES == 16
INLINE vec exchange(vec v, size_t bytes) {
    if (bytes == 8) return (vec)(u64v){((u64v)v)[1], ((u64v)v)[0]};
    if (bytes == 4) return (vec)(u32v){((u32v)v)[1], ((u32v)v)[0], ((u32v)v)[3], ((u32v)v)[2]};
    return bytes == 2 ? (vec)((u32v)v << 16 | (u32v)v >> 16) : (vec)((u16v)v << 8 | (u16v)v >> 8);
}
#endif

#if ELEM_FLOAT

#ifndef NATIVE_FLOAT_ARITHMETIC
INLINE vec fused_multiply_add(vec a, vec b, vec c) {
    UNROLLED for (size_t lane = 0; lane < LANES; lane++) a[lane] =
        ELEM_BITS == 32 ? FUSED_F32(a[lane], b[lane], c[lane]) : FUSED_F64(a[lane], b[lane], c[lane]);
    return a;
}

INLINE vec square_root(vec v) {
    UNROLLED for (size_t lane = 0; lane < LANES; lane++) v[lane] =
        ELEM_BITS == 32 ? __builtin_sqrtf(v[lane]) : __builtin_sqrt(v[lane]);
    return v;
}

INLINE vec with_sign_of(vec v, vec sign) { return (vec)((uvec)magnitude(v) | ((uvec)sign & TOP_BIT)); }

/* Adding 2^MANTISSA_BITS leaves one of the two nearest integers, whatever the rounding mode. */
INLINE vec round_toward_zero(vec v) {
    const vec whole = splat((elem)LEAST_NORMAL_BITS);
    vec size = smaller(magnitude(v), whole), near = size + whole - whole;
    return choose(less(size, whole), with_sign_of(choose(less(size, near), near - 1, near), v), v);
}

INLINE vec round_down(vec v) {
    vec whole = round_toward_zero(v);
    return add_where(less(v, whole), whole, splat(-1));
}

INLINE vec round_up(vec v) { return -round_down(-v); }

INLINE vec round_to_even(vec v) {
    vec whole = round_toward_zero(v), rest = magnitude(v - whole), half = whole * (elem)0.5;
    mask is_odd = invert(equal(round_toward_zero(half), half));
    mask away = less(splat(0.5), rest) | (equal(rest, splat(0.5)) & is_odd);
    return add_where(away, whole, with_sign_of(splat(1), v));
}
#endif

#ifndef NATIVE_ESTIMATES
INLINE vec reciprocal_estimate(vec v) { return 1 / v; }
INLINE vec reciprocal_root_estimate(vec v) { return 1 / square_root(v); }
#endif

#else

#ifndef NATIVE_SATURATION
INLINE vec limit_on_side_of(vec v) { return (vec)choose_by_sign((svec)v, (svec)splat(LOWEST), (svec)splat(HIGHEST)); }
INLINE vec limit_opposite(vec v) { return (vec)choose_by_sign((svec)v, (svec)splat(HIGHEST), (svec)splat(LOWEST)); }

#ifdef NATIVE_UNSIGNED_MIN
INLINE uvec capped_sum(uvec a, uvec b) { return unsigned_min(a, ~b) + b; }
INLINE uvec floored_difference(uvec a, uvec b) { return unsigned_larger(a, b) - b; }
#else
INLINE uvec capped_sum(uvec a, uvec b) { return (a + b) | (uvec)((svec)(a ^ TOP_BIT) > (svec)(b ^ (uelem)~TOP_BIT)); }
INLINE uvec floored_difference(uvec a, uvec b) { return (a - b) & (uvec)((svec)(a ^ TOP_BIT) > (svec)(b ^ TOP_BIT)); }
#endif

/* The limit comes from b, so that a scalar's is worked out once. */
INLINE vec saturating_add(vec a, vec b) {
    if (!ELEM_SIGNED) return (vec)capped_sum((uvec)a, (uvec)b);
    const svec overflows =
        VECTOR_BYTES == 32 ? ((svec)((uvec)a + (uvec)b) < (svec)a) ^ (svec)b : (svec)(~(a ^ b) & (b ^ (a + b)));
    return (vec)choose_by_sign(overflows, (svec)limit_on_side_of(b), (svec)(a + b));
}

INLINE vec saturating_subtract(vec a, vec b) {
    if (!ELEM_SIGNED) return (vec)floored_difference((uvec)a, (uvec)b);
    const svec overflows =
        VECTOR_BYTES == 32 ? ((svec)((uvec)a - (uvec)b) > (svec)a) ^ (svec)b : (svec)((a ^ b) & (a ^ (a - b)));
    return (vec)choose_by_sign(overflows, (svec)limit_opposite(b), (svec)(a - b));
}
#endif

#ifndef NATIVE_PRODUCTS
INLINE u32v pair_products(i16v a, i16v b) {
    return (u32v)(((i32v)((u32v)a << 16) >> 16) * ((i32v)((u32v)b << 16) >> 16) + ((i32v)a >> 16) * ((i32v)b >> 16));
}

INLINE u64v low_word_products(u64v a, u64v b, bool is_signed) {
    if (is_signed) return (u64v){(u64)((i64)(i32)a[0] * (i32)b[0]), (u64)((i64)(i32)a[1] * (i32)b[1])};
    return (a & UINT32_MAX) * (b & UINT32_MAX);
}
#endif

#endif

#endif
