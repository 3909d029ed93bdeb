/* One integer, without options. Nothing here needs more than the baseline processor, so nothing is dispatched. */
#include "text/format/integer.h"

#include "text/format/types.h"

OUT_OF_LINE lane_text format_with_care(char *dst, size_t capacity, integer n) {
    char spare[LANE_FORMAT_MAX_I64];
    return hand_over(dst, capacity, spare, (size_t)(put_integer(spare, n, 64) - spare));
}

INLINE lane_text format_integer(char *dst, size_t capacity, integer n, int bits, size_t longest) {
    if (UNLIKELY(capacity < longest)) return format_with_care(dst, capacity, n);
    if (longest >= 8) return written((size_t)(put_integer(dst, n, bits) - dst));

    const short_text whole = leading_text(n.magnitude, n.sign);
    const size_t piece = longest >= 4 ? 4 : 2;
    put_word(dst + longest - piece, whole.text >> 8 * (longest - piece), piece);
    put_word(dst, whole.text, piece);
    return written(whole.size);
}

#define DEFINE(T, longest, from)                                                                                       \
    lane_text lane_format_##T(char *dst, size_t capacity, T value) {                                                   \
        return format_integer(dst, capacity, from(value), 8 * sizeof(T), longest);                                     \
    }
FOR_EACH_INTEGER(DEFINE)
