/* Integers from -99 to 999, which take four bytes with the separator, so that one copy places two of them. */
#ifndef LANE_TEXT_FORMAT_HALF_SLOTS_AVX2_H
#define LANE_TEXT_FORMAT_HALF_SLOTS_AVX2_H

#include "text/format/digit_lanes.h"
#include "text/format/slots.h"

typedef u32 halves __attribute__((vector_size(WORD_BYTES)));
typedef i32 signed_halves __attribute__((vector_size(WORD_BYTES)));

/* The low halves of two words' lanes. The middle two lanes of the result have changed places. */
INLINE signed_halves low_halves(word first, word second) {
    return (signed_halves)_mm256_shuffle_ps((__m256)first, (__m256)second, 0x88);
}

/* The slots hold magnitudes below 2^31. */
INLINE bool fit_half_slots(const slot *slots, size_t count) {
    signed_halves too_long = {0};
    for (size_t i = 0; i < count; i += 2)
        too_long |= low_halves(slots[i].text[0], slots[i + 1].text[0]) >
                    999 - (-low_halves(slots[i].sign, slots[i + 1].sign) & 900);
    return !_mm256_movemask_epi8((__m256i)too_long);
}

INLINE char *write_half_slots(char *out, slot *slots, size_t count, char separator) {
    for (size_t i = 0; i < count; i += 2) {
        const signed_halves magnitude = low_halves(slots[i].text[0], slots[i + 1].text[0]);
        const halves minus = (halves)-low_halves(slots[i].sign, slots[i + 1].sign);
        const halves unsigned_bits = (halves)(16 + ((magnitude > 9) & 8) + ((magnitude > 99) & 8));
        const halves digits = (halves)four_digits((word)magnitude) >> 8 | ((u32)(u8)separator << 24 | 0x303030);
        const word text = (word)(digits >> (32 - unsigned_bits) << (minus & 8) | (minus & '-'));
        const word bits = (word)(unsigned_bits + (minus & 8));
        slots[i].text[0] = (text & UINT32_MAX) | text >> 32 << (bits & UINT32_MAX);
        slots[i].text[1] = sum_of_bytes(bits) >> 3;
    }
    for (size_t i = 0; i < count; i += 2) {
        UNROLLED for (int pair = 0; pair < WORD_LANES; pair++) {
            const int lane = pair % 2 * 2 + pair / 2;
            put_word(out, lane_at(&slots[i].text[0], lane), 8);
            out += lane_at(&slots[i].text[1], lane);
        }
    }
    return out;
}

#endif
