/* The float type of a template, and what its single and bulk kernels share. */
#ifndef LANE_TEXT_FORMAT_FLOAT_TYPE_H
#define LANE_TEXT_FORMAT_FLOAT_TYPE_H

#include "text/format/binary.h"
#include "text/powers.h"

/* A shortest decimal has at most HEAD_DIGITS digits and one more. LEAST_HEAD is the least number of HEAD_DIGITS. */
#if ELEM_BITS == 64
enum { STORED_BITS = 52, TOP_FIELD = 0x7ff, HEAD_DIGITS = 16, LONGEST_TEXT = LANE_FORMAT_MAX_F64 };
#define LEAST_HEAD UINT64_C(1000000000000000)
#else
enum { STORED_BITS = 23, TOP_FIELD = 0xff, HEAD_DIGITS = 8, LONGEST_TEXT = LANE_FORMAT_MAX_F32 };
#define LEAST_HEAD UINT64_C(10000000)
#endif

/* The exponent field of floats whose unit in the last place is 1. */
enum { FIELD_OF_UNITS = TOP_FIELD / 2 + STORED_BITS };

/* For q = field - FIELD_OF_UNITS, the power of ten that scales 2^q to W, from 0.1 to 1, is 10^(-1 - floor(q log10 2)):
 *
 *   its index = (INDEX_BIAS - field * LOG10_OF_2) >> 20
 *   W         = its bits as a fraction, shifted right by ((SHIFT_BIAS - index * LOG2_OF_10) >> 19) - field, 0 to 3 */
#define INDEX_BIAS (((u64)-LEAST_POWER << 20) - 1 + (u64)FIELD_OF_UNITS * LOG10_OF_2)
#define SHIFT_BIAS (((u64)FIELD_OF_UNITS << 19) - 1 + (u64)-LEAST_POWER * LOG2_OF_10)

typedef u64 word_pair __attribute__((vector_size(16)));
typedef u8 sixteen_bytes __attribute__((vector_size(16)));

INLINE word_pair one_byte_later(word_pair text) {
#ifdef __clang__
    return (word_pair)__builtin_shufflevector((sixteen_bytes){0}, (sixteen_bytes)text, 15, 16, 17, 18, 19, 20, 21, 22,
                                              23, 24, 25, 26, 27, 28, 29, 30);
#else
    return (word_pair)__builtin_shuffle(
        (sixteen_bytes){0}, (sixteen_bytes)text,
        (sixteen_bytes){15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30});
#endif
}

/* Makes room for a point after `count` digits, from -8 to 24, and loses the last. With none before it, a '0' leads. */
INLINE word_pair part_after(word_pair digits, i64 count) {
    static const u64 window[] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, 0, 0, 0};
    word_pair stays;
    memcpy(&stays, (const char *)window + 24 - count, sizeof stays);
    return (digits & stays) | ((one_byte_later(digits) | EIGHT_ZEROS) & ~stays);
}

#endif
