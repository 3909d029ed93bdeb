/* The shortest decimal of a float in each lane, with no branch. For a template with ELEM_BITS.
 *
 * A float is c * 2^q. One power of ten makes its unit in the last place W, from 0.1 to 1, and the float c * W. If a
 * whole number lies within W / 2 of that, it is the answer; otherwise one more digit, rounded, always is. */
#ifndef LANE_TEXT_FORMAT_SHORTEST_H
#define LANE_TEXT_FORMAT_SHORTEST_H

#include "text/format/float_type.h"
#include "text/format/lanes.h"

/* The fraction of c * W is worked out to FRACTION_BITS, and is less than 5 of its units too small. So a gap under
 * TIE_WIDTH units (8 times that, once multiplied by ten) may be a tie. For |q| up to COARSE_EXPONENT it must be one,
 * since there every gap is a multiple of a larger power of 1/2 or 1/5. Elsewhere it is left to Schubfach. */
enum { FRACTION_BITS = ELEM_BITS == 64 ? 52 : 32, COARSE_EXPONENT = ELEM_BITS == 64 ? 63 : 35, TIE_WIDTH = 8 };
#define FRACTION_ONE ((u64)1 << FRACTION_BITS)

/* HEAD_DIGITS digits and one more, padded with zeros at the end. The first is worth 10^exponent. */
typedef struct {
    word head, last, exponent;
} decimal;

typedef struct {
    word whole, fraction;
} mixed_number;

/* c * W, where W is the power's bits as a fraction, shifted right by 0 to 3. */
INLINE mixed_number scale(word c, power_words power, word shift) {
#if ELEM_BITS == 32
    const word unit = power.high >> shift;
    const word sum = multiply_low_halves(c, unit >> 32) + (multiply_low_halves(c, unit) >> 32);
    return (mixed_number){sum >> FRACTION_BITS, sum & (FRACTION_ONE - 1)};
#else
    /* W to 104 bits, in halves. */
    const word upper = power.high >> (shift + 12);
    const word lower = (power.high << (40 - shift) | power.low >> (shift + 24)) & (FRACTION_ONE - 1);
#if WORD_LANES == 8
    /* These multiply the low 52 bits, so c's top bit is the sum that they start from. */
    const word whole = add_high_product(upper, c, upper);
    const word fraction = add_high_product(add_low_product(lower, c, upper), c, lower);
#else
    enum { LIMB = (1 << 26) - 1 };
    const word c1 = c >> 26, c0 = c & LIMB, w3 = upper >> 26, w2 = upper & LIMB, w1 = lower >> 26, w0 = lower & LIMB;
    const word middle = multiply_low_halves(c1, w2) + multiply_low_halves(c0, w3);
    const word whole = multiply_low_halves(c1, w3) + (middle >> 26);
    const word fraction = ((middle & LIMB) << 26) + multiply_low_halves(c1, w1) + multiply_low_halves(c0, w2) +
                          ((multiply_low_halves(c1, w0) + multiply_low_halves(c0, w1)) >> 26);
#endif
    return (mixed_number){whole + (fraction >> FRACTION_BITS), fraction & (FRACTION_ONE - 1)};
#endif
}

INLINE word exponent_field(word bits) { return bits >> STORED_BITS & TOP_FIELD; }

INLINE word power_index(word bits) { return (INDEX_BIAS - multiply(exponent_field(bits), LOG10_OF_2)) >> 20; }

INLINE word times_ten(word v) { return (v << 3) + (v + v); }

INLINE decimal drop_leading_zero(decimal d) {
    const truth has_one = less(d.head, all(LEAST_HEAD));
    return (decimal){choose(has_one, times_ten(d.head) + d.last, d.head), choose(has_one, all(0), d.last),
                     choose(has_one, d.exponent - 1, d.exponent)};
}

typedef struct {
    mixed_number value;
    word half_unit; /* W / 2 */
} interval;

INLINE word stored_bits(word bits) { return bits & (((u64)1 << STORED_BITS) - 1); }

INLINE interval scaled_interval(word bits, word index, power_words power) {
    const word shift = ((SHIFT_BIAS - multiply(index, LOG2_OF_10)) >> 19) - exponent_field(bits);
    return (interval){scale(stored_bits(bits) | (u64)1 << STORED_BITS, power, shift),
                      power.high >> (shift + (65 - FRACTION_BITS))};
}

/* The head may start with zeros. Sets `is_hard` where the result is not to be used: for zeros, subnormals, infinities,
 * NaNs, most large and small powers of two, and the near ties. */
INLINE decimal shortest(word bits, word index, interval around, truth *is_hard) {
    const word field = exponent_field(bits), stored = stored_bits(bits), half_unit = around.half_unit;
    const mixed_number value = around.value;

    /* Measuring from the nearer whole number makes both sides one case, and sends .25 and .75 to even digits. */
    const truth is_upper = less(all(FRACTION_ONE / 2), value.fraction);
    const word distance = choose(is_upper, FRACTION_ONE - value.fraction, value.fraction);
    const word margin = half_unit - distance + TIE_WIDTH;
    const truth is_whole = less((bits & 1) * (2 * TIE_WIDTH), margin);
    const word tenths = times_ten(distance) + (FRACTION_ONE / 2 - 8 * TIE_WIDTH);
    const word digit = choose(is_upper, 10 - (tenths >> FRACTION_BITS), tenths >> FRACTION_BITS);

    const truth may_tie =
        equal(margin >> 5, all(0)) | less(all(FRACTION_ONE - 16 * TIE_WIDTH), tenths & (FRACTION_ONE - 1));
    const truth is_coarse =
        less((field - (FIELD_OF_UNITS - COARSE_EXPONENT)) & TOP_FIELD, all(2 * COARSE_EXPONENT + 1));
    const truth is_lopsided = but_not(equal(stored, all(0)), equal(value.fraction, all(0)));
    *is_hard = but_not(may_tie, is_coarse) | is_lopsided | less((field + 1) & TOP_FIELD, all(2));

    return (decimal){choose(is_whole & is_upper, value.whole + 1, value.whole), choose(is_whole, all(0), digit),
                     HEAD_DIGITS - 1 - LEAST_POWER - index};
}

INLINE decimal drop_leading_zeros(decimal d) { return drop_leading_zero(ELEM_BITS == 32 ? drop_leading_zero(d) : d); }

#endif
