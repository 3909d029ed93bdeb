/* 64 bytes of text, and sets of them as the bits of a u64. */
#ifndef LANE_TEXT_PARSE_STRIPE_H
#define LANE_TEXT_PARSE_STRIPE_H

#include "text/parse/lanes.h"

enum { STRIPE_BYTES = 64, STRIPE_PARTS = STRIPE_BYTES / VECTOR_BYTES };

typedef u8 stripe_part __attribute__((vector_size(VECTOR_BYTES)));
typedef struct {
    stripe_part parts[STRIPE_PARTS];
} stripe;

INLINE stripe load_stripe(const char *from) {
    stripe s;
    for (size_t i = 0; i < STRIPE_PARTS; i++) memcpy(&s.parts[i], from + i * VECTOR_BYTES, VECTOR_BYTES);
    return s;
}

INLINE void store_stripe(char *to, stripe s) {
    for (size_t i = 0; i < STRIPE_PARTS; i++) memcpy(to + i * VECTOR_BYTES, &s.parts[i], VECTOR_BYTES);
}

/* Each target gives these three:
 *
 *   load_last_stripe   fewer than 64 bytes, and line ends after them
 *   bytes_of           those that are one character or the other
 *   list_members       writes base + i for each bit i, and up to 64 numbers in all; returns how many bits there are */

#if VECTOR_BYTES == 64

INLINE stripe load_last_stripe(const char *from, size_t size) {
    return (stripe){{(stripe_part)_mm512_mask_loadu_epi8(_mm512_set1_epi8('\n'), _bzhi_u64(~0ull, size), from)}};
}

INLINE u64 bytes_of(stripe s, char one, char other) {
    const raw text = (raw)s.parts[0];
    return _mm512_cmpeq_epi8_mask(text, _mm512_set1_epi8(one)) | _mm512_cmpeq_epi8_mask(text, _mm512_set1_epi8(other));
}

INLINE size_t list_members(u16 *to, u64 set, u16 base) {
    const u64v indices = 0x0706050403020100 + (u64v){0, 1, 2, 3, 4, 5, 6, 7} * EACH_BYTE(8);
    /* Merging into the source, since on Zen the zeroing form waits for its destination. */
    const raw members = _mm512_mask_compress_epi8((raw)indices, set, (raw)indices);
    const size_t count = (size_t)__builtin_popcountll(set);
    store(to, (vec)((u16v)_mm512_cvtepu8_epi16(_mm512_castsi512_si256(members)) + base));
    if (count > 32) store(to + 32, (vec)((u16v)_mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64(members, 1)) + base));
    return count;
}

#else

INLINE stripe load_last_stripe(const char *from, size_t size) {
    char padded[STRIPE_BYTES];
    memset(padded, '\n', sizeof padded);
    return load_stripe(memcpy(padded, from, size));
}

#if !(HAS_VECTORS && LANE_BUILDS_NEON)
INLINE u64 bits_of_truths(stripe_part truths) {
#if VECTOR_BYTES == 32
    return (u32)_mm256_movemask_epi8((raw)truths);
#elif defined(__SSE2__)
    typedef char chars __attribute__((vector_size(16)));
    return (u32)__builtin_ia32_pmovmskb128((chars)truths);
#else
    u64 halves[2];
    memcpy(halves, &truths, sizeof halves);
    const u64 gather = 0x0002040810204081;
    return (as_word(halves[0]) & FLAGS) * gather >> 56 | (as_word(halves[1]) & FLAGS) * gather >> 56 << 8;
#endif
}
#endif

INLINE u64 bytes_of(stripe s, char one, char other) {
    stripe truths;
    for (size_t i = 0; i < STRIPE_PARTS; i++)
        truths.parts[i] = (stripe_part)((s.parts[i] == (u8)one) | (s.parts[i] == (u8)other));
#if HAS_VECTORS && LANE_BUILDS_NEON
    const stripe_part bits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint8x16_t fours = vpaddq_u8(vpaddq_u8(truths.parts[0] & bits, truths.parts[1] & bits),
                                       vpaddq_u8(truths.parts[2] & bits, truths.parts[3] & bits));
    return ((u64v)vpaddq_u8(fours, fours))[0];
#else
    u64 set = 0;
    for (size_t i = 0; i < STRIPE_PARTS; i++) set |= bits_of_truths(truths.parts[i]) << i * VECTOR_BYTES;
    return set;
#endif
}

INLINE size_t count_members(u64 set) {
    if (HAS_VECTORS) return (size_t)__builtin_popcountll(set);
    /* Without the instruction, the built-in is a call. */
    set -= set >> 1 & EACH_BYTE(0x55);
    set = (set & EACH_BYTE(0x33)) + (set >> 2 & EACH_BYTE(0x33));
    return ((set + (set >> 4)) & EACH_BYTE(0x0F)) * EACH_BYTE(1) >> 56;
}

/* 63 or 64 if there is none. */
INLINE unsigned first_member(u64 set) {
#ifdef __BMI__
    return (unsigned)_tzcnt_u64(set);
#else
    return (unsigned)__builtin_ctzll(set | (u64)1 << 63);
#endif
}

/* Eight at a time, so that the loop's count varies little. */
INLINE size_t list_members(u16 *to, u64 set, u16 base) {
    const size_t count = count_members(set);
    do {
        _Pragma("GCC unroll 8") for (int i = 0; i < 8; i++, set &= set - 1) {
            *to++ = (u16)(base + first_member(set));
            __asm__("" ::: "memory"); /* or the compiler builds a vector of them, at twice the cost */
        }
    } while (set);
    return count;
}

#endif

#endif
