/* One integer in decimal, six digits at a time. Only the number of sixes takes a branch. */
#ifndef LANE_TEXT_FORMAT_INTEGER_H
#define LANE_TEXT_FORMAT_INTEGER_H

#include "text/format/common.h"

typedef struct {
    u64 magnitude;
    u64 sign; /* 0 or 1 */
} integer;

INLINE integer from_unsigned(u64 value) { return (integer){value, 0}; }
INLINE integer from_signed(i32 value) { return (integer){(u32)__builtin_llabs(value), (u32)value >> 31}; }
INLINE integer from_signed_64(i64 value) { return (integer){value < 0 ? -(u64)value : (u64)value, (u64)value >> 63}; }

/* The digits of a value below 10^6, and how many there are. */
typedef struct {
    u64 text;
    size_t size;
} short_text;

INLINE short_text leading_text(u64 value) {
    const u64 padded = six_digits(value);
    const unsigned first_bit = (unsigned)__builtin_ctzll(padded ^ EIGHT_ZEROS >> 16);
    return (short_text){padded >> (first_bit & 56), first_bit / 8 ^ 7};
}

INLINE char *put_leading(char *out, u64 value) {
    const short_text lead = leading_text(value);
    put_word(out, lead.text, 8);
    return out + lead.size;
}

INLINE char *put_six(char *out, u64 value) {
    const u64 thousands = thousands_of(value);
    const char *units = triple_digits(value - 1000 * thousands);
    memcpy(out, triple_digits(thousands), 4);
    memcpy(out + 3, units, 2);
    out[5] = units[2];
    return out + 6;
}

#define MILLION UINT64_C(1000000)

/* These touch 8 bytes, or the text's own if it is longer, and return its end. The first two need a million or more. */
INLINE char *put_millions_32(char *out, u32 value) {
    const u64 millions = value / (u32)MILLION, billions = value / 1000000000;
    u32 lead;
    memcpy(&lead, lane_digit_triples[millions - 1000 * billions], sizeof lead);
    lead += (u32)billions;
    const unsigned first_bit = (unsigned)__builtin_ctz(lead ^ (u32)EIGHT_ZEROS);
    put_word(out, lead >> (first_bit & 24), 4);
    return put_six(out + 4 - first_bit / 8, value - millions * MILLION);
}

INLINE char *put_millions_64(char *out, u64 value) {
    const u64 millions = value / MILLION;
    if (millions < MILLION) return put_six(put_leading(out, millions), value - millions * MILLION);
    const u64 trillions = millions / MILLION;
    out = trillions < MILLION ? put_leading(out, trillions) : put_millions_32(out, (u32)trillions);
    return put_six(put_six(out, millions - trillions * MILLION), value - millions * MILLION);
}

INLINE char *put_integer(char *out, integer n) {
    *out = '-';
    return n.magnitude < MILLION ? put_leading(out + n.sign, n.magnitude) : put_millions_64(out + n.sign, n.magnitude);
}

/* For a million or more, whose digits go at `digits`, after any sign at dst. There must be room. */
HIDDEN lane_text lane_long_integer(char *dst, char *digits, u64 magnitude);

#endif
