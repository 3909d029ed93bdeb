/* widths.h on AVX2 and AVX-512. */
#ifndef LANE_SIMD_WIDTHS_X86_H
#define LANE_SIMD_WIDTHS_X86_H

#include "simd/ends.h"
#include "simd/simd.h"

INLINE u8v load_low(const void *from, size_t size) {
    __m128i low = size == 4   ? _mm_cvtsi32_si128((int)*(const loose_u32 *)from)
                  : size == 8 ? _mm_loadl_epi64(from)
                              : _mm_loadu_si128(from);
#if VECTOR_BYTES == 64
    if (size == 32) return (u8v)FROM_HALF(_mm256_loadu_si256(from));
#endif
    return (u8v)MM_WHOLE(zextsi128)(low);
}

INLINE void store_low(void *to, u8v v, size_t size) {
    if (size == 4) *(loose_u32 *)to = ((u32v)v)[0];
    if (size == 8) _mm_storel_epi64(to, LOW_16_BYTES(v));
    if (size == 16) _mm_storeu_si128(to, LOW_16_BYTES(v));
#if VECTOR_BYTES == 64
    if (size == 32) _mm256_storeu_si256(to, LOW_HALF(v));
#endif
}

INLINE f64v doubles_from_words(i32v v) { return MM(cvtepi32_pd)(LOW_HALF(v)); }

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

INLINE u8v pack_lanes(u8v v[sizeof(elem)], size_t width) { return pack_by_halves(v, width); }

INLINE u8v in_order(raw packed, size_t count) {
    const u32v counting = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    if (count == 2) return (u8v)_mm512_permutexvar_epi64((raw)(u64v){0, 2, 4, 6, 1, 3, 5, 7}, packed);
    if (count == 4) return (u8v)_mm512_permutexvar_epi32((raw)(counting % 4 * 4 + counting / 4), packed);
    return (u8v)_mm512_permutexvar_epi16((raw)((counting % 2 * 16 + counting / 2) * 0x10001 + 0x80000), packed);
}

INLINE u8v flags_of_bits(u64 m, bool opposite) {
    const raw clear = _mm512_set1_epi8(opposite), set = _mm512_set1_epi8(!opposite);
    if (ELEM_BITS == 8) return (u8v)_mm512_mask_mov_epi8(clear, m, set);
    if (ELEM_BITS == 16) return (u8v)_mm512_castsi256_si512(_mm256_mask_mov_epi8(LOW_HALF(clear), m, LOW_HALF(set)));
    return (u8v)_mm512_castsi128_si512(_mm_mask_mov_epi8(LOW_16_BYTES(clear), m, LOW_16_BYTES(set)));
}

INLINE u8v flags_of_one(mask m, bool opposite) { return flags_of_bits(m, opposite); }

/* Joining masks competes with the comparisons, and storing their flags in parts does not. */
INLINE void store_flags(u8 *to, const mask masks[sizeof(elem)], bool opposite) {
    const size_t step = ELEM_BITS == 64 ? 2 : 1;
    UNROLLED for (size_t k = 0; k < sizeof(elem); k += step) {
        const u64 bits = ELEM_BITS == 64 ? _mm512_kunpackb(masks[k + step - 1], masks[k]) : masks[k];
        store_low(to + k * LANES, flags_of_bits(bits, opposite), step * LANES);
    }
}

INLINE u8v flags_of(const mask masks[sizeof(elem)], bool opposite) {
    __mmask64 m[8] = {0};
    UNROLLED for (size_t k = 0; k < sizeof(elem); k++) m[k] = masks[k];
    if (ELEM_BITS == 64) UNROLLED for (size_t k = 0; k < 4; k++) m[k] = _mm512_kunpackb(m[2 * k + 1], m[2 * k]);
    if (ELEM_BITS >= 32) UNROLLED for (size_t k = 0; k < 2; k++) m[k] = _mm512_kunpackw(m[2 * k + 1], m[2 * k]);
    return (u8v)_mm512_mask_mov_epi8(_mm512_set1_epi8(opposite), ELEM_BITS == 8 ? m[0] : _mm512_kunpackd(m[1], m[0]),
                                     _mm512_set1_epi8(!opposite));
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

INLINE u8v in_order(raw packed, size_t count) {
    if (count == 4) return (u8v)_mm256_permutevar8x32_epi32(packed, (raw)(u32v){0, 4, 1, 5, 2, 6, 3, 7});
    const raw quarters = _mm256_permute4x64_epi64(packed, 0xD8);
    if (count == 2) return (u8v)quarters;
    return look_up((u8v)quarters, NIBBLE_TABLE(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15));
}

/* Only pack_lanes asks, and only for 64 bits. */
INLINE u8v pack_halves(u8v a, u8v b, size_t width) {
    return (void)width, in_order((raw)_mm256_shuffle_ps((f32v)a, (f32v)b, 0x88), 2);
}

INLINE u8v pack_lanes(u8v v[sizeof(elem)], size_t width) {
    if (width == 4) return pack_by_halves(v, width);
    UNROLLED for (size_t k = 0; k < sizeof(elem) / width; k++) v[k] =
        (u8v)((uvec)v[k] & (uelem)(width == 1 ? 0xFF : 0xFFFF));
    return pack_saturated(v, width, false);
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

/* A 64-bit lane saturates as two words, which keeps its rank among values up to INT16_MAX. */
INLINE bool saturates_as_words(size_t width, bool to_signed) { return width == 1 || (width == 2 && to_signed); }

INLINE bool packing_saturates(size_t width, bool to_signed) {
    if (width >= sizeof(elem)) return false;
    return ELEM_BITS < 64 || saturates_as_words(width, to_signed) || (VECTOR_BYTES == 64 && (width == 2 || to_signed));
}

INLINE void saturate_pairs(u8v *v, size_t pairs, bool to_bytes, bool to_signed) {
    UNROLLED for (size_t k = 0; k < pairs; k++) {
        const raw a = (raw)v[2 * k], b = (raw)v[2 * k + 1];
        if (to_bytes)
            v[k] = (u8v)(to_signed ? MM(packs_epi16)(a, b) : MM(packus_epi16)(a, b));
        else
            v[k] = (u8v)(to_signed ? MM(packs_epi32)(a, b) : MM(packus_epi32)(a, b));
    }
}

/* These instructions work within each 16 bytes, which leaves there a piece of each vector for in_order to sort out. */
INLINE u8v pack_saturated(u8v v[sizeof(elem)], size_t width, bool to_signed) {
    const size_t count = sizeof(elem) / width;
#if VECTOR_BYTES == 64 && ELEM_BITS == 64 && ELEM_SIGNED
    if (packing_saturates(width, to_signed) && !saturates_as_words(width, to_signed)) {
        UNROLLED for (size_t k = 0; k < count / 2; k++) v[k] =
            join(_mm512_cvtsepi64_epi32((raw)v[2 * k]), _mm512_cvtsepi64_epi32((raw)v[2 * k + 1]));
        return width == 4 ? v[0] : in_order(_mm512_packus_epi32((raw)v[0], (raw)v[1]), 2);
    }
#endif
    if (count == 1 || width == 4) return pack_by_halves(v, width);
    if (ELEM_BITS == 64) saturate_pairs(v, count / 2, false, to_signed || width == 1);
    if (ELEM_BITS >= 32) saturate_pairs(v, 2 / width, false, to_signed || width == 1);
    if (width == 1) saturate_pairs(v, 1, true, to_signed);
    return in_order((raw)v[0], count);
}

INLINE u8v halves_from_floats(f32v a, f32v b) {
    return join(MM(cvtps_ph)(a, _MM_FROUND_TO_NEAREST_INT), MM(cvtps_ph)(b, _MM_FROUND_TO_NEAREST_INT));
}

#endif
