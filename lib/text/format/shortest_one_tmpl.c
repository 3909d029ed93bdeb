/* One float as its shortest text. The method is that of shortest.h, but here a rare case can take a branch.
 *
 * Each step ends by jumping to the next, which keeps all of them within the registers that need no saving. */
#define WORD_BYTES 16
#include "text/format/digit_lanes.h"
#include "text/format/float_type.h"
#include "text/format/integer.h"
#include "text/format/kernels.h"
#include "text/wide.h"

#define LEAST_FULL (10 * LEAST_HEAD) /* of HEAD_DIGITS + 1 digits */

/* The first digit, the HEAD_DIGITS after it, and how many of those come before the zeros at the end. */
typedef struct {
    char first;
#if ELEM_BITS == 64
    word_pair rest;
#else
    u64 rest;
#endif
    size_t used;
} spelling;

#if ELEM_BITS == 64
INLINE size_t used_digits(word digits) {
#ifdef __SSE2__
    const unsigned marks = (unsigned)_mm_movemask_epi8(_mm_cmpgt_epi8((__m128i)digits, _mm_setzero_si128()));
    return (unsigned)(31 ^ __builtin_clz(2 * marks + 1));
#else
    const u64 is_long = digits[1] != 0, last = digits[0] ^ ((digits[0] ^ digits[1]) & -is_long);
    return 8 * is_long + (size_t)(70 - __builtin_clzll(2 * last + 1)) / 8;
#endif
}

INLINE spelling spell(u64 full) {
    const u64 upper = full / 100000000, first = (u32)upper / 100000000;
    const word digits = eight_digits((word){upper - first * 100000000, full - upper * 100000000});
    return (spelling){(char)('0' + first), digits | EIGHT_ZEROS, used_digits(digits)};
}

INLINE void put_parted(char *out, spelling s, i64 count) {
    const word_pair parted = part_after(s.rest, count);
    memcpy(out, &parted, sizeof parted);
}
#else
INLINE spelling spell(u64 full) {
    const u64 millions = (u32)full / (u32)MILLION;
    const char *top = triple_digits(millions);
    u16 next;
    memcpy(&next, top + 1, sizeof next);
    const u64 rest = (six_digits(full - millions * MILLION) << 8 & ~(u64)0xffff) | next;
    return (spelling){*top, rest, (size_t)(70 - __builtin_clzll(2 * (rest ^ EIGHT_ZEROS) + 1)) / 8};
}

INLINE void put_parted(char *out, spelling s, i64 count) {
    const u64 moves = ~(u64)0 << 8 * count;
    put_word(out, (s.rest & ~moves) | (s.rest << 8 & moves), 8);
}
#endif

/* The steps that write take a number of HEAD_DIGITS + 1 digits, the exponent of its first, and a sign of 0 or 1. */
#define DECIMAL_PARAMETERS char *dst, size_t capacity, u64 full, i64 exponent, size_t sign
#define DECIMAL_ARGUMENTS dst, capacity, full, exponent, sign
OUT_OF_LINE lane_text write_with_care(DECIMAL_PARAMETERS);

OUT_OF_LINE lane_text write_scientific(DECIMAL_PARAMETERS) {
    enum { EXPONENT_BYTES = ELEM_BITS == 64 ? 5 : 4 };
    if (UNLIKELY(capacity < 3 + HEAD_DIGITS + EXPONENT_BYTES)) return write_with_care(DECIMAL_ARGUMENTS);
    const spelling s = spell(full);
    char *out = dst + sign;
    *dst = '-';
    out[0] = s.first;
    out[1] = '.';
    memcpy(out + 2, &s.rest, sizeof s.rest);
    out += s.used + 1 + (s.used != 0);

    const u64 units = (u64)(exponent < 0 ? -exponent : exponent);
    const size_t count = 1 + (units > 9) + (ELEM_BITS == 64 && units > 99);
    const char *digits = triple_digits(units) + 3 - count;
    put_word(out, 'e' | ('+' + ((u64)exponent >> 63) * 2) << 8, 2); /* '-' is '+' + 2 */
    memcpy(out + 2, digits, 2);
    if (ELEM_BITS == 64) out[4] = triple_digits(units)[2];
    return written((size_t)(out + 2 + count - dst));
}

/* From 1 up to the least of HEAD_DIGITS + 1 digits. */
OUT_OF_LINE lane_text write_mixed(DECIMAL_PARAMETERS) {
    if (UNLIKELY(capacity < 3 + HEAD_DIGITS)) return write_with_care(DECIMAL_ARGUMENTS);
    const spelling s = spell(full);
    char *out = dst + sign;
    *dst = '-';
    out[0] = s.first;
    memcpy(out + 2, &s.rest, sizeof s.rest);
    put_parted(out + 1, s, exponent);
    out[exponent + 1] = '.';
    const size_t with_point = s.used + (s.used > (size_t)exponent);
    return written(sign + 1 + (with_point > (size_t)exponent ? with_point : (size_t)exponent));
}

/* Zeros lie between the digits and the point, on either side. */
OUT_OF_LINE lane_text write_padded(DECIMAL_PARAMETERS) {
    const size_t start = sign + (exponent < 0 ? (size_t)(1 - exponent) : 0);
    if (UNLIKELY(capacity < (exponent < 0 ? start + 1 + HEAD_DIGITS : LANE_FORMAT_MAX_F32)))
        return write_with_care(DECIMAL_ARGUMENTS);
    const spelling s = spell(full);
    *dst = '-';
    if (exponent < 0) {
        put_word(dst + sign, EIGHT_ZEROS - (('0' - '.') << 8), 8);
    } else {
        put_word(dst + 8, EIGHT_ZEROS, 8);
        put_word(dst + LANE_FORMAT_MAX_F32 - 8, EIGHT_ZEROS, 8);
    }
    dst[start] = s.first;
    memcpy(dst + start + 1, &s.rest, sizeof s.rest);
    return written(start + 1 + (exponent < 0 ? s.used : (size_t)exponent));
}

INLINE bool is_mixed(i64 exponent) { return (u64)exponent < HEAD_DIGITS; }
INLINE bool is_scientific(i64 exponent) {
    return exponent < LEAST_PLAIN_EXPONENT || exponent > GREATEST_PLAIN_EXPONENT;
}

OUT_OF_LINE lane_text write_decimal(DECIMAL_PARAMETERS) {
    if (is_mixed(exponent)) return write_mixed(DECIMAL_ARGUMENTS);
    return is_scientific(exponent) ? write_scientific(DECIMAL_ARGUMENTS) : write_padded(DECIMAL_ARGUMENTS);
}

OUT_OF_LINE lane_text write_with_care(DECIMAL_PARAMETERS) {
    char spare[LONGEST_TEXT];
    return hand_over(dst, capacity, spare, write_decimal(spare, sizeof spare, full, exponent, sign).size);
}

INLINE lane_text write_word(char *dst, size_t capacity, const char *signed_text, bool is_negative) {
    const size_t size = strlen(signed_text);
    return is_negative ? hand_over(dst, capacity, signed_text, size)
                       : hand_over(dst, capacity, signed_text + 1, size - 1);
}

OUT_OF_LINE lane_text format_hard(char *dst, size_t capacity, u64 bits) {
    const binary value = take_apart(bits, ELEM_BITS);
    if (value.significand == 0) return write_word(dst, capacity, "-0", value.is_negative);
    if (value.is_nan) return write_word(dst, capacity, "-NaN", false);
    if (value.is_infinite) return write_word(dst, capacity, "-Infinity", value.is_negative);

    const scaled_integer exact = lane_shortest_decimal(value.significand, value.exponent, value.is_lopsided);
    const int count = digit_count(exact.digits);
    return write_decimal(dst, capacity, exact.digits * lane_small_powers_of_ten[HEAD_DIGITS + 1 - count],
                         exact.exponent + count - 1, value.is_negative);
}

INLINE u64 field_of(u64 bits) { return bits >> STORED_BITS & TOP_FIELD; }
INLINE u64 sign_of(u64 bits) { return bits >> (ELEM_BITS - 1); }
INLINE u64 significand_of(u64 bits) { return (bits & (((u64)1 << STORED_BITS) - 1)) | (u64)1 << STORED_BITS; }

/* x * W / 2, with 64 bits of fraction that are less than NEAR too small. */
#define NEAR (ELEM_BITS == 64 ? (u64)1 << 6 : (u64)1 << 26)
INLINE wide scale(u64 x, const power_of_ten *power, u64 shift) {
    if (ELEM_BITS == 32) return multiply_wide(x, power->high >> shift >> 1);
    x <<= 3 - shift;
    const wide upper = multiply_wide(x, power->high);
    const u64 low = upper.low + multiply_wide(x, power->low).high, high = upper.high + (low < upper.low);
    return (wide){high >> 4, high << 60 | low >> 4};
}

/* For a normal value that is not a power of two, or is one with few digits. */
OUT_OF_LINE lane_text format_normal(char *dst, size_t capacity, u64 bits) {
    const u64 index = (INDEX_BIAS - field_of(bits) * LOG10_OF_2) >> 20;
    const u64 shift = ((SHIFT_BIAS - index * LOG2_OF_10) >> 19) - field_of(bits);
    const u64 unit = lane_powers_of_ten[index].high >> shift;

    /* The top of the interval that reads back as this value. Its whole part is in the interval, or else needs a digit.
     */
    const wide top = scale(2 * significand_of(bits) + 1, &lane_powers_of_ten[index], shift);
    if (UNLIKELY(top.low + NEAR < 2 * NEAR || top.low - unit + NEAR < 2 * NEAR))
        return format_hard(dst, capacity, bits);
    u64 tenths = ((top.low - unit / 2) >> 4) * 10 + ((u64)1 << 59) + NEAR;
    if (UNLIKELY(tenths << 4 < 32 * NEAR)) {
        /* It is a tie if the value's last bit is worth half of the last digit's power of two. */
        const u64 last_bit = field_of(bits) + (unsigned)__builtin_ctzll(significand_of(bits));
        if (last_bit + index + 2 != FIELD_OF_UNITS - LEAST_POWER) return format_hard(dst, capacity, bits);
        tenths &= ~((u64)1 << 60);
    }

    u64 full = top.high * 10 + (tenths >> 60 & -(u64)(top.low >= unit));
    const u64 missing = (full < LEAST_FULL) + (ELEM_BITS == 32 && full < LEAST_HEAD);
    const i64 exponent = (i64)(HEAD_DIGITS - 1 - LEAST_POWER - index - missing);
    const size_t sign = sign_of(bits);
    full *= lane_small_powers_of_ten[missing];
    if (is_mixed(exponent)) return write_mixed(DECIMAL_ARGUMENTS);
    return is_scientific(exponent) ? write_scientific(DECIMAL_ARGUMENTS) : write_padded(DECIMAL_ARGUMENTS);
}

lane_text KERNEL(format_one)(char *dst, size_t capacity, ELEM_NAME value) {
    const u64 bits = PASTE(bits_of_, ELEM_NAME)(value), significand = significand_of(bits);
    const u64 fraction_bits = FIELD_OF_UNITS - field_of(bits);
    if (fraction_bits <= (unsigned)__builtin_ctzll(significand) && LIKELY(capacity > 1 + HEAD_DIGITS)) {
        /* A whole number whose neighbours are floats too needs every digit. */
        const u64 whole = significand >> fraction_bits;
        *dst = '-';
        if (whole >= MILLION) return lane_long_integer(dst, dst + sign_of(bits), whole);
        return written((size_t)(put_leading(dst + sign_of(bits), whole) - dst));
    }
    if (LIKELY(significand != (u64)1 << STORED_BITS && field_of(bits) - 1 < TOP_FIELD - 1))
        return format_normal(dst, capacity, bits);
    enum { FEW_HALVINGS = ELEM_BITS == 64 ? 21 : 8 }; /* 5 to this power is below LEAST_HEAD */
    if (TOP_FIELD / 2 - field_of(bits) <= FEW_HALVINGS) return format_normal(dst, capacity, bits);
    if (bits << (65 - ELEM_BITS) != 0 || capacity < 2) return format_hard(dst, capacity, bits);
    *dst = '-';
    dst[sign_of(bits)] = '0';
    return written(1 + sign_of(bits));
}
