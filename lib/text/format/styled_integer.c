/* One integer with padding, groups or hex digits. */
#include "text/format/options.h"

void lane_put_digits_exactly(char *out, u64 value, int count) {
    char spare[MOST_PADDED_DIGITS + DIGITS_SLACK];
    put_digits_loosely(spare, value, count);
    memcpy(out, spare, (size_t)count);
}

INLINE u64 eight_hex_digits(u32 value, bool uppercase) {
    u64 spread = (value | (u64)value << 16) & 0x0000ffff0000ffff;
    spread = (spread | spread << 8) & 0x00ff00ff00ff00ff;
    spread = __builtin_bswap64((spread | spread << 4) & 0x0f0f0f0f0f0f0f0f);
    const u64 letters = (spread + 0x0606060606060606) >> 4 & 0x0101010101010101;
    return spread + EIGHT_ZEROS + letters * ((uppercase ? 'A' : 'a') - '9' - 1);
}

INLINE void put_hex_digits(char *out, bool is_roomy, u64 value, int count, bool uppercase) {
    if (count > 8) {
        put_word(out, eight_hex_digits((u32)(value >> 4 * (count - 8)), uppercase), 8);
        put_word(out + count - 8, eight_hex_digits((u32)value, uppercase), 8);
        return;
    }
    u64 text = eight_hex_digits((u32)value, uppercase) >> 8 * (8 - count);
    if (LIKELY(is_roomy))
        put_word(out, text, 8);
    else
        for (int i = 0; i < count; i++, text >>= 8) out[i] = (char)text;
}

INLINE lane_text write_styled(char *dst, size_t capacity, integer n, const lane_format_options *options, bool hex) {
    const char separator = hex ? 0 : options->group_separator;
    const int own = hex ? (67 - __builtin_clzll(n.magnitude | 1)) / 4 : digit_count(n.magnitude);
    const int count = own > options->min_digits ? own : options->min_digits, most = hex ? 16 : MOST_PADDED_DIGITS;
    const size_t size = n.sign + grouped_size((size_t)count, separator);
    if (UNLIKELY(size > capacity)) return no_room();

    const bool is_roomy = capacity - size >= DIGITS_SLACK;
    char *const digits = dst + n.sign;
    *dst = '-';
    const int zeros = UNLIKELY(count > most) ? count - most : 0;
    if (UNLIKELY(zeros)) memset(digits, '0', (size_t)zeros);
    if (hex)
        put_hex_digits(digits + zeros, is_roomy, n.magnitude, count - zeros, options->uppercase);
    else
        put_digits(digits + zeros, is_roomy, n.magnitude, count - zeros);
    group_in_place(digits, (size_t)count, separator);
    return written(size);
}

OUT_OF_LINE lane_text write_decimal(char *dst, size_t capacity, integer n, const lane_format_options *options) {
    return write_styled(dst, capacity, n, options, false);
}

lane_text lane_styled_integer(char *dst, size_t capacity, integer n, const lane_format_options *options) {
    return options->hex ? write_styled(dst, capacity, n, options, true) : write_decimal(dst, capacity, n, options);
}

INLINE lane_text write_one(char *dst, size_t capacity, const char *value, block_style style,
                           const lane_format_options *options) {
    const int spare_bits = 64 - 8 * style.width;
    const u64 bits = load_bits(value, style.width);
    const integer n = style.is_signed ? from_signed_64((i64)(bits << spare_bits) >> spare_bits) : from_unsigned(bits);
    return options->hex ? write_styled(dst, capacity, n, options, true)
                        : write_styled(dst, capacity, n, options, false);
}

lane_batch lane_styled_integers(char *dst, size_t capacity, const void *x, size_t n, block_style style,
                                const lane_format_options *options) {
    const lane_format_options copy = *options; /* which no store of text can be thought to change */
    return format_each(write_one, (lane_batch){0}, dst, capacity, x, n, style, &copy);
}
