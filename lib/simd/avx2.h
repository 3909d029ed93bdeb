/* AVX2 with FMA and BMI2, as Haswell and Zen have it. */
#ifndef LANE_SIMD_AVX2_H
#define LANE_SIMD_AVX2_H

#define WORDS_ARE_SIGNED (ELEM_SIGNED && ELEM_BITS == 32)
#if ELEM_BITS >= 32 && !WORDS_ARE_SIGNED
#define NATIVE_LAST_DIGIT
#endif

#include "simd/ends.h"
#include "simd/float_quotient.h"
#include "simd/pieces.h"
#include "simd/x86.h"

/* Not vpmaskmov: it has no byte form, its store is slow on Zen, and AMD lets it fault on the lanes left out. */
#define NATIVE_PARTIAL_BYTES
INLINE u8v load_bytes(const void *from, size_t size) {
    __m128i rest = (__m128i)load_pieces((const u8 *)from + (size & 16), size & 15);
    return (u8v)(size & 16 ? _mm256_set_m128i(rest, _mm_loadu_si128(from)) : _mm256_zextsi128_si256(rest));
}

INLINE void store_bytes(void *to, u8v v, size_t size) {
    __m128i rest = _mm256_castsi256_si128((raw)v);
    if (size & 16) {
        _mm_storeu_si128(to, rest);
        rest = _mm256_extracti128_si256((raw)v, 1);
    }
    store_pieces((u8 *)to + (size & 16), (u64x2)rest, size & 15);
}

#define NATIVE_ENDS
INLINE u8v load_ends_of(const void *from, size_t count, size_t width) {
    size_t size = count * width;
    if (size >= 16) return (u8v)_mm256_loadu2_m128i((const void *)((const u8 *)from + size - 16), from);
    return (u8v)_mm256_broadcastsi128_si256((__m128i)load_short_ends(from, size, width));
}

INLINE void store_ends(void *to, u8v v, size_t count, size_t width) {
    size_t size = count * width;
    if (size >= 16)
        _mm256_storeu2_m128i((void *)((u8 *)to + size - 16), to, (raw)v);
    else
        store_short_ends(to, (u64x2)_mm256_castsi256_si128((raw)v), size, width);
}

#define NATIVE_ANY
INLINE bool any(mask m) { return _mm256_movemask_epi8((raw)m) != 0; }

#define HAS_BLEND
INLINE vec blend(mask m, vec if_set, vec if_clear) {
    if (ELEM_BITS == 16) return (vec)_mm256_blendv_epi8((raw)if_clear, (raw)if_set, (raw)m);
    return (vec)choose_by_sign(m, (svec)if_set, (svec)if_clear);
}

#if ELEM_BITS != 16
#define NATIVE_CHOOSE_BY_SIGN
INLINE svec choose_by_sign(svec sign, svec if_negative, svec otherwise) {
    if (ELEM_BITS == 8) return (svec)_mm256_blendv_epi8((raw)otherwise, (raw)if_negative, (raw)sign);
    if (ELEM_BITS == 32) return (svec)_mm256_blendv_ps((f32v)otherwise, (f32v)if_negative, (f32v)sign);
    return (svec)_mm256_blendv_pd((f64v)otherwise, (f64v)if_negative, (f64v)sign);
}
#endif

#if ELEM_BITS < 64
#define NATIVE_NEGATE_IF_NEGATIVE
INLINE uvec negate_if_negative(uvec v, svec sign) { return (uvec)EPI(sign)((raw)v, (raw)sign); }
#elif ELEM_SIGNED
#define NATIVE_MAGNITUDE
INLINE vec magnitude(vec v) { return choose_by_sign(v, -v, v); }
#endif

INLINE u32v upper_halves(u64v even, u64v odd) {
    return (u32v)_mm256_blend_epi32((raw)upper_words(even), (raw)odd, 0xAA);
}

/* Division raises only "inexact", which next to nobody unmasks, so the control register is rarely written. */
#define NATIVE_FLOAT_TRAPS
INLINE u64 hold_float_traps(void) {
    unsigned control = _mm_getcsr();
    if (UNLIKELY(!(control & _MM_MASK_INEXACT))) _mm_setcsr(control | _MM_MASK_INEXACT);
    return control;
}

INLINE void release_float_traps(u64 held) {
    if (UNLIKELY(!(held & _MM_MASK_INEXACT))) _mm_setcsr((unsigned)held);
}

/* AVX2 converts only signed 32-bit lanes. For the rest, half a lane placed in the mantissa of a power of two is that
 * power plus the half, exactly. */
#if WORD_BITS == 64
INLINE f64v upper_half_as_real(u64v v) { return (f64v)(v >> 32 | (u64v)_mm256_set1_pd(0x1p84)); }
INLINE f64v lower_half_as_real(u64v v) { return (f64v)_mm256_blend_epi32((raw)v, (raw)_mm256_set1_pd(0x1p52), 0xAA); }
INLINE realvec to_real(wordvec v) { return upper_half_as_real(v) - (0x1p84 + 0x1p52) + lower_half_as_real(v); }
#else
INLINE realvec to_real(wordvec v) {
    if (ELEM_BITS <= 16 || ELEM_SIGNED) return _mm256_cvtepi32_ps((raw)v);
    f32v upper = (f32v)(v >> 16 | (u32v)_mm256_set1_ps(0x1p39f));
    f32v lower = (f32v)_mm256_blend_epi16((raw)v, (raw)_mm256_set1_ps(0x1p23f), 0xAA);
    return upper - (0x1p39f + 0x1p23f) + lower;
}
#endif

/* Beyond the signed 32-bit range, shift the mantissa by the exponent. A count past the width gives 0. */
INLINE wordvec truncated_product(realvec a, realvec b) {
#if WORD_BITS == 64
    u64v bits = (u64v)(a * b);
    return (u64v)_mm256_srlv_epi64((raw)(bits << 11 | TOP_BIT), (raw)(1023 + 63 - (bits >> 52)));
#else
    if (ELEM_BITS <= 16 || ELEM_SIGNED) return (u32v)_mm256_cvttps_epi32(a * b);
    u32v bits = (u32v)(a * b);
    return (u32v)_mm256_srlv_epi32((raw)(bits << 8 | TOP_BIT), (raw)(127 + 31 - (bits >> 23)));
#endif
}

INLINE realvec scaled_reciprocal(realvec y, real scale) { return scale / y; }
INLINE realvec scaled(realvec v, real scale) { return v * scale; }

/* The low bits of `rest` are enough: dropping the others can only turn a 1 into 0. */
#ifdef NATIVE_LAST_DIGIT
INLINE wordvec last_digit(wordvec rest, realvec reciprocal) {
#if WORD_BITS == 64
    f64v whole =
        _mm256_round_pd((lower_half_as_real(rest) - 0x1p52) * reciprocal, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
    wordvec digit = (u64v)(whole + 0x1p52) & UINT32_MAX;
#else
    wordvec digit = (u32v)_mm256_cvttps_epi32(_mm256_cvtepi32_ps((raw)(rest & INT32_MAX)) * reciprocal);
#endif
    return (wordvec)_mm256_max_epu32((raw)digit, (raw)((wordvec){0} + 1));
}
#endif

/* One table entry for each byte's low nibble; 0 if the byte's top bit is set. */
#define NIBBLE_TABLE(...) ((u8v){__VA_ARGS__, __VA_ARGS__})
INLINE u8v look_up(u8v table, u8v bytes) { return (u8v)_mm256_shuffle_epi8((raw)table, (raw)bytes); }
INLINE u8v high_nibbles(u8v bytes) { return (u8v)((u16v)bytes >> 4) & 15; }
INLINE u8v min_bytes(u8v a, u8v b) { return (u8v)_mm256_min_epu8((raw)a, (raw)b); }

#define NATIVE_POPCOUNT
INLINE uvec popcount(uvec v) {
    const u8v ones = NIBBLE_TABLE(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    raw counts = (raw)(look_up(ones, (u8v)v & 15) + look_up(ones, high_nibbles((u8v)v)));
    if (ELEM_BITS == 64) return (uvec)_mm256_sad_epu8(counts, (raw){0});
    if (ELEM_BITS >= 16) counts = _mm256_maddubs_epi16(counts, _mm256_set1_epi8(1));
    if (ELEM_BITS == 32) counts = _mm256_madd_epi16(counts, _mm256_set1_epi16(1));
    return (uvec)counts;
}

/* Wide lanes read the count from a float's exponent. Every conversion here is exact, so it raises nothing. */
#define NATIVE_LEADING_ZEROS
INLINE uvec leading_zeros(uvec v) {
#if ELEM_BITS <= 16
    const u8v in_high = NIBBLE_TABLE(ELEM_BITS, 3, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0);
    const u8v in_low = NIBBLE_TABLE(ELEM_BITS, 7, 6, 6, 5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4);
    u8v counts = min_bytes(look_up(in_high, high_nibbles((u8v)v)), look_up(in_low, (u8v)v));
    return (uvec)(ELEM_BITS == 8 ? counts : min_bytes((u8v)((u16v)counts + 8), (u8v)((u16v)counts >> 8)));
#elif ELEM_BITS == 32
    u32v top_24_bits = (u32v)_mm256_max_epu32((raw)(v & ~0xFFu), (raw)(v & 0xFF));
    u32v sign_and_exponent = (u32v)_mm256_cvtepi32_ps((raw)top_24_bits) >> 23;
    return unsigned_min((u32v)_mm256_subs_epu16(_mm256_set1_epi32(127 + 31), (raw)sign_and_exponent), (u32v){0} + 32);
#else
    /* Adding one half gives zero an exponent of -1, and changes no other. */
    f64v top = _mm256_max_pd(upper_half_as_real(v) - 0x1p84, lower_half_as_real(v) - (0x1p52 - 0.5));
    return 1023 + 63 - ((u64v)top >> 52);
#endif
}

#if ELEM_BITS == 8
#define NATIVE_TRAILING_ZEROS
INLINE uvec trailing_zeros(uvec v) {
    const u8v in_low = NIBBLE_TABLE(8, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0);
    const u8v in_high = NIBBLE_TABLE(8, 4, 5, 4, 6, 4, 5, 4, 7, 4, 5, 4, 6, 4, 5, 4);
    return min_bytes(look_up(in_low, v & 15), look_up(in_high, high_nibbles(v)));
}
#elif ELEM_BITS == 32
#define NATIVE_TRAILING_ZEROS
INLINE uvec trailing_zeros(uvec v) {
    u32v exponent = (u32v)_mm256_cvtepi32_ps((raw)(v & -v)) >> 23 & 0xFF;
    return unsigned_min(exponent - 127, (u32v){0} + 32);
}
#endif

#if ELEM_BITS >= 32
#define NATIVE_MOVE_TO_TOP
INLINE vec move_to_top(vec v, size_t count) {
    u32v sources = (u32v){0, 1, 2, 3, 4, 5, 6, 7} + (u32)(count * sizeof(elem) / 4);
    return (vec)_mm256_permutevar8x32_epi32((raw)((svec)v & first_lanes(count)), (raw)sources);
}

#define HAS_MOVE_TO_BOTTOM
INLINE vec move_to_bottom(vec v, size_t count) {
    u32v sources = (u32v){0, 1, 2, 3, 4, 5, 6, 7} - (u32)(count * sizeof(elem) / 4);
    return (vec)((svec)_mm256_permutevar8x32_epi32((raw)v, (raw)sources) & first_lanes(count));
}
#endif

#endif
