/* JavaScript's layout of a shortest decimal. Lanes work out where each part goes; then each value is the same few
 * overlapping stores, whatever its length. */
#ifndef LANE_TEXT_FORMAT_LAYOUT_H
#define LANE_TEXT_FORMAT_LAYOUT_H

#include "text/format/digit_lanes.h"
#include "text/format/shortest.h"

/* Offsets count from the start of the text, sign included. */
typedef struct {
    pairs digits; /* the first 16 */
    word prefix;  /* any sign, then zeros */
    word tail;    /* a double's 17th digit, then zeros */
    word start;   /* of the digits, or of the byte before them if they all follow the point */
    word split;   /* how many digits precede the point, less one; -6 to 20 */
    word point;
    word size; /* without the exponent */
} layout;

INLINE truth is_scientific(decimal d) {
    return less(d.exponent, all((u64)LEAST_PLAIN_EXPONENT)) | less(all(GREATEST_PLAIN_EXPONENT), d.exponent);
}

/* Sets the digits, and returns how many there are without the zeros at the end. */
INLINE word spell(layout *l, decimal d) {
#if ELEM_BITS == 64
    const division halves = divide_by_1e8(d.head);
    const word first = eight_digits(halves.quotient), second = eight_digits(halves.remainder);
#else
    const word first = eight_digits(d.head), second = d.last;
#endif
    l->digits = deal(first | EIGHT_ZEROS, second | EIGHT_ZEROS);
    const truth is_short = equal(second, all(0));
    if (ELEM_BITS == 32) return choose(is_short, used_bytes(first), all(9));
    l->tail = d.last | EIGHT_ZEROS;
    const word used = used_bytes(choose(is_short, first, second));
    return choose(equal(d.last, all(0)), choose(is_short, used, used + 8), all(17));
}

/* `exponent` is the decimal's, or 0 if that will be written after it. */
INLINE void arrange(layout *l, word bits, word count, word exponent) {
    const word sign = bits >> (ELEM_BITS - 1);
    const word whole_digits = choose(less(exponent, all(0)), all(0), exponent); /* after the first */
    l->prefix = EIGHT_ZEROS - (sign + sign + sign);                             /* '-' is '0' - 3 */
    l->split = exponent;
    l->start = sign + whole_digits - exponent;
    l->point = sign + whole_digits + 1;
    const word end = l->start + count;
    l->size = choose(less(l->point, end), end + 1, l->point);
}

typedef struct {
    word text, size;
} suffix;

/* Such as "e+308", followed by `separator`, which its size leaves out. */
INLINE suffix exponent_suffix(word exponent, char separator) {
    const truth is_negative = less(exponent, all(0));
    const word units = choose(is_negative, -exponent, exponent), tens = multiply(units, 205) >> 11;
    word digits = (units << 16) - multiply(tens, 10 * 65536 - 256) + (0x303030 | (u64)(u8)separator << 24);
    word size = choose(less(units, all(10)), all(3), all(4));
    if (ELEM_BITS == 64) {
        digits -= multiply(multiply(units, 41) >> 12, 10 * 256 - 1);
        size = choose(less(units, all(100)), size, all(5));
    }
    const word start = choose(is_negative, all('e' | '-' << 8), all('e' | '+' << 8));
    return (suffix){start | digits >> ((5 - size) << 3) << 16, size};
}

INLINE void write_digits(char *out, const layout *l, int lane, char point) {
    const i64 split = (i64)lane_at(&l->split, lane);
    word_pair digits;
    memcpy(&digits, pair_at(&l->digits, lane), sizeof digits);
    const word_pair parted = part_after(digits, split + 1);

    char *start = out + lane_at(&l->start, lane);
    put_word(out, lane_at(&l->prefix, lane), 8);
    if (ELEM_BITS == 32) {
        put_word(out + 16, EIGHT_ZEROS, 8);
    } else {
        memcpy(start + 1, &digits, sizeof digits);
        put_word(start + 16 + (split < 16), lane_at(&l->tail, lane), 8);
    }
    memcpy(start, &parted, sizeof parted);
    out[lane_at(&l->point, lane)] = point;
}

#endif
