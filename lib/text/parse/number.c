/* The kinds of number that are too rare to be worth a copy for each type. */
#include "text/parse/number.h"

bool lane_exceeds_64_bits(const char *text, size_t size) {
    u64 value = 0;
    for (size_t i = 0; i < size; i++)
        if (is_digit(text[i]) &&
            (__builtin_mul_overflow(value, 10, &value) || __builtin_add_overflow(value, text[i] - '0', &value)))
            return true;
    return false;
}

static size_t length_if_starts_with(const char *text, size_t size, const char *word) {
    size_t length = 0;
    for (; word[length]; length++)
        if (length == size || lower_case(text[length]) != word[length]) return 0;
    return length;
}

lane_text lane_read_named_float(void *dst, const char *text, size_t size, size_t width) {
    static const struct {
        char word[9];
        bool is_nan;
    } names[] = {{"nan", true}, {"infinity", false}, {"inf", false}};
    const float_format format = float_format_of(width);
    const size_t start = is_sign(text[0]);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const size_t length = length_if_starts_with(text + start, size - start, names[i].word);
        if (!length) continue;
        const u64 sign = (u64)(text[0] == '-') << format.sign_bit;
        store_number(dst, sign | infinity_of(format) | (u64)names[i].is_nan << (format.fraction_bits - 1), width);
        return (lane_text){start + length, LANE_OK};
    }
    return NO_NUMBER;
}

/* 16 for any other character. A table, since a branch between digits and letters is taken at random. */
static unsigned hex_digit(char c) {
#define LETTER(letter) [letter] = letter - 'a' + 26, [letter - 'a' + 'A'] = letter - 'a' + 26
    static const u8 plus_16[256] = {['0'] = 16,  17,          18,          19,         20,          21,
                                    22,          23,          24,          25,         LETTER('a'), LETTER('b'),
                                    LETTER('c'), LETTER('d'), LETTER('e'), LETTER('f')};
    return plus_16[(u8)c] ^ 16u;
}

static lane_text read_hex(void *dst, const char *text, size_t size, number_type type) {
    if (!size) return NO_NUMBER;
    size_t start = is_sign(text[0]);
    if (size - start > 2 && text[start] == '0' && lower_case(text[start + 1]) == 'x' && hex_digit(text[start + 2]) < 16)
        start += 2;
    digit_run run = {0, start};
    u64 lost = 0;
    for (; run.end < size && hex_digit(text[run.end]) < 16; run.end++) {
        lost |= run.wrapped >> 60;
        run.wrapped = run.wrapped << 4 | hex_digit(text[run.end]);
    }
    if (run.end == start) return NO_NUMBER;
    if (lost) return (lane_text){run.end, LANE_OVERFLOW};
    /* Without a sign, the digits are the type's bits. */
    if (!is_sign(text[0])) type.most_positive = UINT64_MAX >> (64 - 8 * type.width);
    return finish_integer(dst, run, text[0] == '-', type);
}

lane_text lane_read_number(void *dst, const char *text, size_t size, const syntax *how) {
    if (how->type.is_float) return read_float(dst, text, size, *how);
    return how->options.hex ? read_hex(dst, text, size, how->type) : read_integer(dst, text, size, *how);
}
