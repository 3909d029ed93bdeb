/* Closes up the slots that integers were spelled into. AVX-512 does it at once, by compressing bytes. The others note
 * each length, and copy from the right place in each slot once the whole block is spelled. */
#ifndef LANE_TEXT_FORMAT_SLOTS_H
#define LANE_TEXT_FORMAT_SLOTS_H

#include "text/format/kernels.h"
#include "text/format/lanes.h"

/* Zero bytes, then the digits, then one zero byte for the separator. */
typedef struct {
    word text[3];
    word sign; /* 0 or all ones */
} slot;

/* With a byte each for the sign and the separator. */
INLINE int slot_words(int most_digits) { return (most_digits + 2 + 7) / 8; }

#if WORD_LANES == 8
typedef int slot_queue;

/* Part number `part` of the eight slots laid end to end. */
INLINE __m512i end_to_end(const word *text, int words, int part) {
    if (words == 1) return (__m512i)text[0];
    word from;
    __mmask8 from_third = 0;
    UNROLLED for (int i = 0; i < WORD_LANES; i++) {
        const int at = part * WORD_LANES + i;
        from[i] = (u64)(at / words + at % words % 2 * WORD_LANES);
        from_third |= (at % words == 2) << i;
    }
    const __m512i two = _mm512_permutex2var_epi64((__m512i)text[0], (__m512i)from, (__m512i)text[1]);
    return words == 2 ? two : _mm512_mask_permutexvar_epi64(two, from_third, (__m512i)from, (__m512i)text[2]);
}

INLINE char *queue_slot(slot_queue *queue, size_t i, char *out, slot s, int words, char separator) {
    (void)queue, (void)i;
    word gaps[3] = {0}; /* what to leave out, which is never the separator, even if that is 0 */
    gaps[words - 1] = all((u64)(u8)~separator << 56);
    s.text[words - 1] |= (u64)(u8)separator << 56;
    s.text[0] |= s.sign & '-';
    UNROLLED for (int part = 0; part < words; part++) {
        const __m512i text = end_to_end(s.text, words, part);
        const __mmask64 kept = _mm512_cmpneq_epi8_mask(text, end_to_end(gaps, words, part));
        /* The zeroing form waits for its destination register on Zen. */
        _mm512_storeu_si512(out, _mm512_mask_compress_epi8(text, kept, text));
        out += __builtin_popcountll(kept);
    }
    return out;
}

INLINE char *flush_slots(const slot_queue *queue, size_t count, char *out, int words) {
    (void)queue, (void)count, (void)words;
    return out;
}
#else
/* Copies run on past their text, into the fields that follow it. */
typedef struct {
    word odd_word; /* the first of one or three */
    pairs pair;    /* the last two of two or three */
    word sign, odd_gap, pair_gap;
} slot_queue[BLOCK_VALUES / WORD_LANES];

INLINE word digit_marks(word text) { return text >> 4 & 0x0101010101010101; }

INLINE char *queue_slot(slot_queue *queue, size_t i, char *out, slot s, int words, char separator) {
    const word end = s.text[words - 1] | (u64)(u8)separator << 56;
    (*queue)[i].sign = s.sign;
    (*queue)[i].odd_word = words == 1 ? end : s.text[0];
    (*queue)[i].odd_gap = (words == 1 ? 7 : 8) - sum_of_bytes(digit_marks(s.text[0]));
    if (words == 1) {
        (*queue)[i].pair.even = all(0);
    } else {
        (*queue)[i].pair = deal(s.text[words - 2], end);
        (*queue)[i].pair_gap = 15 - sum_of_bytes(digit_marks(s.text[words - 2]) + digit_marks(s.text[words - 1]));
    }
    return out;
}

INLINE char *copy_after_gap(char *out, const char *text, size_t gap, size_t size) {
    memcpy(out, text + gap, size);
    return out + size - gap;
}

INLINE char *flush_slots(slot_queue *queue, size_t count, char *out, int words) {
    for (size_t i = 0; i < count; i++) {
        const char *odd_words = (const char *)&(*queue)[i];
        UNROLLED for (int lane = 0; lane < WORD_LANES; lane++) {
            *out = '-';
            out += (size_t)-lane_at(&(*queue)[i].sign, lane);
            if (words != 2) out = copy_after_gap(out, odd_words + lane * 8, lane_at(&(*queue)[i].odd_gap, lane), 8);
            if (words != 1)
                out = copy_after_gap(out, pair_at(&(*queue)[i].pair, lane), lane_at(&(*queue)[i].pair_gap, lane), 16);
        }
    }
    return out;
}
#endif

#endif
