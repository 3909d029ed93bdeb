/* A `word` is one 64-bit integer or a vector of them, so the same arithmetic formats one value or several.
 * The includer defines WORD_BYTES as 8, 16, 32 or 64. Beside these helpers, C's operators work on words. */
#ifndef LANE_TEXT_FORMAT_LANES_H
#define LANE_TEXT_FORMAT_LANES_H

#include "text/format/common.h"
#include "text/powers.h"

#define WORD_LANES (WORD_BYTES / 8)

/* Digits are always made in vectors: with one lane, the two halves of a value share one. */
#if WORD_LANES == 1
#define DIGIT_BYTES 16
typedef u64 word;
#else
#define DIGIT_BYTES WORD_BYTES
typedef u64 word __attribute__((vector_size(WORD_BYTES)));
#endif
typedef u64 digit_word __attribute__((vector_size(DIGIT_BYTES)));
typedef u16 digit_halves __attribute__((vector_size(DIGIT_BYTES)));
typedef u64 word_pair __attribute__((vector_size(16)));

typedef struct {
    word high, low;
} power_words;

/* Two words dealt into 16-byte pairs: those of the even lanes, then those of the odd ones. */
typedef struct {
    digit_word even, odd;
} pairs;

INLINE word all(u64 value) { return (word){0} + value; }

INLINE const char *pair_at(const pairs *dealt, int lane) {
    return (const char *)dealt + lane % 2 * DIGIT_BYTES + lane / 2 * 16;
}

INLINE u64 lane_at(const word *from, int lane) {
    u64 value;
    memcpy(&value, (const char *)from + lane * 8, 8);
    return value;
}

/* Each target's header gives `truth`, a yes or no for each lane that combines with & and |, and these:
 *
 *   truth less(word a, word b)             compared as signed
 *   truth equal(word a, word b)
 *   truth but_not(truth a, truth b)
 *   word choose(truth, word yes, word no)
 *   word multiply(word a, u32 b)           for a below 2^32
 *   word widen(from, width, is_signed)     loads one element of `width` bytes into each lane
 *   pairs deal(word first, word second)
 *   digit_word multiply_low_halves(digit_word a, digit_word b)
 *   digit_halves multiply_high(digit_halves a, u16 b)      for a and b below 2^15
 *
 * Those that format floats (all but lanes_pair.h) add:
 *
 *   unsigned lanes_of(truth)               a bit for each lane
 *   word used_bytes(word digits)           up to the last one that is not zero, and at least 1
 *   power_words load_powers(word index)    from lane_powers_of_ten
 *
 * and those that format integers (all but lanes_one.h) add sum_of_bytes(word), which is at most 255. */
#if WORD_LANES == 8
#include "text/format/lanes_avx512.h"
#elif WORD_LANES == 4
#include "text/format/lanes_avx2.h"
#elif WORD_LANES == 2
#include "text/format/lanes_pair.h"
#else
#include "text/format/lanes_one.h"
#endif

#endif
