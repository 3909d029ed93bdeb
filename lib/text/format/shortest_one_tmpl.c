/* One float as its shortest text. */
#define WORD_BYTES 8
#include "text/format/kernels.h"
#include "text/format/layout.h"

enum { ROOMY = LONGEST_TEXT + 1 };

/* The capacity that writing this takes, scribbles included. */
INLINE size_t reach(const layout *l) {
    const size_t digits = l->start + (ELEM_BITS == 32 ? 16 : (i64)l->split < 16 ? 18 : 24);
    if (ELEM_BITS == 32) return digits > LONGEST_TEXT || l->point == LONGEST_TEXT ? ROOMY : LONGEST_TEXT;
    return digits > l->size + 5 ? digits : l->size + 5;
}

/* Returns 0 if that would take more than `capacity`. */
INLINE size_t try_to_write(char *dst, size_t capacity, u64 bits, decimal d, char point) {
    layout l;
    const word count = spell(&l, d);
    if (!is_scientific(d)) {
        arrange(&l, bits, count, d.exponent);
        if (UNLIKELY(capacity < ROOMY) && capacity < reach(&l)) return 0;
        write_digits(dst, &l, 0, point);
        return l.size;
    }
    arrange(&l, bits, count, 0);
    if (UNLIKELY(capacity < ROOMY) && capacity < reach(&l)) return 0;
    write_digits(dst, &l, 0, point);
    const suffix exponent = exponent_suffix(d.exponent, 0);
    put_word(dst + l.size, exponent.text, 4);
    if (ELEM_BITS == 64) put_word(dst + l.size + 4, exponent.text >> 32, 1);
    return l.size + exponent.size;
}

OUT_OF_LINE lane_text write_with_care(char *dst, size_t capacity, u64 bits, u64 head, int last_and_point,
                                      i64 exponent) {
    char spare[ROOMY];
    char *out = capacity < ROOMY ? spare : dst;
    const decimal d = {head, (u8)last_and_point, (u64)exponent};
    const size_t size = try_to_write(out, ROOMY, bits, d, (char)(last_and_point >> 8));
    return out == dst ? written(size) : hand_over(dst, capacity, spare, size);
}

INLINE lane_text write_word(char *dst, size_t capacity, const char *signed_text, bool is_negative) {
    const size_t size = strlen(signed_text);
    return is_negative ? hand_over(dst, capacity, signed_text, size)
                       : hand_over(dst, capacity, signed_text + 1, size - 1);
}

lane_text KERNEL(format_hard)(char *dst, size_t capacity, u64 bits, char point) {
    const binary value = take_apart(bits, ELEM_BITS);
    if (value.significand == 0) return write_word(dst, capacity, "-0", value.is_negative);
    if (value.is_nan) return write_word(dst, capacity, "-NaN", false);
    if (value.is_infinite) return write_word(dst, capacity, "-Infinity", value.is_negative);

    scaled_integer exact = lane_shortest_decimal(value.significand, value.exponent, value.is_lopsided);
    const int padding = HEAD_DIGITS + 1 - digit_count(exact.digits);
    exact.digits *= lane_small_powers_of_ten[padding];
    return write_with_care(dst, capacity, bits, exact.digits / 10, (int)(exact.digits % 10) | (u8)point << 8,
                           exact.exponent - padding + HEAD_DIGITS);
}

lane_text KERNEL(format_one)(char *dst, size_t capacity, ELEM_NAME value) {
    const u64 bits = PASTE(bits_of_, ELEM_NAME)(value), index = power_index(bits),
              offset = index * sizeof(power_of_ten);
    truth is_hard;
    const decimal d = shortest(bits, index, load_powers(&offset), &is_hard);
    if (UNLIKELY(is_hard)) return KERNEL(format_hard)(dst, capacity, bits, '.');
    const size_t size = try_to_write(dst, capacity, bits, d, '.');
    return LIKELY(size) ? written(size)
                        : write_with_care(dst, capacity, bits, d.head, (int)d.last | '.' << 8, (i64)d.exponent);
}
