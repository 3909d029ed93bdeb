/* One integer, without options. Nothing here needs more than the baseline processor, so nothing is dispatched. */
#include "text/format/integer.h"

#include "text/format/types.h"

OUT_OF_LINE lane_text format_with_care(char *dst, size_t capacity, u64 magnitude, u64 sign) {
    char spare[LANE_FORMAT_MAX_I64];
    return hand_over(dst, capacity, spare, (size_t)(put_integer(spare, (integer){magnitude, sign}) - spare));
}

/* A function of its own, so that shorter numbers save no registers. */
lane_text lane_long_integer(char *dst, char *digits, u64 magnitude) {
    return written((size_t)(put_millions_64(digits, magnitude) - dst));
}

INLINE size_t put_short(char *dst, integer n) {
    const short_text digits = leading_text(n.magnitude);
    put_word(dst + n.sign, digits.text, 8);
    return n.sign + digits.size;
}

/* For types whose longest text is under 8 bytes. */
INLINE size_t put_tiny(char *dst, integer n, size_t longest) {
    const short_text digits = leading_text(n.magnitude);
    const u64 text = digits.text << 8 * n.sign | '-' * n.sign;
    const size_t piece = longest >= 4 ? 4 : 2;
    put_word(dst + longest - piece, text >> 8 * (longest - piece), piece);
    put_word(dst, text, piece);
    return digits.size + n.sign;
}

/* gcc makes no tail call from an inlined function that returns a struct, so the choice of path is made here. */
#define DEFINE(T, longest, from)                                                                                       \
    lane_text(lane_format_##T)(char *dst, size_t capacity, T value) {                                                  \
        const integer n = from(value);                                                                                 \
        if (UNLIKELY(capacity < longest)) return format_with_care(dst, capacity, n.magnitude, n.sign);                 \
        if (longest < 8) return written(put_tiny(dst, n, longest));                                                    \
        if (from(-1).sign) *dst = '-';                                                                                 \
        if (LIKELY(n.magnitude < MILLION)) return written(put_short(dst, n));                                          \
        if (sizeof(T) == 8) return lane_long_integer(dst, dst + n.sign, n.magnitude);                                  \
        return written((size_t)(put_millions_32(dst + n.sign, (u32)n.magnitude) - dst));                               \
    }
FOR_EACH_INTEGER(DEFINE)
