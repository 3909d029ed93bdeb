/* movement.h with AVX2. It compresses by table, not with pext, which is microcoded before Zen 3. */
#ifndef LANE_SIMD_MOVEMENT_AVX2_H
#define LANE_SIMD_MOVEMENT_AVX2_H

#include "simd/compress_tables.h"

#define NATIVE_BITS
INLINE u64 mask_bits(mask m) {
    if (ELEM_BITS == 8) return (u32)_mm256_movemask_epi8((raw)m);
    if (ELEM_BITS == 32) return (u32)_mm256_movemask_ps((__m256)m);
    if (ELEM_BITS == 64) return (u32)_mm256_movemask_pd((__m256d)m);
    return (u32)_mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128((raw)m), _mm256_extracti128_si256((raw)m, 1)));
}

INLINE u64 nonzero_bits(u8v bytes) { return (u32)~_mm256_movemask_epi8((raw)(bytes == 0)); }

#define GROUP ((size_t)(ELEM_BITS == 64 ? 4 : 8))

#define NATIVE_LOAD_GROUP
INLINE vec load_group(const void *from) {
    if (ELEM_BITS >= 32) return load(from);
    return (vec)_mm256_castsi128_si256(ELEM_BITS == 8 ? _mm_loadl_epi64(from) : _mm_loadu_si128(from));
}

INLINE void store_compressed(void *to, vec group, u64 bits) {
    const void *row =
        ELEM_BITS == 8 || ELEM_BITS == 32 ? (const void *)&lane_compress_singles[bits] : &lane_compress_pairs[bits];
    const __m128i sources = ELEM_BITS == 16 ? _mm_load_si128(row) : _mm_loadl_epi64(row);
    if (ELEM_BITS >= 32) {
        store(to, (vec)_mm256_permutevar8x32_epi32((raw)group, _mm256_cvtepu8_epi32(sources)));
    } else {
        __m128i packed = _mm_shuffle_epi8(_mm256_castsi256_si128((raw)group), sources);
        if (ELEM_BITS == 8)
            _mm_storel_epi64(to, packed);
        else
            _mm_storeu_si128(to, packed);
    }
}

#define NATIVE_STORE_POSITIONS
INLINE size_t store_positions(void *to, u64 first, u8 bits) {
    UNROLLED for (size_t half = 0; half < 2; half++) {
        __m128i offsets = _mm_loadu_si32((const u8 *)&lane_compress_singles[bits] + 4 * half);
        store((u8 *)to + half * VECTOR_BYTES, (vec)((u64v)_mm256_cvtepu8_epi64(offsets) + first));
    }
    return count_bits(bits);
}

/* Each 16 bytes filled with their own last item. */
INLINE raw last_of_each_half(vec v) {
    return _mm256_shuffle_epi8((raw)v, (raw)(COUNTING(u8) | (u8)(16 - sizeof(elem))));
}

#define NATIVE_SHUFFLES
INLINE vec spread_up(vec v, size_t half) {
    if (half < LANES / 2) return (vec)_mm256_shuffle_epi8((raw)v, (raw)spread_sources(half));
    raw lasts = last_of_each_half(v);
    return (vec)_mm256_permute2x128_si256(lasts, lasts, 0x08);
}

INLINE vec splat_last(vec v) {
    if (ELEM_BITS == 32) return (vec)_mm256_permutevar8x32_epi32((raw)v, _mm256_set1_epi32(7));
    raw lasts = ELEM_BITS == 64 ? (raw)v : last_of_each_half(v);
    return (vec)_mm256_permute4x64_epi64(lasts, 0xFF);
}

INLINE vec shift_in(vec v, vec fill) {
    raw below = _mm256_inserti128_si256((raw)fill, _mm256_castsi256_si128((raw)v), 1);
    return (vec)_mm256_alignr_epi8((raw)v, below, 16 - ELEM_BITS / 8);
}

#if ELEM_FLOAT
#define NATIVE_ADD_TO_UPPER
INLINE vec add_to_upper(vec v, vec addends, size_t half) {
    const __m256 before = (__m256)v, sums = (__m256)(disguised(v) + addends);
    if (half * sizeof(elem) == 4) return (vec)_mm256_blend_ps(before, sums, 0xAA);
    return (vec)(half * sizeof(elem) == 8 ? _mm256_blend_ps(before, sums, 0xCC) : _mm256_blend_ps(before, sums, 0xF0));
}
#endif

#endif
