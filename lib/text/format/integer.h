/* One integer in decimal, six digits at a time. Only the number of sixes takes a branch. */
#ifndef LANE_TEXT_FORMAT_INTEGER_H
#define LANE_TEXT_FORMAT_INTEGER_H

#include "text/format/common.h"

typedef struct {
    u64 magnitude;
    u64 sign; /* 0 or 1 */
} integer;

INLINE integer from_unsigned(u64 value) { return (integer){value, 0}; }
INLINE integer from_signed(i64 value) { return (integer){value < 0 ? -(u64)value : (u64)value, (u64)value >> 63}; }

typedef struct {
    u64 text;
    size_t size;
} short_text;

/* For a magnitude below 10^6. The sign takes the place of the last leading zero: '-' is '0' - 3. */
INLINE short_text leading_text(u64 magnitude, u64 sign) {
    const u64 padded = six_digits(magnitude);
    const size_t skipped = (unsigned)__builtin_ctzll((padded & 0x0f0f0f0f0f0f) | (u64)1 << 48) / 8 - sign;
    return (short_text){(padded >> 8 * skipped) - 3 * sign, 7 - skipped};
}

INLINE char *put_leading(char *out, u64 magnitude, u64 sign) {
    const short_text lead = leading_text(magnitude, sign);
    put_word(out, lead.text, 8);
    return out + lead.size;
}

INLINE char *put_six(char *out, u64 value) {
    const u64 text = six_digits(value);
    put_word(out, text >> 8, 4);
    put_word(out + 4, text >> 40, 2);
    return out + 6;
}

/* Touches 8 bytes, or the text's own if it is longer. Returns its end. `bits` is the type's width. */
INLINE char *put_integer(char *out, integer n, int bits) {
    const u64 million = 1000000, value = n.magnitude;
    if (bits <= 16 || LIKELY(value < million)) return put_leading(out, value, n.sign);
    const u64 millions = bits == 32 ? (u32)value / (u32)million : value / million;
    if (bits == 32 || millions < million) {
        out = put_leading(out, millions, n.sign);
    } else {
        const u64 trillions = value / (million * million);
        if (trillions < million)
            out = put_leading(out, trillions, n.sign);
        else
            out = put_six(put_leading(out, (u32)trillions / (u32)million, n.sign), (u32)trillions % (u32)million);
        out = put_six(out, millions - trillions * million);
    }
    return put_six(out, value - millions * million);
}

#endif
