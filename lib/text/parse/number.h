/* Reads one number. Each public call has its own copy, in which the type and the options are constants. */
#ifndef LANE_TEXT_PARSE_NUMBER_H
#define LANE_TEXT_PARSE_NUMBER_H

#include "text/parse/digits.h"
#include "text/parse/hard_cases.h"
#include "text/parse/nearest.h"

#define NO_NUMBER ((lane_text){0, LANE_BAD_NUMBER})

/* Whether the digits among these characters make more than 64 bits. */
HIDDEN bool lane_exceeds_64_bits(const char *text, size_t size);
HIDDEN lane_text lane_read_named_float(void *dst, const char *text, size_t size, size_t width);

/* '+' and '-' are 2 apart. */
INLINE bool is_sign(char c) { return ((c - '+') & ~2) == 0; }

INLINE lane_text finish_integer(void *dst, digit_run run, bool negative, number_type type) {
    if (UNLIKELY(run.wrapped > choose(negative, type.most_negative, type.most_positive)))
        return (lane_text){run.end, LANE_OVERFLOW};
    store_number(dst, (run.wrapped ^ -(u64)negative) + negative, type.width);
    return (lane_text){run.end, LANE_OK};
}

INLINE lane_text read_integer(void *dst, const char *text, size_t size, syntax how) {
    if (UNLIKELY(!size)) return NO_NUMBER;
    const size_t start = is_sign(text[0]);
    digit_run run = extend((digit_run){0, start}, text, size);
    size_t count = run.end - start;
    run = extend_by_groups(run, &count, text, size, how.options.group_separator);
    if (UNLIKELY(count - 1 >= SAFE_DIGITS)) {
        if (count == 0) return NO_NUMBER;
        if (lane_exceeds_64_bits(text, run.end)) return (lane_text){run.end, LANE_OVERFLOW};
    }
    return finish_integer(dst, run, text[0] == '-', how.type);
}

/* Adds the exponent at text[at], if there is one, and returns where the number ends. */
INLINE size_t read_exponent(i64 *exponent, const char *text, size_t size, size_t at) {
    /* No text has enough digits to bring a larger one back into range. */
    const i64 huge = INT64_MAX / 32;
    if (size - at < 2 || lower_case(text[at]) != 'e') return at;
    const size_t start = at + 1 + is_sign(text[at + 1]);
    size_t end = start;
    i64 written = 0;
    for (; end < size && is_digit(text[end]); end++)
        if (written < huge) written = written * 10 + (text[end] - '0');
    const i64 negative = text[at + 1] == '-';
    *exponent += (written ^ -negative) + negative;
    return end == start ? at : end;
}

INLINE lane_text read_float(void *dst, const char *text, size_t size, syntax how) {
    if (UNLIKELY(!size)) return NO_NUMBER;
    const size_t start = is_sign(text[0]);
    digit_run run = extend((digit_run){0, start}, text, size);
    size_t count = run.end - start;
    run = extend_by_groups(run, &count, text, size, how.options.group_separator);
    i64 exponent = 0;
    if (run.end < size && text[run.end] == how.options.decimal_mark) {
        const size_t fraction = ++run.end;
        run = extend(run, text, size);
        count += run.end - fraction;
        exponent = -(i64)(run.end - fraction);
    }
    if (UNLIKELY(count == 0)) return lane_read_named_float(dst, text, size, how.type.width);
    const size_t end = read_exponent(&exponent, text, size, run.end);

    const float_format format = float_format_of(how.type.width);
    const u64 sign = (u64)(text[0] == '-') << format.sign_bit;
    if (LIKELY(count <= SAFE_DIGITS && exponent >= LEAST_POWER && exponent <= GREATEST_POWER && run.wrapped)) {
        const estimate nearest = estimate_nearest(run.wrapped, exponent, powers_of_ten(exponent), format);
        if (LIKELY(!nearest.unsure && !is_abnormal(nearest.bits, format))) {
            store_number(dst, nearest.bits | sign, how.type.width);
            return (lane_text){end, LANE_OK};
        }
    }
    const rounded_float hard =
        lane_round_decimal(&(decimal){text + start, count, run.wrapped, exponent}, how.type.width);
    store_number(dst, hard.bits | sign, how.type.width);
    return (lane_text){end, hard.status};
}

#endif
