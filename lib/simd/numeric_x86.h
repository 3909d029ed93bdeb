/* numeric.h on AVX2 and AVX-512. */
#ifndef LANE_SIMD_NUMERIC_X86_H
#define LANE_SIMD_NUMERIC_X86_H

#include "simd/simd.h"

/* The intrinsic for lanes of exactly elem's type. */
#if ELEM_FLOAT && ELEM_BITS == 32
#define OF_ELEM(name) MM(name##_ps)
#elif ELEM_FLOAT
#define OF_ELEM(name) MM(name##_pd)
#elif ELEM_SIGNED
#define OF_ELEM(name) EPI(name)
#else
#define OF_ELEM(name) EPU(name)
#endif

#if VECTOR_BYTES == 64
#if ELEM_BITS == 8
#define OF_MASK(name) name##_mask64
#elif ELEM_BITS == 16
#define OF_MASK(name) name##_mask32
#elif ELEM_BITS == 32
#define OF_MASK(name) name##_mask16
#else
#define OF_MASK(name) name##_mask8
#endif
INLINE mask either(mask a, mask b) { return OF_MASK(_kor)(a, b); }
INLINE mask both(mask a, mask b) { return OF_MASK(_kand)(a, b); }
INLINE mask same_bits(vec a, vec b) { return PASTE(EPI(cmpeq), _mask)((raw)a, (raw)b); }
INLINE mask share_no_bits(vec a, vec b) { return PASTE(EPI(testn), _mask)((raw)a, (raw)b); }
INLINE bool every(mask m) { return PASTE(OF_MASK(_kortestc), _u8)(m, m); }
INLINE mask less_or_equal(vec a, vec b) { return COMPARE(a, b, _CMP_LE_OQ, _MM_CMPINT_LE); }
INLINE size_t first_set(mask m) { return (size_t)__builtin_ctzll(m); }
#else
INLINE bool every(mask m) { return _mm256_movemask_epi8((raw)m) == -1; }
INLINE size_t first_set(mask m) { return (size_t)__builtin_ctz(_mm256_movemask_epi8((raw)m)) / sizeof(elem); }
#endif

INLINE vec exchange(vec v, size_t bytes) {
#if VECTOR_BYTES == 64
    if (bytes == 32) return (vec)_mm512_shuffle_i64x2((raw)v, (raw)v, 0x4E);
    if (bytes == 16) return (vec)_mm512_shuffle_i64x2((raw)v, (raw)v, 0xB1);
#else
    if (bytes == 16) return (vec)_mm256_permute2x128_si256((raw)v, (raw)v, 1);
#endif
    if (bytes == 8) return (vec)MM(shuffle_epi32)((raw)v, 0x4E);
    if (bytes == 4) return (vec)MM(shuffle_epi32)((raw)v, 0xB1);
    return (vec)MM(shuffle_epi8)((raw)v, (raw)((u8v)places_in_16_bytes() ^ (u8)bytes));
}

#if ELEM_BITS < 64 || VECTOR_BYTES == 64
#define NATIVE_UNSIGNED_LARGER
INLINE uvec unsigned_larger(uvec a, uvec b) { return (uvec)EPU(max)((raw)a, (raw)b); }
#endif

#if ELEM_FLOAT

#define NATIVE_ORDER
INLINE vec larger(vec a, vec b) { return OF_ELEM(max)(a, b); }
INLINE vec smaller(vec a, vec b) { return OF_ELEM(min)(a, b); }

#define NATIVE_UNORDERED
#if VECTOR_BYTES == 64
INLINE mask ordered(vec a, vec b) { return COMPARE(a, b, _CMP_ORD_Q, 0); }
INLINE mask unordered(vec a, vec b) { return COMPARE(a, b, _CMP_UNORD_Q, 0); }
#define ROUND(v, how) OF_ELEM(roundscale)(v, how | _MM_FROUND_NO_EXC)
#else
INLINE mask ordered(vec a, vec b) { return (mask)OF_ELEM(cmp)(a, b, _CMP_ORD_Q); }
INLINE mask unordered(vec a, vec b) { return (mask)OF_ELEM(cmp)(a, b, _CMP_UNORD_Q); }
#define ROUND(v, how) OF_ELEM(round)(v, how | _MM_FROUND_NO_EXC)
#endif

#define NATIVE_FLOAT_ARITHMETIC
INLINE vec fused_multiply_add(vec a, vec b, vec c) { return OF_ELEM(fmadd)(a, b, c); }
INLINE vec square_root(vec v) { return OF_ELEM(sqrt)(v); }
INLINE vec round_to_even(vec v) { return ROUND(v, _MM_FROUND_TO_NEAREST_INT); }
INLINE vec round_toward_zero(vec v) { return ROUND(v, _MM_FROUND_TO_ZERO); }
INLINE vec round_down(vec v) { return ROUND(v, _MM_FROUND_TO_NEG_INF); }
INLINE vec round_up(vec v) { return ROUND(v, _MM_FROUND_TO_POS_INF); }

#if VECTOR_BYTES == 64
#define NATIVE_ESTIMATES
INLINE vec reciprocal_estimate(vec v) { return OF_ELEM(rcp14)(v); }
INLINE vec reciprocal_root_estimate(vec v) { return OF_ELEM(rsqrt14)(v); }
#elif ELEM_BITS == 32
/* These instructions flush subnormals, coming and going, so the ends of the range are divided. */
#define NATIVE_ESTIMATES
INLINE vec reciprocal_estimate(vec v) {
    mask extreme = (mask)(((uvec)v + 3 * LEAST_NORMAL_BITS) << 1 >> (MANTISSA_BITS + 3) == 0);
    return UNLIKELY(any(extreme)) ? choose(extreme, 1 / v, _mm256_rcp_ps(v)) : (vec)_mm256_rcp_ps(v);
}

INLINE vec reciprocal_root_estimate(vec v) {
    mask tiny = less(magnitude(v), splat_bits(LEAST_NORMAL_BITS));
    return UNLIKELY(any(tiny)) ? choose(tiny, 1 / square_root(v), _mm256_rsqrt_ps(v)) : (vec)_mm256_rsqrt_ps(v);
}
#endif

#else

#if ELEM_BITS < 64 || VECTOR_BYTES == 64
#define NATIVE_ORDER
INLINE vec larger(vec a, vec b) { return (vec)OF_ELEM(max)((raw)a, (raw)b); }
INLINE vec smaller(vec a, vec b) { return (vec)OF_ELEM(min)((raw)a, (raw)b); }
#endif

#if ELEM_BITS <= 16
#define HAS_LEAST_LANE
INLINE uelem least_lane(uvec v) {
    v = unsigned_min(v, (uvec)exchange((vec)v, 16));
    __m128i rest = LOW_16_BYTES(v);
#if VECTOR_BYTES == 64
    rest = PASTE(_mm_min_epu, ELEM_BITS)(rest, _mm512_extracti32x4_epi32((raw)v, 2));
#endif
    if (ELEM_BITS == 8) rest = _mm_min_epu8(rest, _mm_srli_epi16(rest, 8));
    return (uelem)_mm_cvtsi128_si32(_mm_minpos_epu16(rest));
}

#define NATIVE_SATURATION
INLINE vec saturating_add(vec a, vec b) { return (vec)OF_ELEM(adds)((raw)a, (raw)b); }
INLINE vec saturating_subtract(vec a, vec b) { return (vec)OF_ELEM(subs)((raw)a, (raw)b); }
#endif

#define NATIVE_PRODUCTS
INLINE u32v pair_products(i16v a, i16v b) { return (u32v)MM(madd_epi16)((raw)a, (raw)b); }
INLINE u64v low_word_products(u64v a, u64v b, bool is_signed) {
    return (u64v)(is_signed ? MM(mul_epi32)((raw)a, (raw)b) : MM(mul_epu32)((raw)a, (raw)b));
}

#endif

#endif
