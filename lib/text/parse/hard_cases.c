#include "text/parse/hard_cases.h"

#include "text/exact.h"
#include "text/parse/digits.h"
#include "text/parse/nearest.h"

/* 5^55 is the last to fit in 128 bits, and 5^27 in 64. */
enum { GREATEST_EXACT_POWER = 55, MOST_PLACES_IN_A_TIE = 27 };

typedef struct {
    const char *next;
    size_t left;
} digit_reader;

static char peek_digit(digit_reader *digits) {
    while (!is_digit(*digits->next)) digits->next++;
    return *digits->next;
}

static char take_digit(digit_reader *digits) {
    peek_digit(digits);
    digits->left--;
    return *digits->next++;
}

static void skip_zeros(digit_reader *digits) {
    while (digits->left && peek_digit(digits) == '0') take_digit(digits);
}

/* A float, and how the number lies against the middle of it and the next. */
typedef struct {
    u64 below;
    enum { UNDER_HALF, HALF, OVER_HALF, UNKNOWN } rest;
} bracket;

static u64 nearest_of(bracket found) {
    return found.below + (found.rest == OVER_HALF || (found.rest == HALF && found.below % 2));
}

/* digits * 10^exponent, from 192 bits that are short of the truth by less than 2^64. */
static bracket bracket_product(u64 digits, i64 exponent, float_format format) {
    const bracket zero = {0, UNDER_HALF}, infinite = {infinity_of(format), UNDER_HALF};
    if (exponent < LEAST_POWER) return zero;
    if (exponent > GREATEST_POWER) return infinite;

    const int spare = (int)leading_zeros(digits);
    const power_of_ten power = lane_powers_of_ten[exponent - LEAST_POWER];
    const u128 upper = multiply_wide(digits << spare, power.high), lower = multiply_wide(digits << spare, power.low);
    const u64 middle = upper.low + lower.high, top = upper.high + (middle < lower.high);

    const int carry = (int)(top >> 63);
    int field = (int)binary_exponent((u64)exponent) + 62 + format.bias - spare + carry;
    int dropped = 62 + carry - format.fraction_bits;
    if (field >= 2 * format.bias) return infinite;
    if (field < 0) dropped -= field, field = 0;
    if (dropped > 64) return zero;

    const u64 half = (u64)1 << (dropped - 1), rest = top & (half + (half - 1));
    bracket found = {((u64)field << format.fraction_bits) + (top >> (dropped - 1) >> 1), UNDER_HALF};
    const bool is_exact = exponent >= 0 && exponent <= GREATEST_EXACT_POWER;
    if (rest >= half)
        found.rest = is_exact && rest == half && !middle && !lower.low ? HALF : OVER_HALF;
    else if (!is_exact && rest == half - 1 && middle == UINT64_MAX)
        /* A fraction with so small a denominator cannot come this close without being equal. */
        found.rest = exponent < 0 && exponent >= -MOST_PLACES_IN_A_TIE ? HALF : UNKNOWN;
    return found;
}

/* Compares 0.DIGITS * 10^point with the exact digits of the middle of `below` and the next float. */
static bracket bracket_exactly(u64 below, digit_reader digits, i64 point, float_format format) {
    const int field = (int)(below >> format.fraction_bits), scale = field > 0 ? field - 1 : 0;
    const u64 significand = below - ((u64)scale << format.fraction_bits);
    exact_decimal half;
    lane_exact_decimal(&half, 2 * significand + 1, scale - format.bias - format.fraction_bits);

    i64 order = point - half.point;
    for (int i = 0; order == 0 && i < half.count; i++) order = digits.left ? take_digit(&digits) - half.digits[i] : -1;
    if (order == 0) {
        skip_zeros(&digits);
        order = digits.left > 0;
    }
    return (bracket){below, order < 0 ? UNDER_HALF : order > 0 ? OVER_HALF : HALF};
}

/* The text has a byte for each digit that is wanted, so that many can be read at once. */
static u64 take_digits(digit_reader digits, size_t wanted) {
    digit_run run = {0, 0};
    for (; wanted; digits.next += run.end) {
        peek_digit(&digits);
        run = extend((digit_run){run.wrapped, 0}, digits.next, wanted);
        wanted -= run.end;
    }
    return run.wrapped;
}

/* 0 where estimate_nearest cannot tell. */
INLINE u64 sure_estimate(u64 digits, bool is_cut, i64 exponent, float_format format) {
    if (exponent < LEAST_POWER || exponent > GREATEST_POWER) return 0;
    const estimate nearest = estimate_nearest(digits, exponent, power_of(exponent), format);
    return nearest.unsure || (is_cut && nearest.unsure_if_cut) || is_abnormal(nearest.bits, format) ? 0 : nearest.bits;
}

rounded_float lane_round_decimal(const decimal *number, size_t width) {
    const float_format format = float_format_of(width);
    digit_reader all = {number->first, number->count};
    skip_zeros(&all);
    if (!all.left) return (rounded_float){0, LANE_OK};

    /* A number that is cut lies between `leading` and the next integer. */
    const bool is_cut = all.left > SAFE_DIGITS;
    const u64 leading = is_cut ? take_digits(all, SAFE_DIGITS) : number->wrapped;
    const i64 exponent = number->exponent + (is_cut ? (i64)all.left - SAFE_DIGITS : 0);
    const u64 estimated = sure_estimate(leading, is_cut, exponent, format);
    if (estimated) return (rounded_float){estimated, LANE_OK};

    bracket found = bracket_product(leading, exponent, format);
    if (is_cut) {
        const bracket above = bracket_product(leading + 1, exponent, format);
        if (above.rest == UNKNOWN || nearest_of(above) != nearest_of(found)) found.rest = UNKNOWN;
    }
    if (found.rest == UNKNOWN) found = bracket_exactly(found.below, all, number->exponent + (i64)all.left, format);

    const u64 bits = nearest_of(found);
    return (rounded_float){bits, bits == 0 ? LANE_UNDERFLOW : bits == infinity_of(format) ? LANE_OVERFLOW : LANE_OK};
}
