/* One float as its shortest text. The method is that of shortest.h, but here a rare case can take a branch.
 * Nothing in it gains from more than the baseline processor, so it is compiled once for each type. */
#define WORD_BYTES 16
#include "simd/u128.h"
#include "text/format/digit_lanes.h"
#include "text/format/exponents.h"
#include "text/format/float_type.h"
#include "text/format/integer.h"
#include "text/format/units.h"

/* In parentheses, since format.h has a macro of this name. */
#define FORMAT (PASTE(lane_format_, ELEM_NAME))

/* The first digit, the HEAD_DIGITS after it, and how many of those come before the zeros at the end. */
typedef struct {
    char first;
#if ELEM_BITS == 64
    word_pair rest;
#else
    u64 rest;
#endif
    size_t used;
    size_t skipped; /* the leading zeros of the head */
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

INLINE spelling spell(u64 head, u64 last) {
    const u64 skipped = head < LEAST_HEAD, full = (head * 10 + last) * lane_small_powers_of_ten[skipped];
    const u64 upper = full / 100000000, first = (u32)upper / 100000000;
    const word digits = eight_digits((word){upper - first * 100000000, full - upper * 100000000});
    return (spelling){(char)('0' + first), digits | EIGHT_ZEROS, used_digits(digits), skipped};
}

INLINE void put_parted(char *out, spelling s, i64 count) {
    const word_pair parted = part_after(s.rest, count);
    memcpy(out, &parted, sizeof parted);
}
#else
INLINE spelling spell(u64 head, u64 last) {
    const u64 zeros = (u64)(head < LEAST_HEAD) + (head < LEAST_HEAD / 10), skipped = 8 * zeros;
    const u64 digits = eight_digits((word){head, 0})[0];
    const u64 rest = (digits >> 8 | last << 56) >> skipped;
    return (spelling){(char)(digits >> skipped | '0'), rest | EIGHT_ZEROS,
                      (unsigned)(70 - __builtin_clzll(2 * rest + 1)) / 8, zeros};
}

INLINE void put_parted(char *out, spelling s, i64 count) {
    const u64 moves = ~(u64)0 << 8 * count;
    put_word(out, (s.rest & ~moves) | (s.rest << 8 & moves), 8);
}
#endif

/* These write within LONGEST_TEXT bytes, of which a sign may have taken one, and return the end of the text. */
INLINE char *put_scientific(char *out, spelling s, i64 exponent) {
    out[0] = s.first;
    out[1] = '.';
    memcpy(out + 2, &s.rest, sizeof s.rest);
    out += s.used + 1 + (s.used != 0);
    const exponent_text *suffix = &lane_exponent_texts[exponent - LEAST_EXPONENT];
    memcpy(out, suffix->text, ELEM_BITS == 64 ? 5 : 4);
    return out + suffix->size;
}

INLINE char *put_mixed(char *out, spelling s, size_t exponent) {
    out[0] = s.first;
    memcpy(out + 2, &s.rest, sizeof s.rest);
    put_parted(out + 1, s, (i64)exponent);
    out[exponent + 1] = '.';
    const size_t with_point = s.used + (s.used > exponent);
    return out + 1 + (with_point > exponent ? with_point : exponent);
}

/* Zeros lie between the digits and the point, on either side. */
INLINE char *put_padded(char *out, spelling s, i64 exponent) {
    if (exponent < 0) {
        put_word(out, EIGHT_ZEROS - (('0' - '.') << 8), 8);
        out += 1 - exponent;
    } else {
        memset(out + GREATEST_PLAIN_EXPONENT - 15, '0', 16);
    }
    out[0] = s.first;
    memcpy(out + 1, &s.rest, sizeof s.rest);
    return out + 1 + (exponent < 0 ? s.used : (size_t)exponent);
}

/* `exponent` is that of the head's first digit, counting it as HEAD_DIGITS long. Any sign is already at dst.
 *
 * This is jumped to, and saves no registers: restoring one waits for the addresses of all earlier stores, which are
 * known last, and so keeps the caller's next value from starting. */
OUT_OF_LINE lane_text write_decimal(char *dst, char *out, u64 head, u64 last, i64 exponent) {
    const spelling s = spell(head, last);
    exponent -= (i64)s.skipped;
    if (exponent < LEAST_PLAIN_EXPONENT || exponent > GREATEST_PLAIN_EXPONENT)
        out = put_scientific(out, s, exponent);
    else
        out = (u64)exponent < HEAD_DIGITS ? put_mixed(out, s, (size_t)exponent) : put_padded(out, s, exponent);
    return written((size_t)(out - dst));
}

OUT_OF_LINE lane_text format_hard(char *dst, char *out, ELEM_NAME number) {
    const binary value = take_apart(PASTE(bits_of_, ELEM_NAME)(number), ELEM_BITS);
    if (value.is_nan) return hand_over(dst, LONGEST_TEXT, "NaN", 3);
    if (value.is_infinite) return written(value.is_negative + hand_over(out, LONGEST_TEXT, "Infinity", 8).size);

    const scaled_integer exact = lane_shortest_decimal(value.significand, value.exponent, value.is_lopsided);
    const int count = digit_count(exact.digits);
    const u64 full = exact.digits * lane_small_powers_of_ten[HEAD_DIGITS + 1 - count];
    return write_decimal(dst, out, full / 10, full % 10, exact.exponent + count - 1);
}

OUT_OF_LINE lane_text format_with_care(char *dst, size_t capacity, ELEM_NAME value) {
    char spare[LONGEST_TEXT];
    return hand_over(dst, capacity, spare, FORMAT(spare, sizeof spare, value).size);
}

/* x * W / 2, with 64 bits of fraction that are less than NEAR too small. */
#define NEAR (ELEM_BITS == 64 ? (u64)1 << 6 : (u64)1 << 26)
INLINE u128 scale(u64 x, u64 unit, const power_of_ten *power, u64 shift) {
    if (ELEM_BITS == 32) return multiply_wide(x, unit / 2);
    x <<= 3 - shift;
    const u128 upper = multiply_wide(x, power->high);
    const u64 low = upper.low + multiply_wide(x, power->low).high, high = upper.high + (low < upper.low);
    return (u128){high >> 4, high << 60 | low >> 4};
}

/* Times 10^(index + LEAST_POWER + 1), the value ends in exactly a half if its last bit is worth that. */
INLINE bool is_tie(ELEM_NAME value, u64 index) {
#ifdef __SSE2__
    __asm__("" : "+x"(value)); /* so that its bits need not be kept in a register until now */
#endif
    const u64 bits = PASTE(bits_of_, ELEM_NAME)(value);
    const u64 last_bit = (bits >> STORED_BITS & TOP_FIELD) + (unsigned)__builtin_ctzll(bits | (u64)1 << STORED_BITS);
    return last_bit + index + 2 == FIELD_OF_UNITS - LEAST_POWER;
}

lane_text FORMAT(char *dst, size_t capacity, ELEM_NAME value) {
    if (UNLIKELY(capacity < LONGEST_TEXT)) return format_with_care(dst, capacity, value);
    const u64 bits = PASTE(bits_of_, ELEM_NAME)(value), field = bits >> STORED_BITS & TOP_FIELD;
    const u64 significand = (bits & (((u64)1 << STORED_BITS) - 1)) | (u64)1 << STORED_BITS;
    const u64 zero_bits = (unsigned)__builtin_ctzll(significand), fraction_bits = FIELD_OF_UNITS - field;
    char *const out = dst + (bits >> (ELEM_BITS - 1));
    *dst = '-';

    /* A whole number whose neighbours are floats too needs every digit. */
    if (UNLIKELY(fraction_bits <= zero_bits)) {
        const u64 whole = significand >> fraction_bits;
        if (whole >= MILLION) return lane_long_integer(dst, out, whole);
        return written((size_t)(put_leading(out, whole) - dst));
    }
    /* A power of two has a lopsided interval, which does not matter if its exact digits are few. */
    enum { FEW_HALVINGS = ELEM_BITS == 64 ? 21 : 8 };
    if (UNLIKELY(field - 1 >= TOP_FIELD - 1 || (zero_bits == STORED_BITS && TOP_FIELD / 2 - field > FEW_HALVINGS))) {
        if (bits << (65 - ELEM_BITS) != 0) return format_hard(dst, out, value);
        *out = '0';
        return written((size_t)(out + 1 - dst));
    }

    const u64 index = (INDEX_BIAS - field * LOG10_OF_2) >> 20,
              shift = ((SHIFT_BIAS - index * LOG2_OF_10) >> 19) - field;
    const u64 unit = ELEM_BITS == 32 ? lane_f32_units[field] : lane_powers_of_ten[index].high >> shift;

    /* The top of the interval that reads back as this value. Its whole part is in the interval, or else needs a digit.
     */
    const u128 top = scale(2 * significand + 1, unit, &lane_powers_of_ten[index], shift);
    if (UNLIKELY(top.low + NEAR < 2 * NEAR || top.low - unit + NEAR < 2 * NEAR)) return format_hard(dst, out, value);
    u64 tenths = ((top.low - unit / 2) >> 4) * 10 + ((u64)1 << 59) + NEAR;
    if (UNLIKELY(tenths << 4 < 32 * NEAR)) {
        if (!is_tie(value, index)) return format_hard(dst, out, value);
        tenths &= ~((u64)1 << 60);
    }
    const u64 last = tenths >> 60 & -(u64)(top.low >= unit);
    return write_decimal(dst, out, top.high, last, (i64)(HEAD_DIGITS - 1 - LEAST_POWER - index));
}
