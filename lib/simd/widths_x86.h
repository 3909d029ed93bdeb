/* widths.h on AVX2 and AVX-512. */
#ifndef LANE_SIMD_WIDTHS_X86_H
#define LANE_SIMD_WIDTHS_X86_H

#include "simd/ends.h"
#include "simd/simd.h"

#if VECTOR_BYTES == 64
#define LOW_16_BYTES(v) _mm512_castsi512_si128((raw)(v))
#define LOW_HALF(v) _mm512_castsi512_si256((raw)(v))
#define FROM_HALF(v) _mm512_zextsi256_si512(v)
#else
#define LOW_16_BYTES(v) _mm256_castsi256_si128((raw)(v))
#define LOW_HALF(v) LOW_16_BYTES(v)
#define FROM_HALF(v) _mm256_zextsi128_si256(v)
#endif

INLINE u8v load_low(const void *from, size_t size) {
    __m128i low = size == 4   ? _mm_cvtsi32_si128((int)*(const loose_u32 *)from)
                  : size == 8 ? _mm_loadl_epi64(from)
                              : _mm_loadu_si128(from);
#if VECTOR_BYTES == 64
    if (size == 32) return (u8v)FROM_HALF(_mm256_loadu_si256(from));
#endif
    return (u8v)MM_WHOLE(zextsi128)(low);
}

#define EXTEND(v, from, to) (u8v)(ELEM_SIGNED ? MM(cvtepi##from##_epi##to)(v) : MM(cvtepu##from##_epi##to)(v))

INLINE u8v widen(vec v, size_t width) {
    if (width <= sizeof(elem)) return (u8v)v;
    if (ELEM_BITS == 32) return EXTEND(LOW_HALF(v), 32, 64);
    if (ELEM_BITS == 16) return width == 4 ? EXTEND(LOW_HALF(v), 16, 32) : EXTEND(LOW_16_BYTES(v), 16, 64);
    if (width == 2) return EXTEND(LOW_HALF(v), 8, 16);
    return width == 4 ? EXTEND(LOW_16_BYTES(v), 8, 32) : EXTEND(LOW_16_BYTES(v), 8, 64);
}

/* IEEE half precision, rounded to nearest, in the low half of the vector. */
#define HAS_HALF_CONVERSIONS
INLINE f32v floats_from_halves(u8v v) { return MM(cvtph_ps)(LOW_HALF(v)); }

#if VECTOR_BYTES == 64

INLINE u8v join(__m256i low, __m256i high) { return (u8v)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1); }
INLINE f64v widen_floats(f32v v) { return _mm512_cvtps_pd(_mm512_castps512_ps256(v)); }

INLINE u8v pack_halves(u8v a, u8v b, size_t width) {
    const u32v counting = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    if (width == 8) return (u8v)_mm512_permutex2var_epi32((raw)a, (raw)(2 * counting), (raw)b);
    if (width == 4) return (u8v)_mm512_permutex2var_epi16((raw)a, (raw)(0x40004 * counting + 0x20000), (raw)b);
    return (u8v)_mm512_permutex2var_epi8((raw)a, (raw)(0x8080808 * counting + 0x6040200), (raw)b);
}

INLINE u8v flags_of(const mask masks[sizeof(elem)]) {
    __mmask64 m[8] = {0};
    UNROLLED for (size_t k = 0; k < sizeof(elem); k++) m[k] = masks[k];
    if (ELEM_BITS == 64) UNROLLED for (size_t k = 0; k < 4; k++) m[k] = _mm512_kunpackb(m[2 * k + 1], m[2 * k]);
    if (ELEM_BITS >= 32) UNROLLED for (size_t k = 0; k < 2; k++) m[k] = _mm512_kunpackw(m[2 * k + 1], m[2 * k]);
    return (u8v)_mm512_maskz_mov_epi8(ELEM_BITS == 8 ? m[0] : _mm512_kunpackd(m[1], m[0]), _mm512_set1_epi8(1));
}

#define HAS_FLOATS_FROM_LONGS
INLINE u8v floats_from_longs(u8v a, u8v b) {
    if (ELEM_SIGNED) return join((__m256i)_mm512_cvtepi64_ps((raw)a), (__m256i)_mm512_cvtepi64_ps((raw)b));
    return join((__m256i)_mm512_cvtepu64_ps((raw)a), (__m256i)_mm512_cvtepu64_ps((raw)b));
}

INLINE f32v pack_floats(f64v a, f64v b) { return (f32v)join((__m256i)_mm512_cvtpd_ps(a), (__m256i)_mm512_cvtpd_ps(b)); }

#else

INLINE u8v join(__m128i low, __m128i high) { return (u8v)_mm256_set_m128i(high, low); }
INLINE f64v widen_floats(f32v v) { return _mm256_cvtps_pd(_mm256_castps256_ps128(v)); }
INLINE f32v pack_floats(f64v a, f64v b) { return (f32v)join((__m128i)_mm256_cvtpd_ps(a), (__m128i)_mm256_cvtpd_ps(b)); }

/* Packing works within each 16 bytes, which leaves the middle quarters changed round. */
INLINE u8v in_order(raw packed) { return (u8v)_mm256_permute4x64_epi64(packed, 0xD8); }

INLINE u8v pack_halves(u8v a, u8v b, size_t width) {
    if (width == 8) return in_order((raw)_mm256_shuffle_ps((f32v)a, (f32v)b, 0x88));
    if (width == 4) return in_order(_mm256_packus_epi32((raw)((u32v)a & 0xFFFF), (raw)((u32v)b & 0xFFFF)));
    return in_order(_mm256_packus_epi16((raw)((u16v)a & 0xFF), (raw)((u16v)b & 0xFF)));
}

INLINE u8v flags_of(const mask masks[sizeof(elem)]) {
    raw m[8] = {0};
    UNROLLED for (size_t k = 0; k < sizeof(elem); k++) m[k] = (raw)masks[k];
    if (ELEM_BITS <= 16) return (ELEM_BITS == 8 ? (u8v)m[0] : in_order(_mm256_packs_epi16(m[0], m[1]))) & 1;
    if (ELEM_BITS == 64)
        UNROLLED for (size_t k = 0; k < 4; k++) m[k] = (raw)pack_halves((u8v)m[2 * k], (u8v)m[2 * k + 1], 8);
    raw bytes = _mm256_packs_epi16(_mm256_packs_epi32(m[0], m[1]), _mm256_packs_epi32(m[2], m[3]));
    return (u8v)_mm256_permutevar8x32_epi32(bytes, (raw)(u32v){0, 4, 1, 5, 2, 6, 3, 7}) & 1;
}

/* Each half of a lane goes into the mantissa of a power of two, and only their sum is rounded. The last mask keeps a
 * zero positive when rounding down. */
#define NATIVE_DOUBLE_CONVERSIONS
INLINE f64v doubles_from(u64v v, bool is_signed) {
    f64v upper = (f64v)((v >> 32) ^ (u64v)_mm256_set1_pd(is_signed ? 0x1p84 + 0x1p63 : 0x1p84));
    f64v lower = (f64v)_mm256_blend_epi32((raw)v, (raw)_mm256_set1_pd(0x1p52), 0xAA);
    u64v sum = (u64v)(upper - (0x1p84 + 0x1p52 + (is_signed ? 0x1p63 : 0)) + lower);
    return (f64v)(sum & (is_signed ? v | INT64_MAX : (u64v){0} + INT64_MAX));
}

INLINE u64v integers_from(f64v v, bool is_signed) {
    const u64v bits = (u64v)v, negative = (u64v)((i64v)v < 0);
    u64v size = (u64v)_mm256_srlv_epi64((raw)(bits << 11 | (u64)1 << 63), (raw)(1023 + 63 - (bits << 1 >> 53)));
    return is_signed ? (size ^ negative) - negative : size;
}

#endif

INLINE u8v halves_from_floats(f32v a, f32v b) {
    return join(MM(cvtps_ph)(a, _MM_FROUND_TO_NEAREST_INT), MM(cvtps_ph)(b, _MM_FROUND_TO_NEAREST_INT));
}

#endif
