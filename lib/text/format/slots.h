/* Closes up the slots that integers were spelled into. AVX-512 compresses the bytes. The others measure each
 * slot, and then copy from the right place in it. */
#ifndef LANE_TEXT_FORMAT_SLOTS_H
#define LANE_TEXT_FORMAT_SLOTS_H

#include "text/format/kernels.h"
#include "text/format/lanes.h"

/* At least two zero bytes, then the digits. */
typedef struct {
    word text[3];
    word sign; /* 0 or 1 */
} slot;

/* With a byte each for the sign and the separator. */
INLINE int slot_words(int most_digits) { return (most_digits + 2 + 7) / 8; }

#if WORD_LANES == 8
/* Part number `part` of the eight slots laid end to end. */
INLINE __m512i end_to_end(const word *text, int words, int part) {
    if (words == 1) return (__m512i)text[0];
    word from;
    __mmask8 from_third = 0;
    UNROLLED for (int i = 0; i < WORD_LANES; i++) {
        const int at = part * WORD_LANES + i;
        from[i] = at / words + at % words % 2 * WORD_LANES;
        from_third |= (at % words == 2) << i;
    }
    const __m512i two = _mm512_permutex2var_epi64((__m512i)text[0], (__m512i)from, (__m512i)text[1]);
    return words == 2 ? two : _mm512_mask_permutexvar_epi64(two, from_third, (__m512i)from, (__m512i)text[2]);
}

/* The two free bytes take the separator of the value before, and the sign. */
INLINE char *close_up(char *out, const slot *slots, size_t count, int words, char separator) {
    const word gaps[3] = {all((u8)~separator)}; /* what to leave out, which is never the separator, even if that is 0 */
    __mmask64 allowed = ~(u64)1;
    for (size_t i = 0; i < count; i++) {
        word text[3] = {slots[i].text[0] | multiply(slots[i].sign, '-' << 8) | (u8)separator};
        UNROLLED for (int k = 1; k < words; k++) text[k] = slots[i].text[k];
        UNROLLED for (int part = 0; part < words; part++) {
            const __m512i bytes = end_to_end(text, words, part), gap = end_to_end(gaps, words, part);
            const __mmask64 kept = _mm512_mask_cmpneq_epi8_mask(allowed, bytes, gap);
            /* The zeroing form waits for its destination register on Zen. */
            _mm512_storeu_si512(out, _mm512_mask_compress_epi8(bytes, kept, bytes));
            out += __builtin_popcountll(kept);
            allowed = ~(u64)0;
        }
    }
    *out = separator;
    return out + 1;
}
#else
/* Copies run on past their text, into the fields that follow it. Offsets count from the value's sign. */
typedef struct {
    word odd_word; /* the first of one or three */
    pairs pair;    /* the last two of two or three */
    word end, odd_gap, pair_gap, pair_start;
} measured_slot;

INLINE word digit_marks(word text) { return text >> 4 & 0x0101010101010101; }

INLINE void measure(measured_slot *m, const slot *s, int words) {
    word end = s->sign;
    if (words != 2) {
        const word size = sum_of_bytes(digit_marks(s->text[0]));
        m->odd_word = s->text[0], m->odd_gap = 8 - size;
        m->pair_start = end += size;
    }
    if (words == 1) {
        m->pair.even = end;
    } else {
        const word size = sum_of_bytes(digit_marks(s->text[words - 2]) + digit_marks(s->text[words - 1]));
        m->pair = deal(s->text[words - 2], s->text[words - 1]), m->pair_gap = 16 - size;
        end += size;
    }
    m->end = end + 1;
}

/* A minus sign is always written, and the digits cover it if it is not wanted. */
INLINE char *close_up(char *out, const slot *slots, size_t count, int words, char separator) {
    measured_slot measured[BLOCK_VALUES / WORD_LANES];
    for (size_t i = 0; i < count; i++) measure(&measured[i], &slots[i], words);
    *out = '-';
    for (size_t i = 0; i < count; i++) {
        const measured_slot *m = &measured[i];
        UNROLLED for (int lane = 0; lane < WORD_LANES; lane++) {
            char *const digits = out + lane_at(&slots[i].sign, lane);
            if (words != 2) memcpy(digits, (const char *)m + lane * 8 + lane_at(&m->odd_gap, lane), 8);
            if (words != 1)
                memcpy(words == 2 ? digits : out + lane_at(&m->pair_start, lane),
                       pair_at(&m->pair, lane) + lane_at(&m->pair_gap, lane), 16);
            out += lane_at(&m->end, lane);
            put_word(out - 1, (u8)separator | '-' << 8, 2);
        }
    }
    return out;
}
#endif

#endif
