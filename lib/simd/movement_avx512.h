/* movement.h with AVX-512. */
#ifndef LANE_SIMD_MOVEMENT_AVX512_H
#define LANE_SIMD_MOVEMENT_AVX512_H

#define NATIVE_BITS
INLINE u64 mask_bits(mask m) {
#if defined __i386__ && !defined __clang__
    /* gcc 12 trusts a comparison to clear the upper bits, and then spills only the lower ones. */
    if (ELEM_BITS > 8) __asm__("" : "+k"(m));
#endif
    return m;
}
INLINE u64 nonzero_bits(u8v bytes) { return _mm512_test_epi8_mask((raw)bytes, (raw)bytes); }

#define NATIVE_MORE_MASKS
INLINE mask unequal(vec a, vec b) { return COMPARE(a, b, _CMP_NEQ_UQ, _MM_CMPINT_NE); }

/* In a register, because compressing to memory is microcoded on Zen 4. Merging, because on Zen 4 and Zen 5 the zeroing
 * form waits for whatever last wrote its destination. */
INLINE raw compressed(raw v, u64 bits) { return EPI(mask_compress)(v, (mask)bits, v); }

#define GROUP LANES
INLINE void store_compressed(void *to, vec group, u64 bits) { store(to, (vec)compressed((raw)group, bits)); }

#define NATIVE_COMPRESS_EXACTLY
INLINE size_t compress_exactly(void *to, const void *from, u64 bits) {
    size_t count = count_bits(bits);
    EPI(mask_storeu)(to, first_lanes(count), compressed(EPI(maskz_loadu)((mask)bits, from), bits));
    return count;
}

#define NATIVE_STORE_POSITIONS
INLINE size_t store_positions(void *to, u64 first, u8 bits) {
    raw positions = (raw)(COUNTING(u64) + first);
    store(to, (vec)_mm512_mask_compress_epi64(positions, bits, positions));
    return count_bits(bits);
}

#define NATIVE_SHUFFLES
INLINE vec spread_up(vec v, size_t half) {
    raw sources = (raw)spread_sources(half);
    if (half * sizeof(elem) < 16) return (vec)_mm512_shuffle_epi8((raw)v, sources);
    u64 upper_bytes = half * sizeof(elem) == 16 ? 0xFFFF0000FFFF0000 : 0xFFFFFFFF00000000;
    return (vec)_mm512_maskz_permutexvar_epi8(upper_bytes, sources, (raw)v);
}

INLINE vec splat_last(vec v) {
    u8v sources = COUNTING(u8) | (u8)(VECTOR_BYTES - sizeof(elem));
    return (vec)_mm512_permutexvar_epi8((raw)sources, (raw)v);
}

INLINE vec shift_in(vec v, vec fill) {
    u8v sources = COUNTING(u8) - (u8)sizeof(elem);
    return (vec)_mm512_mask_permutexvar_epi8((raw)fill, ~low_bits(sizeof(elem)), (raw)sources, (raw)v);
}

#if ELEM_FLOAT
#define NATIVE_ADD_TO_UPPER
INLINE vec add_to_upper(vec v, vec addends, size_t half) {
    const mask upper = (mask)(half == 1 ? 0xAAAA : half == 2 ? 0xCCCC : half == 4 ? 0xF0F0 : 0xFF00);
#if ELEM_BITS == 32
    return _mm512_mask_add_ps(v, upper, disguised(v), addends);
#else
    return _mm512_mask_add_pd(v, upper, disguised(v), addends);
#endif
}
#endif

#endif
