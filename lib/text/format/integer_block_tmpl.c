/* A block of integers of any type in decimal. Each gets a slot of one to three words, as the block's largest needs,
 * with zero bytes for its leading zeros; then the slots are closed up. */
#define WORD_BYTES VECTOR_BYTES
#include "text/format/digit_lanes.h"
#include "text/format/kernels.h"
#include "text/format/slots.h"

#if WORD_LANES == 4
#include "text/format/half_slots_avx2.h"
#endif

/* Puts each magnitude in the first word of its slot. Returns a bound on the magnitudes: all their bits together. */
INLINE u64 read_as(slot *slots, const char *x, size_t words, size_t width, bool is_signed) {
    word together = all(0);
    for (size_t i = 0; i < words; i++) {
        const word value = widen(x + i * WORD_LANES * width, width, is_signed);
        const truth is_negative = less(is_signed ? value : all(0), all(0));
        slots[i].text[0] = is_signed ? choose(is_negative, -value, value) : value;
        slots[i].sign = is_signed ? value >> 63 : all(0);
        together |= slots[i].text[0];
    }
    u64 bound = 0;
    UNROLLED for (int lane = 0; lane < WORD_LANES; lane++) bound |= together[lane];
    return bound;
}

INLINE u64 read_numbers(slot *slots, const char *x, size_t words, block_style style) {
    switch (style.width + style.is_signed * 8) {
    case 1: return read_as(slots, x, words, 1, false);
    case 2: return read_as(slots, x, words, 2, false);
    case 4: return read_as(slots, x, words, 4, false);
    case 8: return read_as(slots, x, words, 8, false);
    case 8 + 1: return read_as(slots, x, words, 1, true);
    case 8 + 2: return read_as(slots, x, words, 2, true);
    case 8 + 4: return read_as(slots, x, words, 4, true);
    default: return read_as(slots, x, words, 8, true);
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

/* Into eights of digits, first eight first. */
INLINE void cut(word *eights, word magnitude, int most_digits) {
    if (most_digits <= 6) {
        eights[0] = magnitude;
    } else if (most_digits <= 14) {
        const division d = most_digits <= 10 ? divide_32_bits_by_1e8(magnitude) : divide_by_1e8(magnitude);
        eights[0] = d.quotient, eights[1] = d.remainder;
    } else {
        const division top = divide_by_1e16(magnitude), d = divide_by_1e8(top.remainder);
        eights[0] = top.quotient, eights[1] = d.quotient, eights[2] = d.remainder;
    }
}

INLINE void spell(word *text, int most_digits) {
    const int words = slot_words(most_digits), leading = most_digits - 8 * (words - 1);
    word before = text[0];
    text[0] = from_first_digit(leading <= 2   ? two_digits(before) << 48
                               : leading <= 4 ? four_digits(before) << 32
                                              : eight_digits(before));
    UNROLLED for (int i = 1; i < words; i++) {
        const word eight = text[i];
        text[i] = after(before, eight_digits(eight));
        before |= eight;
    }
    text[words - 1] |= (u64)'0' << 56; /* a zero keeps its last digit */
}

/* A loop for each stage keeps the chains of dependent instructions short enough to overlap. */
INLINE char *write_numbers(char *out, slot *slots, size_t count, char separator, int most_digits) {
    for (size_t i = 0; i < count; i++) cut(slots[i].text, slots[i].text[0], most_digits);
    for (size_t i = 0; i < count; i++) spell(slots[i].text, most_digits);
    return close_up(out, slots, count, slot_words(most_digits), separator);
}

char *KERNEL(format_block)(char *out, const void *x, size_t count, block_style style) {
    slot slots[BLOCK_VALUES / WORD_LANES];
    const size_t words = count / WORD_LANES;
    const u64 bound = read_numbers(slots, x, words, style);
#if WORD_LANES == 4
    if (bound < 1024 && fit_half_slots(slots, words)) return write_half_slots(out, slots, words, style.separator);
#endif
    if (bound < 10000) return write_numbers(out, slots, words, style.separator, 4);
    if (bound < 1000000) return write_numbers(out, slots, words, style.separator, 6);
    if (bound <= UINT32_MAX) return write_numbers(out, slots, words, style.separator, 10);
    if (bound < 100000000000000) return write_numbers(out, slots, words, style.separator, 14);
    return write_numbers(out, slots, words, style.separator, 20);
}
