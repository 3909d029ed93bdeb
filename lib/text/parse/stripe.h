/* 64 bytes of text, and sets of them as the bits of a u64. */
#ifndef LANE_TEXT_PARSE_STRIPE_H
#define LANE_TEXT_PARSE_STRIPE_H

#include "text/parse/lanes.h"

enum { STRIPE_BYTES = 64, STRIPE_PARTS = STRIPE_BYTES / VECTOR_BYTES };
#define FOR_EACH_PART(i) UNROLLED for (size_t i = 0; i < STRIPE_PARTS; i++)

typedef struct {
    u8v parts[STRIPE_PARTS];
} stripe;

INLINE stripe load_stripe(const char *from) {
    stripe s;
    FOR_EACH_PART(i) s.parts[i] = (u8v)load(from + i * VECTOR_BYTES);
    return s;
}

/* Fewer than 64 bytes, and zeros after them. */
INLINE stripe load_short_stripe(const char *from, size_t size) {
    stripe s = {0};
    FOR_EACH_PART(i) {
        const size_t at = i * VECTOR_BYTES;
        if (STRIPE_PARTS > 1 && size >= at + VECTOR_BYTES)
            s.parts[i] = (u8v)load(from + at);
        else if (size >= at)
            s.parts[i] = load_bytes(from + at, size - at);
    }
    return s;
}

INLINE void store_stripe(char *to, stripe s) { FOR_EACH_PART(i) store(to + i * VECTOR_BYTES, (vec)s.parts[i]); }

#if LANE_BUILDS_X86

INLINE u64 equal_bytes(u8v a, u8v b) {
#if VECTOR_BYTES == 64
    return _mm512_cmpeq_epi8_mask((raw)a, (raw)b);
#else
    return (u32)_mm256_movemask_epi8((raw)(a == b));
#endif
}

INLINE u64 bytes_of(stripe s, char c) {
    u64 set = 0;
    FOR_EACH_PART(i) set |= equal_bytes(s.parts[i], (u8v){0} + (u8)c) << i * VECTOR_BYTES;
    return set;
}

/* Each byte looks up the only character with its low four bits that it may be, so theirs must differ. */
INLINE u64 bytes_of_either(stripe s, char one, char other) {
    u8v wanted;
    _Pragma("GCC unroll 64") for (int i = 0; i < VECTOR_BYTES; i++) wanted[i] = i % 16 == one % 16     ? one
                                                                                : i % 16 == other % 16 ? other
                                                                                                       : 0x80;
    u64 set = 0;
    FOR_EACH_PART(i)
    set |= equal_bytes(s.parts[i], (u8v)MM(shuffle_epi8)((raw)wanted, (raw)s.parts[i])) << i * VECTOR_BYTES;
    return set;
}

INLINE unsigned first_member(u64 set) { return (unsigned)_tzcnt_u64(set); }

#else

INLINE u64 bytes_of_either(stripe s, char one, char other) {
    const u8v bits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    FOR_EACH_PART(i) s.parts[i] = (u8v)((s.parts[i] == (u8)one) | (s.parts[i] == (u8)other)) & bits;
    const u8v fours = vpaddq_u8(vpaddq_u8(s.parts[0], s.parts[1]), vpaddq_u8(s.parts[2], s.parts[3]));
    return ((u64v)vpaddq_u8(fours, fours))[0];
}

INLINE u64 bytes_of(stripe s, char c) { return bytes_of_either(s, c, c); }
INLINE unsigned first_member(u64 set) { return set ? (unsigned)__builtin_ctzll(set) : 64; }

#endif

/* The ASCII characters above the digits, but for the letter of an exponent. */
INLINE u64 letters_of(stripe s) {
    FOR_EACH_PART(i) {
        const i8v lowered = (i8v)s.parts[i] | 0x20;
        s.parts[i] = (u8v)((lowered > '9') & (lowered != 'e'));
    }
    return bytes_of(s, '\xFF');
}

#if VECTOR_BYTES < 64
/* For each byte, the places of its bits, lowest first. A set bit puts its place before those of the higher ones. */
typedef u16 eight_places __attribute__((vector_size(16)));
#define FIRST_8(a, b, c, d, e, f, g, h, ...)                                                                           \
    { a, b, c, d, e, f, g, h }
#define BIT_0(...) FIRST_8(__VA_ARGS__), FIRST_8(0, __VA_ARGS__)
#define BIT_1(...) BIT_0(__VA_ARGS__), BIT_0(1, __VA_ARGS__)
#define BIT_2(...) BIT_1(__VA_ARGS__), BIT_1(2, __VA_ARGS__)
#define BIT_3(...) BIT_2(__VA_ARGS__), BIT_2(3, __VA_ARGS__)
#define BIT_4(...) BIT_3(__VA_ARGS__), BIT_3(4, __VA_ARGS__)
#define BIT_5(...) BIT_4(__VA_ARGS__), BIT_4(5, __VA_ARGS__)
#define BIT_6(...) BIT_5(__VA_ARGS__), BIT_5(6, __VA_ARGS__)
#define BIT_7(...) BIT_6(__VA_ARGS__), BIT_6(7, __VA_ARGS__)
static const eight_places members_of_byte[256] = {BIT_7(0, 0, 0, 0, 0, 0, 0, 0, 0)};
#endif

/* Writes base + i for each bit i, then up to 64 numbers in all, and returns how many bits there are. */
INLINE size_t list_members(u16 *to, u64 set, u16 base) {
    const size_t count = (size_t)__builtin_popcountll(set);
#if VECTOR_BYTES == 64
    const u64v indices = 0x0706050403020100 + (u64v){0, 1, 2, 3, 4, 5, 6, 7} * EACH_BYTE(8);
    /* Merging into the source, since on Zen the zeroing form waits for its destination. */
    const raw members = _mm512_mask_compress_epi8((raw)indices, set, (raw)indices);
    store(to, (vec)((u16v)_mm512_cvtepu8_epi16(_mm512_castsi512_si256(members)) + base));
    if (count > 32) store(to + 32, (vec)((u16v)_mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64(members, 1)) + base));
#else
    if (count <= 8) {
        UNROLLED for (int i = 0; i < 8; i++, set &= set - 1) {
            to[i] = (u16)(base + first_member(set));
            __asm__("" ::: "memory"); /* or the compiler builds a vector of them, at twice the cost */
        }
        return count;
    }
    eight_places bases = (eight_places){0} + base;
    UNROLLED for (int i = 0; i < 8; i++, set >>= 8, bases += 8) {
        const eight_places places = members_of_byte[(u8)set] + bases;
        memcpy(to, &places, sizeof places);
        to += __builtin_popcountll((u8)set);
    }
#endif
    return count;
}

#endif
