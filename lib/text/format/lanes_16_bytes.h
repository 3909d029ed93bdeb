/* The part of lanes.h that works on 16-byte vectors, for lanes_one.h and lanes_pair.h. */
#ifdef __SSE2__
#include <emmintrin.h>
#elif defined __aarch64__
#include <arm_neon.h>
#endif

INLINE digit_word multiply_low_halves(digit_word a, digit_word b) {
#ifdef __SSE2__
    return (digit_word)_mm_mul_epu32((__m128i)a, (__m128i)b);
#elif defined __aarch64__
    return (digit_word)vmull_u32(vmovn_u64((uint64x2_t)a), vmovn_u64((uint64x2_t)b));
#else
    return (a & UINT32_MAX) * (b & UINT32_MAX);
#endif
}

INLINE digit_halves multiply_high(digit_halves a, u16 b) {
#ifdef __SSE2__
    return (digit_halves)_mm_mulhi_epu16((__m128i)a, _mm_set1_epi16((i16)b));
#elif defined __aarch64__
    const int16x8_t doubled = vqdmulhq_n_s16((int16x8_t)a, (i16)(b % 2 ? b : b / 2));
    return (digit_halves)doubled >> b % 2;
#else
    for (int i = 0; i < 8; i++) a[i] = (u16)((u32)a[i] * b >> 16);
    return a;
#endif
}

INLINE u64 widen_one(const void *from, size_t width, bool is_signed) {
    u64 value = 0;
    memcpy(&value, from, width);
    return is_signed ? (u64)((i64)(value << (64 - 8 * width)) >> (64 - 8 * width)) : value;
}
