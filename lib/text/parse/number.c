/* The whole grammar of a number. usual.h and convert.h are short cuts, and leave what they cannot read to this. */
#include "text/parse/digits.h"
#include "text/parse/hard_cases.h"

/* clang-format off */
const i8 lane_character_kinds[256] = {
    ['0'] = KIND_DIGIT, KIND_DIGIT, KIND_DIGIT, KIND_DIGIT, KIND_DIGIT,
    ['5'] = KIND_DIGIT, KIND_DIGIT, KIND_DIGIT, KIND_DIGIT, KIND_DIGIT,
    ['+'] = KIND_SIGN, ['-'] = KIND_SIGN + INT8_MIN,
    ['.'] = KIND_POINT_OR_E, ['E'] = KIND_POINT_OR_E, ['e'] = KIND_POINT_OR_E};
/* clang-format on */

/* Reads the digits after a sign, with each separator that has exactly three after it, and counts them. */
INLINE digit_run read_whole_part(size_t *count, const char *text, size_t size, char separator) {
    const size_t start = is_sign(text[0]);
    digit_run run = extend((digit_run){0, start}, text, size);
    *count = run.end - start;
    if (!separator || *count == 0 || *count > 3) return run;
    while (run.end < size && text[run.end] == separator) {
        const u64 digits = word_at(text, size, run.end + 1) ^ ZEROS;
        if ((u32)(flag_non_digits(digits) & FLAGS) != 0x80000000) break;
        run = (digit_run){run.wrapped * 1000 + four_digits((u32)digits << 8), run.end + 4};
        *count += 3;
    }
    return run;
}

static bool exceeds_64_bits(const char *text, size_t size) {
    u64 value = 0;
    for (size_t i = 0; i < size; i++)
        if (is_digit(text[i]) &&
            (__builtin_mul_overflow(value, 10, &value) || __builtin_add_overflow(value, text[i] - '0', &value)))
            return true;
    return false;
}

static lane_text read_integer(void *dst, const char *text, size_t size, const syntax *how) {
    size_t count;
    const digit_run run = read_whole_part(&count, text, size, how->options.group_separator);
    if (count == 0) return NO_NUMBER;
    if (count > SAFE_DIGITS && exceeds_64_bits(text, run.end)) return (lane_text){run.end, LANE_OVERFLOW};
    return finish_integer(dst, run, text[0], how->type);
}

static size_t length_if_starts_with(const char *text, size_t size, const char *word) {
    size_t length = 0;
    for (; word[length]; length++)
        if (length == size || lower_case(text[length]) != word[length]) return 0;
    return length;
}

static lane_text read_name(void *dst, const char *text, size_t size, size_t width) {
    static const struct {
        char word[9];
        bool is_nan;
    } names[] = {{"nan", true}, {"infinity", false}, {"inf", false}};
    const float_format format = float_format_of(width);
    const size_t start = is_sign(text[0]);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const size_t length = length_if_starts_with(text + start, size - start, names[i].word);
        if (!length) continue;
        const u64 sign = sign_bit_for(text[0], format);
        store_number(dst, sign | infinity_of(format) | (u64)names[i].is_nan << (format.fraction_bits - 1), width);
        return (lane_text){start + length, LANE_OK};
    }
    return NO_NUMBER;
}

/* Adds the exponent at text[at], if there is one, and returns where the number ends. */
static size_t read_exponent(i64 *exponent, const char *text, size_t size, size_t at) {
    /* No text has enough digits to bring a larger one back into range. */
    const u64 huge = INT64_MAX / 32;
    if (size - at < 2 || lower_case(text[at]) != 'e') return at;
    const size_t start = at + 1 + is_sign(text[at + 1]);
    size_t end = start;
    u64 written = 0;
    for (; end < size && is_digit(text[end]); end++)
        if (written < huge) written = written * 10 + (u64)(text[end] - '0');
    *exponent += (i64)with_sign(written, text[at + 1]);
    return end == start ? at : end;
}

static lane_text read_float(void *dst, const char *text, size_t size, const syntax *how) {
    const size_t width = how->type.width;
    decimal number = {.first = text + is_sign(text[0])};
    digit_run run = read_whole_part(&number.count, text, size, how->options.group_separator);
    if (run.end < size && text[run.end] == how->options.decimal_mark) {
        const size_t fraction = ++run.end;
        run = extend(run, text, size);
        number.count += run.end - fraction;
        number.exponent = -(i64)(run.end - fraction);
    }
    if (number.count == 0) return read_name(dst, text, size, width);
    number.wrapped = run.wrapped;
    const size_t end = read_exponent(&number.exponent, text, size, run.end);

    const rounded_float nearest = lane_round_decimal(&number, width);
    store_number(dst, nearest.bits | sign_bit_for(text[0], float_format_of(width)), width);
    return (lane_text){end, nearest.status};
}

lane_text lane_read_number(void *dst, const char *text, size_t size, const syntax *how) {
    if (!size) return NO_NUMBER;
    if (how->type.is_float) return read_float(dst, text, size, how);
    return how->options.hex ? lane_read_hex(dst, text, size, how) : read_integer(dst, text, size, how);
}
