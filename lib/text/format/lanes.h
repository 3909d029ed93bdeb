/* Vectors of 64-bit lanes, a value to each. The includer defines WORD_BYTES as 16, 32 or 64. Beside the helpers here,
 * C's operators work on words. */
#ifndef LANE_TEXT_FORMAT_LANES_H
#define LANE_TEXT_FORMAT_LANES_H

#include "text/format/common.h"
#include "text/powers.h"

#define WORD_LANES (WORD_BYTES / 8)

typedef u64 word __attribute__((vector_size(WORD_BYTES)));
typedef u16 digit_halves __attribute__((vector_size(WORD_BYTES)));

typedef struct {
    word high, low;
} power_words;

/* Two words dealt into 16-byte pairs: those of the even lanes, then those of the odd ones. */
typedef struct {
    word even, odd;
} pairs;

INLINE word all(u64 value) { return (word){0} + value; }

INLINE const char *pair_at(const pairs *dealt, int lane) {
    return (const char *)dealt + lane % 2 * WORD_BYTES + lane / 2 * 16;
}

INLINE u64 lane_at(const word *from, int lane) {
    u64 value;
    memcpy(&value, (const char *)from + lane * 8, 8);
    return value;
}

/* Each target's header gives `truth`, a yes or no for each lane that combines with & and |, and these:
 *
 *   truth less(word a, word b)                             compared as signed
 *   word choose(truth, word yes, word no)
 *   word multiply_low_halves(word a, word b)
 *   digit_halves multiply_high(digit_halves a, u16 b)      for a and b below 2^15
 *   word widen(from, width, is_signed)                     loads an element of `width` bytes into each lane
 *   pairs deal(word first, word second)
 *   word sum_of_bytes(word)                                at most 255; AVX-512 has no use for it
 *
 * AVX2 and AVX-512 also format floats, with:
 *
 *   truth equal(word a, word b), but_not(truth a, truth b)
 *   unsigned lanes_of(truth)                               a bit for each lane
 *   word used_bytes(word digits)                           up to the last one that is not zero, and at least 1
 *   power_words load_powers(const word *offsets)           from lane_powers_of_ten */
#if WORD_LANES == 8
#include "text/format/lanes_avx512.h"
#elif WORD_LANES == 4
#include "text/format/lanes_avx2.h"
#else
#include "text/format/lanes_pair.h"
#endif

/* For a below 2^32. */
INLINE word multiply(word a, u32 b) { return multiply_low_halves(a, all(b)); }

#endif
