/* A bulk call that takes one value at a time. */
#ifndef LANE_TEXT_FORMAT_EACH_H
#define LANE_TEXT_FORMAT_EACH_H

#include "text/format/kernels.h"

typedef lane_text one_value(char *dst, size_t capacity, const char *value, block_style style,
                            const lane_format_options *options);

/* Goes on from `done`. */
INLINE lane_batch format_each(one_value *one, lane_batch done, char *dst, size_t capacity, const char *x, size_t n,
                              block_style style, const lane_format_options *options) {
    for (; done.count < n; done.count++) {
        const size_t room = capacity - done.size;
        const lane_text text = one(dst + done.size, room, x + done.count * style.width, style, options);
        if (UNLIKELY(text.status != LANE_OK || text.size == room))
            return (lane_batch){done.count, done.size, LANE_NO_ROOM};
        done.size += text.size;
        dst[done.size++] = style.separator;
    }
    return done;
}

INLINE u64 load_bits(const char *from, size_t width) {
    u64 eight;
    u32 four;
    u16 two;
    if (width == 8) return memcpy(&eight, from, sizeof eight), eight;
    if (width == 4) return memcpy(&four, from, sizeof four), four;
    return width == 2 ? (memcpy(&two, from, sizeof two), two) : (u8)*from;
}

#endif
