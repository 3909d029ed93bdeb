/* lanes.h, two at a time: NEON, SSE2 or plain C. */
#ifdef __SSE2__
#include <emmintrin.h>
#elif defined __aarch64__
#include <arm_neon.h>
#endif

INLINE word multiply_low_halves(word a, word b) {
#ifdef __SSE2__
    return (word)_mm_mul_epu32((__m128i)a, (__m128i)b);
#elif defined __aarch64__
    return (word)vmull_u32(vmovn_u64((uint64x2_t)a), vmovn_u64((uint64x2_t)b));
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

typedef word truth;
typedef i64 signed_word __attribute__((vector_size(16)));

/* SSE2 cannot compare 64-bit lanes. No difference here overflows. */
INLINE truth less(word a, word b) { return (word)((signed_word)(a - b) >> 63); }
INLINE word choose(truth t, word yes, word no) { return (yes & t) | (no & ~t); }

INLINE word sum_of_bytes(word bytes) {
#ifdef __SSE2__
    return (word)_mm_sad_epu8((__m128i)bytes, _mm_setzero_si128());
#elif defined __aarch64__
    return (word)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8((uint8x16_t)bytes)));
#else
    return bytes * 0x0101010101010101 >> 56;
#endif
}

INLINE word widen(const void *from, size_t width, bool is_signed) {
    return (word){widen_one(from, width, is_signed), widen_one((const char *)from + width, width, is_signed)};
}

INLINE pairs deal(word first, word second) { return (pairs){{first[0], second[0]}, {first[1], second[1]}}; }
