/* What AVX2 and AVX-512 do alike, at their own widths. */
#ifndef LANE_SIMD_X86_H
#define LANE_SIMD_X86_H

#include "simd/intrinsics_x86.h"
#include "simd/types.h"

/* MM(add_epi8) is this width's intrinsic; EPI(add) and EPU(min) are those for the element's width. */
#if VECTOR_BYTES == 64
typedef __m512i raw;
#define MM(name) _mm512_##name
#define MM_WHOLE(name) _mm512_##name##_si512
#else
typedef __m256i raw;
#define MM(name) _mm256_##name
#define MM_WHOLE(name) _mm256_##name##_si256
#endif
#define EPI(name) PASTE(MM(name##_epi), ELEM_BITS)
#define EPU(name) PASTE(MM(name##_epu), ELEM_BITS)

#if VECTOR_BYTES == 64
#define LOW_16_BYTES(v) _mm512_castsi512_si128((raw)(v))
#define LOW_HALF(v) _mm512_castsi512_si256((raw)(v))
#define FROM_HALF(v) _mm512_zextsi256_si512(v)
#else
#define LOW_16_BYTES(v) _mm256_castsi256_si128((raw)(v))
#define LOW_HALF(v) LOW_16_BYTES(v)
#define FROM_HALF(v) _mm256_zextsi128_si256(v)
#endif

/* The upper of each two 32-bit lanes in `even` and `odd`, interleaved. */
INLINE u32v upper_halves(u64v even, u64v odd);

/* The shuffle of bytes that changes nothing. */
INLINE u64v places_in_16_bytes(void) {
    u64v places = {0};
    UNROLLED for (size_t k = 0; k < VECTOR_BYTES / 8; k++) places[k] = 0x0706050403020100 + k % 2 * 0x0808080808080808;
    return places;
}

#define CAN_STREAM 1
INLINE void store_streaming(void *to, vec v) { MM_WHOLE(stream)(to, (raw)v); }
INLINE void streaming_fence(void) { _mm_sfence(); }

#if ELEM_BITS == 8
#define NATIVE_MULTIPLY
INLINE vec multiply(vec a, vec b) {
    a = in_register(a), b = in_register(b); /* or gcc loads each twice */
    u16v even = (u16v)a * (u16v)b, odd = ((u16v)a >> 8) * ((u16v)b & 0xFF00);
    return (vec)((even & 0xFF) | odd);
}
#endif

#if ELEM_BITS < 64 || VECTOR_BYTES == 64
#define NATIVE_UNSIGNED_MIN
INLINE uvec unsigned_min(uvec a, uvec b) { return (uvec)EPU(min)((raw)a, (raw)b); }

#if ELEM_SIGNED
#define NATIVE_MAGNITUDE
INLINE vec magnitude(vec v) { return (vec)EPI(abs)((raw)v); }
#endif
#endif

#if ELEM_BITS >= 32
/* A count for each lane is one micro-op on Intel, and one count for all is two. */
#define NATIVE_SHIFT_RIGHT
INLINE uvec shift_right(uvec v, unsigned count) { return (uvec)EPI(srlv)((raw)v, (raw)((uvec){0} + count)); }
#endif

INLINE u16v multiply_high_16(u16v v, u16 factor) { return (u16v)MM(mulhi_epu16)((raw)v, MM(set1_epi16)((i16)factor)); }
INLINE u64v multiply_low_halves(u64v v, u32 factor) { return (u64v)MM(mul_epu32)((raw)v, MM(set1_epi32)((i32)factor)); }
INLINE u64v upper_words(u64v v) { return (u64v)MM(shuffle_epi32)((raw)v, 0xB1); }

#define NATIVE_MULTIPLY_HIGH
#if ELEM_BITS <= 16
INLINE uvec multiply_high(multiplicand v, uelem factor) {
    u16v pairs = (u16v)v.lanes;
    if (ELEM_BITS == 16) return (uvec)multiply_high_16(pairs, factor);
    u16v even = multiply_high_16(pairs & 0xFF, factor << 8), odd = multiply_high_16(pairs & 0xFF00, factor << 8);
    return (uvec)(even | (odd & 0xFF00));
}

INLINE uvec multiply_next_high(multiplicand v, uelem factor) {
    return multiply_high((multiplicand){.lanes = (uvec)EPU(adds)((raw)v.lanes, EPI(set1)(1))}, factor);
}
#else
/* The top half of v * factor + addend. No partial sum overflows. */
INLINE uvec multiply_add_high(multiplicand v, u64 factor, u64 addend) {
    u32 low = (u32)factor;
    u64v bottom = multiply_low_halves((u64v)v.lanes, low) + (u32)addend;
    if (ELEM_BITS == 32) return (uvec)upper_halves(bottom, multiply_low_halves(v.upper_words, low) + addend);
    u32 high = (u32)(factor >> 32);
    u64v middle = multiply_low_halves(v.upper_words, low) + (bottom >> 32);
    u64v carry = multiply_low_halves((u64v)v.lanes, high) + (addend >> 32) + (middle & UINT32_MAX);
    return (uvec)(multiply_low_halves(v.upper_words, high) + (middle >> 32) + (carry >> 32));
}

INLINE uvec multiply_high(multiplicand v, uelem factor) { return multiply_add_high(v, factor, 0); }
INLINE uvec multiply_next_high(multiplicand v, uelem factor) { return multiply_add_high(v, factor, factor); }
#endif

#if ELEM_BITS == 32
#define HAS_MULTIPLY_HIGH_SIGNED
INLINE svec multiply_high_signed(multiplicand v, selem factor) {
    raw factors = MM(set1_epi32)(factor);
    return (svec)upper_halves((u64v)MM(mul_epi32)((raw)v.lanes, factors),
                              (u64v)MM(mul_epi32)((raw)v.upper_words, factors));
}
#endif

#if ELEM_BITS == 32 || (VECTOR_BYTES == 64 && ELEM_BITS > 8)
#define NATIVE_SHIFT_RIGHT_SIGNED
INLINE svec shift_right_signed(svec v, unsigned count) {
    return (svec)EPI(srav)((raw)v, (raw)((uvec){0} + (uelem)count));
}
#endif

#define NATIVE_SUM_ACROSS
INLINE elem sum_by_halves(vec v) {
    typedef elem elems32 __attribute__((vector_size(32)));
    typedef elem elems16 __attribute__((vector_size(16)));
#if VECTOR_BYTES == 64
    elems32 wide = (elems32)_mm512_castsi512_si256((raw)v) + (elems32)_mm512_extracti64x4_epi64((raw)v, 1);
#else
    elems32 wide = v;
#endif
    elems16 sum = (elems16)_mm256_castsi256_si128((__m256i)wide) + (elems16)_mm256_extracti128_si256((__m256i)wide, 1);
    sum += (elems16)_mm_srli_si128((__m128i)sum, 8);
    UNROLLED for (int bits = 32; bits >= ELEM_BITS; bits /= 2) sum += (elems16)_mm_srli_epi64((__m128i)sum, bits);
    return sum[0];
}

INLINE u64 sum_tally_lanes(tallyvec v) {
    typedef PASTE(u, TALLY_BITS) lanes32 __attribute__((vector_size(32)));
    typedef PASTE(u, TALLY_BITS) lanes16 __attribute__((vector_size(16)));
#if VECTOR_BYTES == 64
    lanes32 wide = (lanes32)_mm512_castsi512_si256((raw)v) + (lanes32)_mm512_extracti64x4_epi64((raw)v, 1);
#else
    lanes32 wide = v;
#endif
    lanes16 sum = (lanes16)_mm256_castsi256_si128((__m256i)wide) + (lanes16)_mm256_extracti128_si256((__m256i)wide, 1);
    sum += (lanes16)_mm_srli_si128((__m128i)sum, 8);
    return TALLY_BITS == 32 ? sum[0] + sum[1] : sum[0];
}

#if ELEM_BITS == 8
#define NATIVE_TALLY
INLINE tally tally_add(tally sum, uvec v) {
    sum.all += (tallyvec)MM(sad_epu8)((raw)v, (raw){0});
    return sum;
}
INLINE u64 tally_total(tally sum) { return sum_tally_lanes(sum.all); }
#endif

#endif
