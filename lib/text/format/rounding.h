/* A float rounded to a number of digits or of places, with ties going to even. All is exact. */
#ifndef LANE_TEXT_FORMAT_ROUNDING_H
#define LANE_TEXT_FORMAT_ROUNDING_H

#include "simd/u128.h"
#include "text/exact.h"
#include "text/format/binary.h"
#include "text/powers.h"

enum { WORD_DIGITS = 19 }; /* any number of this many fits in 64 bits */
#define HALF ((u64)1 << 63)

typedef struct {
    u64 whole, fraction;
} parts;

/* Fails for a value that is not below 2^64. `places` is at most WORD_DIGITS. */
INLINE bool round_to_places(parts *out, binary value, int places) {
    if (value.exponent >= 0) {
        if (value.exponent > __builtin_clzll(value.significand)) return false;
        *out = (parts){value.significand << value.exponent, 0};
        return true;
    }
    const int bits = -value.exponent;
    const u64 unit = lane_small_powers_of_ten[places];
    u64 whole = 0;
    u128 scaled = {0, 0}; /* the places, and what lies beyond them as a fraction, made odd if more was dropped */
    if (bits < 64) {
        whole = value.significand >> bits;
        scaled = multiply_wide(value.significand << (64 - bits), unit);
    } else if (bits < 128) {
        const u128 exact = multiply_wide(value.significand, unit);
        const int extra = bits - 64;
        scaled.high = exact.high >> extra;
        scaled.low = exact.high << 1 << (63 - extra) | exact.low >> extra | (exact.low << 1 << (63 - extra) != 0);
    }
    const u64 fraction = scaled.high + (scaled.low > HALF - (places ? scaled.high : whole) % 2);
    *out = fraction == unit ? (parts){whole + 1, 0} : (parts){whole, fraction};
    return true;
}

/* Whether value * 10^power is a whole number and a half. */
INLINE bool is_tie(binary value, int power) {
    if (__builtin_ctzll(value.significand) + value.exponent + power != -1) return false;
    return power >= 0 ||
           (-power <= WORD_DIGITS && value.significand % (lane_small_powers_of_ten[-power] >> -power) == 0);
}

/* value * 10^power, whose whole part has the digits asked for. It is up to SCALING_ERROR / 2^64 too small. */
enum { SCALING_ERROR = 4 };
typedef struct {
    u64 whole, fraction;
    int power;
} scaled_value;

/* For `count` from 1 to WORD_DIGITS, and a value that is not zero. */
INLINE scaled_value scale_to_digits(binary value, int count) {
    const int zeros = __builtin_clzll(value.significand), top_bit = value.exponent + 63 - zeros;
    const u64 raised = value.significand << zeros;
    const int next_decade = floor_log10_of_power_of_2(top_bit) + 1;
    const power_of_ten next = lane_powers_of_ten[next_decade - LEAST_POWER];
    const bool reaches_next =
        (floor_log2_of_power_of_10(next_decade) == top_bit) & (raised - (next.low != 0) >= next.high);

    const int power = count - next_decade - reaches_next;
    const power_of_ten factor = lane_powers_of_ten[power - LEAST_POWER];
    const u128 upper = multiply_wide(raised, factor.high);
    u64 low = upper.low + multiply_wide(raised, factor.low).high, high = upper.high + (low < upper.low);
    int shift = 62 - top_bit - floor_log2_of_power_of_10(power);
    if (UNLIKELY(shift < 0)) high = high << 1 | low >> 63, low <<= 1, shift = 0;
    return (scaled_value){high >> shift, high << 1 << (63 - shift) | low >> shift, power};
}

/* Like lane_leading_decimal with LONG_DIGITS wanted, but in a time that does not grow with the exponent. Fails where
 * the digits after those might be all zeros or all nines. */
enum { LONG_DIGITS = WORD_DIGITS + 16 };
INLINE bool estimate_leading_decimal(exact_decimal *out, binary value) {
    const u64 unit = lane_small_powers_of_ten[LONG_DIGITS - WORD_DIGITS];
    const scaled_value scaled = scale_to_digits(value, WORD_DIGITS);
    const u128 more = multiply_wide(scaled.fraction, unit);
    if (more.low - 1 >= -(SCALING_ERROR * unit) - 1) return false;
    put_digits_loosely(out->digits, scaled.whole, WORD_DIGITS);
    put_digits_loosely(out->digits + WORD_DIGITS, more.high * 10 + 1, LONG_DIGITS - WORD_DIGITS + 1);
    out->count = LONG_DIGITS + 1, out->point = WORD_DIGITS - scaled.power;
    return true;
}

/* Fails if the value is too near a tie to tell which way to round. */
INLINE bool round_to_digits(scaled_integer *out, binary value, int count) {
    const scaled_value scaled = scale_to_digits(value, count);
    u64 digits = scaled.whole + (scaled.fraction > HALF);
    if (UNLIKELY(HALF - scaled.fraction <= SCALING_ERROR)) {
        if (!is_tie(value, scaled.power)) return false;
        digits += digits % 2;
    }
    const bool carries = digits == lane_small_powers_of_ten[count];
    *out = (scaled_integer){carries ? digits / 10 : digits, carries - scaled.power};
    return true;
}

/* Keeps the first `count` digits. That may be none, or fewer than none, and may leave a zero, which has no digits. */
INLINE void round_exact(exact_decimal *d, i64 count) {
    if (count >= d->count) return;
    const bool is_odd = count > 0 && d->digits[count - 1] % 2;
    const bool goes_up = count >= 0 && d->digits[count] + (is_odd || count + 1 < d->count) > '5';
    d->count = count > 0 ? (int)count : 0;
    while (d->count > 0 && d->digits[d->count - 1] == (goes_up ? '9' : '0')) d->count--;
    if (goes_up && d->count == 0) d->digits[d->count++] = '0', d->point++;
    if (goes_up) d->digits[d->count - 1]++;
}

#endif
