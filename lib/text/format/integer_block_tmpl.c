/* A block of integers of any type in decimal. Each gets a slot of one to three words, as the block's largest needs,
 * with zero bytes for its leading zeros; then the slots are closed up. */
#define WORD_BYTES VECTOR_BYTES
#include "text/format/digit_lanes.h"
#include "text/format/kernels.h"
#include "text/format/slots.h"

typedef struct {
    word magnitude, sign; /* the sign is 0 or all ones */
} number;

/* Returns a bound on the magnitudes: all their bits together. */
INLINE u64 read_as(number *numbers, const char *x, size_t words, size_t width, bool is_signed) {
    word together = all(0);
    for (size_t i = 0; i < words; i++) {
        const word value = widen(x + i * WORD_LANES * width, width, is_signed);
        const word sign = is_signed ? choose(less(value, all(0)), all(UINT64_MAX), all(0)) : all(0);
        numbers[i] = (number){(value ^ sign) - sign, sign};
        together |= numbers[i].magnitude;
    }
    u64 bound = 0;
    UNROLLED for (int lane = 0; lane < WORD_LANES; lane++) bound |= together[lane];
    return bound;
}

INLINE u64 read_numbers(number *numbers, const char *x, size_t words, block_style style) {
    switch (style.width + style.is_signed * 8) {
    case 1: return read_as(numbers, x, words, 1, false);
    case 2: return read_as(numbers, x, words, 2, false);
    case 4: return read_as(numbers, x, words, 4, false);
    case 8: return read_as(numbers, x, words, 8, false);
    case 8 + 1: return read_as(numbers, x, words, 1, true);
    case 8 + 2: return read_as(numbers, x, words, 2, true);
    case 8 + 4: return read_as(numbers, x, words, 4, true);
    default: return read_as(numbers, x, words, 8, true);
    }
}

INLINE division divide_32_bits_by_1e8(word v) {
    const word quotient = multiply(v, 1441151881) >> 57;
    return (division){quotient, v - multiply(quotient, 100000000)};
}

INLINE division divide_by_1e16(word v) {
    const u64 divisor = 10000000000000000;
    const word quotient = multiply(v >> 32, 3868562622) >> 53;
    return settle(quotient, v - multiply(quotient, (u32)divisor) - (multiply(quotient, divisor >> 32) << 32), divisor);
}

/* Negation sets every bit above the first digit that is not zero, and so picks the bytes that become characters. */
INLINE word from_first_digit(word digits) { return digits | (-digits & EIGHT_ZEROS); }

/* `before` is the number that the earlier digits make, or anything else below 2^63 that is zero when it is. */
INLINE word after(word before, word digits) {
    return digits | (choose(less(all(0), before), all(UINT64_MAX), -digits) & EIGHT_ZEROS);
}

INLINE slot fill_slot(number n, int most_digits) {
    slot s = {.sign = n.sign};
    word *text = s.text;
    if (most_digits <= 6) {
        text[0] = from_first_digit(most_digits <= 4 ? four_digits(n.magnitude) << 32 : eight_digits(n.magnitude));
    } else if (most_digits <= 14) {
        const division d = most_digits <= 10 ? divide_32_bits_by_1e8(n.magnitude) : divide_by_1e8(n.magnitude);
        text[0] = from_first_digit(most_digits <= 10 ? four_digits(d.quotient) << 32 : eight_digits(d.quotient));
        text[1] = after(d.quotient, eight_digits(d.remainder));
    } else {
        const division top = divide_by_1e16(n.magnitude), d = divide_by_1e8(top.remainder);
        text[0] = from_first_digit(four_digits(top.quotient) << 32);
        text[1] = after(top.quotient, eight_digits(d.quotient));
        text[2] = after(top.quotient | d.quotient, eight_digits(d.remainder));
    }
    /* A zero keeps its last digit, and all move down to leave a byte for the separator. */
    const int last = slot_words(most_digits) - 1;
    UNROLLED for (int i = 0; i < last; i++) text[i] = text[i] >> 8 | text[i + 1] << 56;
    text[last] = text[last] >> 8 | (u64)'0' << 48;
    return s;
}

INLINE char *write_numbers(char *out, const number *numbers, size_t words, char separator, int most_digits) {
    slot_queue queue;
    for (size_t i = 0; i < words; i++)
        out = queue_slot(&queue, i, out, fill_slot(numbers[i], most_digits), slot_words(most_digits), separator);
    return flush_slots(&queue, words, out, slot_words(most_digits));
}

char *KERNEL(format_block)(char *out, const void *x, size_t count, block_style style) {
    number numbers[BLOCK_VALUES / WORD_LANES];
    const size_t words = count / WORD_LANES;
    const u64 bound = read_numbers(numbers, x, words, style);
    if (bound < 10000) return write_numbers(out, numbers, words, style.separator, 4);
    if (bound < 1000000) return write_numbers(out, numbers, words, style.separator, 6);
    if (bound <= UINT32_MAX) return write_numbers(out, numbers, words, style.separator, 10);
    if (bound < 100000000000000) return write_numbers(out, numbers, words, style.separator, 14);
    return write_numbers(out, numbers, words, style.separator, 20);
}
