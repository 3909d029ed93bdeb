/* One float in any notation. Up to 19 digits on each side of the point stay in integers; more take exact_decimal. */
#include "text/format/options.h"
#include "text/format/rounding.h"

/* What goes round the digits. */
typedef struct {
    lane_format_options options; /* a copy, which no store of text can be thought to change */
    bool is_negative;
    bool has_exponent;
    int exponent; /* of the first digit */
    size_t places;
} frame;

/* `count` digits matter, and `precision` is the one that they were rounded to. */
INLINE void choose_layout(frame *f, int exponent, int count, int precision) {
    const lane_format_options *options = &f->options;
    switch (options->notation) {
    case LANE_SHORTEST: f->has_exponent = exponent < LEAST_PLAIN_EXPONENT || exponent > GREATEST_PLAIN_EXPONENT; break;
    case LANE_GENERAL: f->has_exponent = exponent < -4 || exponent >= precision; break;
    default: f->has_exponent = options->notation == LANE_SCIENTIFIC;
    }
    f->exponent = exponent;
    const int needed = count - 1 - (f->has_exponent ? 0 : exponent);
    const bool pads =
        (options->notation == LANE_FIXED || options->notation == LANE_SCIENTIFIC) && options->precision >= 0;
    f->places = (size_t)(pads ? options->precision : needed > 0 ? needed : 0);
}

INLINE int exponent_digits(const frame *f) {
    const int units = __builtin_abs(f->exponent);
    return 1 + (units > 9 || f->options.notation != LANE_SHORTEST) + (units > 99);
}

INLINE size_t framed_size(const frame *f, size_t whole_digits) {
    return f->is_negative + grouped_size(whole_digits, f->options.group_separator) + (f->places != 0) + f->places +
           (size_t)(f->has_exponent ? 2 + exponent_digits(f) : 0);
}

/* The digits go first, and the letter and sign then cover any that are not wanted. */
INLINE void put_exponent(char *out, const frame *f) {
    if (!f->has_exponent) return;
    memcpy(out + exponent_digits(f) - 1, lane_digit_triples[__builtin_abs(f->exponent)] + 1, 3);
    out[0] = f->options.uppercase ? 'E' : 'e';
    out[1] = (char)('+' + 2 * (f->exponent < 0));
}

INLINE lane_text write_parts(char *dst, size_t capacity, const frame *f, parts number, int whole_digits) {
    const size_t size = framed_size(f, (size_t)whole_digits);
    if (UNLIKELY(size > capacity)) return no_room();

    const bool is_roomy = capacity - size >= DIGITS_SLACK;
    char *out = dst + f->is_negative;
    *dst = '-';
    put_digits(out, is_roomy, number.whole, whole_digits);
    out = group_in_place(out, (size_t)whole_digits, f->options.group_separator);
    if (f->places) {
        *out = decimal_mark(&f->options);
        out = put_digits(out + 1, is_roomy, number.fraction, (int)f->places);
    }
    put_exponent(out, f);
    return written(size);
}

/* `count` digits of d from `first` on, where those before and after its own are zeros. */
static char *put_range(char *out, const exact_decimal *d, int first, size_t count) {
    const size_t before = first >= 0 ? 0 : (size_t)-first < count ? (size_t)-first : count;
    const int from = first > 0 ? first : 0;
    const size_t left = from < d->count ? (size_t)(d->count - from) : 0,
                 own = left < count - before ? left : count - before;
    if (before) memset(out, '0', before);
    if (own) memcpy(out + before, d->digits + from, own);
    if (before + own < count) memset(out + before + own, '0', count - before - own);
    return out + count;
}

static lane_text write_exact(char *dst, size_t capacity, const frame *f, const exact_decimal *d) {
    const int point = f->has_exponent ? 1 : d->point, whole_digits = point > 1 ? point : 1;
    const size_t size = framed_size(f, (size_t)whole_digits);
    if (size > capacity) return no_room();

    char *out = dst + f->is_negative;
    *dst = '-';
    put_range(out, d, point - whole_digits, (size_t)whole_digits);
    out = group_in_place(out, (size_t)whole_digits, f->options.group_separator);
    if (f->places) {
        *out = decimal_mark(&f->options);
        out = put_range(out + 1, d, point, f->places);
    }
    put_exponent(out, f);
    return written(size);
}

/* How many digits matter to the scientific and general notations. */
INLINE i64 significant_digits(const lane_format_options *options) {
    return options->precision + (i64)(options->notation == LANE_SCIENTIFIC || options->precision == 0);
}

OUT_OF_LINE lane_text format_exactly(char *dst, size_t capacity, u64 bits, int type_bits,
                                     const lane_format_options *options) {
    const binary value = take_apart(bits, type_bits);
    exact_decimal d;
    d.count = 0, d.point = 1;
    const bool is_fixed = options->notation == LANE_FIXED;
    if (value.significand) {
        const int most_whole = floor_log10_of_power_of_2(value.exponent + 64 - __builtin_clzll(value.significand)) + 1;
        const i64 wanted = (is_fixed ? (i64)most_whole + options->precision : significant_digits(options)) + 1;
        if (wanted > LONG_DIGITS || !estimate_leading_decimal(&d, value))
            lane_leading_decimal(&d, value.significand, value.exponent,
                                 wanted < MOST_EXACT_DIGITS ? (int)wanted : MOST_EXACT_DIGITS);
        round_exact(&d, is_fixed ? (i64)d.point + options->precision : significant_digits(options));
    }
    frame f = {.options = *options, .is_negative = value.is_negative};
    choose_layout(&f, d.point - 1, d.count, options->precision ? options->precision : 1);
    return write_exact(dst, capacity, &f, &d);
}

/* For a few digits that lie far from the point. */
OUT_OF_LINE lane_text write_far(char *dst, size_t capacity, frame f, u64 digits, int count) {
    exact_decimal d;
    d.count = count, d.point = f.exponent + 1;
    put_digits_loosely(d.digits, digits, count);
    return write_exact(dst, capacity, &f, &d);
}

INLINE void strip_zeros(u64 *digits, int *count, int zeros, u64 power) {
    const u64 quotient = *digits / power, divides = -(u64)(quotient * power == *digits);
    *digits ^= (*digits ^ quotient) & divides;
    *count -= zeros & (int)divides;
}

INLINE lane_text write_scaled(char *dst, size_t capacity, frame f, scaled_integer number, int count, int precision) {
    const int exponent = number.exponent + count - 1;
    u64 digits = number.digits;
    if ((f.options.notation != LANE_SCIENTIFIC || f.options.precision < 0) && digits && digits % 10 == 0) {
        if (count > 16) strip_zeros(&digits, &count, 16, 10000000000000000);
        strip_zeros(&digits, &count, 8, 100000000);
        strip_zeros(&digits, &count, 4, 10000);
        strip_zeros(&digits, &count, 2, 100);
        strip_zeros(&digits, &count, 1, 10);
    }
    choose_layout(&f, exponent, count, precision);

    const int whole_digits = f.has_exponent ? 1 : exponent + 1;
    if (UNLIKELY(whole_digits > WORD_DIGITS || f.places > MOST_PADDED_DIGITS))
        return write_far(dst, capacity, f, digits, count);
    parts split = {0, digits};
    if (whole_digits >= count) {
        split = (parts){digits * lane_small_powers_of_ten[whole_digits - count], 0};
    } else if (whole_digits > 0) {
        const u64 unit = lane_small_powers_of_ten[count - whole_digits];
        split = (parts){digits / unit, digits % unit};
    }
    return write_parts(dst, capacity, &f, split, whole_digits > 0 ? whole_digits : 1);
}

static lane_text write_not_finite(char *dst, size_t capacity, bool is_negative, bool is_nan,
                                  const lane_format_options *options) {
    const char *text = options->uppercase ? (is_nan ? "-NAN" : "-INF") : is_nan ? "-nan" : "-inf";
    if (options->notation == LANE_SHORTEST) text = is_nan ? "-NaN" : "-Infinity", is_negative &= !is_nan;
    text += !is_negative;
    return hand_over(dst, capacity, text, strlen(text));
}

OUT_OF_LINE lane_text format_round_trip(char *dst, size_t capacity, u64 bits, int type_bits,
                                        const lane_format_options *options) {
    const binary value = take_apart(bits, type_bits);
    const frame f = {.options = *options, .is_negative = value.is_negative};
    scaled_integer number = {0, 0};
    if (value.significand) number = lane_shortest_decimal(value.significand, value.exponent, value.is_lopsided);
    return write_scaled(dst, capacity, f, number, digit_count(number.digits), type_bits == 32 ? 9 : 17);
}

/* `notation` is that of the options, as a constant. */
INLINE lane_text format_in(lane_notation notation, char *dst, size_t capacity, u64 bits, int type_bits,
                           const lane_format_options *options) {
    const binary value = type_bits == 32 ? take_apart(bits, 32) : take_apart(bits, 64);
    if (UNLIKELY(value.is_nan || value.is_infinite))
        return write_not_finite(dst, capacity, value.is_negative, value.is_nan, options);
    if (notation == LANE_SHORTEST || options->precision < 0)
        return format_round_trip(dst, capacity, bits, type_bits, options);

    frame f = {.options = *options, .is_negative = value.is_negative};
    f.options.notation = notation;
    if (notation == LANE_FIXED) {
        parts number;
        f.places = (size_t)options->precision;
        if (LIKELY(f.places <= WORD_DIGITS && round_to_places(&number, value, options->precision)))
            return write_parts(dst, capacity, &f, number, digit_count(number.whole));
    } else {
        scaled_integer number;
        const i64 count = significant_digits(&f.options);
        if (LIKELY(count <= WORD_DIGITS && value.significand && round_to_digits(&number, value, (int)count)))
            return write_scaled(dst, capacity, f, number, (int)count, (int)count);
    }
    return format_exactly(dst, capacity, bits, type_bits, options);
}

OUT_OF_LINE lane_text format_scientific(char *dst, size_t capacity, u64 bits, int type_bits,
                                        const lane_format_options *options) {
    return format_in(LANE_SCIENTIFIC, dst, capacity, bits, type_bits, options);
}

OUT_OF_LINE lane_text format_general(char *dst, size_t capacity, u64 bits, int type_bits,
                                     const lane_format_options *options) {
    return format_in(LANE_GENERAL, dst, capacity, bits, type_bits, options);
}

OUT_OF_LINE lane_text format_fixed(char *dst, size_t capacity, u64 bits, int type_bits,
                                   const lane_format_options *options) {
    return format_in(LANE_FIXED, dst, capacity, bits, type_bits, options);
}

lane_text lane_styled_float(char *dst, size_t capacity, u64 bits, int type_bits, const lane_format_options *options) {
    if (options->notation == LANE_FIXED) return format_fixed(dst, capacity, bits, type_bits, options);
    if (options->notation == LANE_GENERAL) return format_general(dst, capacity, bits, type_bits, options);
    if (options->notation == LANE_SCIENTIFIC) return format_scientific(dst, capacity, bits, type_bits, options);
    return format_in(LANE_SHORTEST, dst, capacity, bits, type_bits, options);
}

INLINE lane_text one_fixed(char *dst, size_t capacity, const char *value, block_style style,
                           const lane_format_options *options) {
    return format_in(LANE_FIXED, dst, capacity, load_bits(value, style.width), 8 * style.width, options);
}

INLINE lane_text one_of_any(char *dst, size_t capacity, const char *value, block_style style,
                            const lane_format_options *options) {
    return lane_styled_float(dst, capacity, load_bits(value, style.width), 8 * style.width, options);
}

lane_batch lane_styled_floats(char *dst, size_t capacity, const void *x, size_t n, block_style style,
                              const lane_format_options *options) {
    if (options->notation == LANE_FIXED)
        return format_each(one_fixed, (lane_batch){0}, dst, capacity, x, n, style, options);
    return format_each(one_of_any, (lane_batch){0}, dst, capacity, x, n, style, options);
}
