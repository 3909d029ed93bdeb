/* lanes.h, two at a time: NEON, SSE2 or plain C. */
#include "text/format/lanes_16_bytes.h"

typedef word truth;
typedef i64 signed_word __attribute__((vector_size(16)));

/* SSE2 cannot compare 64-bit lanes. No difference here overflows. */
INLINE truth less(word a, word b) { return (word)((signed_word)(a - b) >> 63); }
INLINE word choose(truth t, word yes, word no) { return (yes & t) | (no & ~t); }
INLINE word multiply(word a, u32 b) { return multiply_low_halves(a, all(b)); }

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
