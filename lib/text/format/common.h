/* What all of formatting uses. */
#ifndef LANE_TEXT_FORMAT_COMMON_H
#define LANE_TEXT_FORMAT_COMMON_H

#include "simd/compiler.h"
#include "simd/scalars.h"
#include "text/digits.h"

#include <lane/format.h>

#define OUT_OF_LINE static __attribute__((noinline))

INLINE lane_text written(size_t size) { return (lane_text){size, LANE_OK}; }
INLINE lane_text no_room(void) { return (lane_text){0, LANE_NO_ROOM}; }

INLINE void change_point(char *text, size_t size, char mark) {
    char *point = UNLIKELY(mark != '.') && size ? memchr(text, '.', size) : NULL;
    if (point) *point = mark;
}

/* For text that was made elsewhere because dst has no room to spare. */
INLINE lane_text hand_over(char *dst, size_t capacity, const char *text, size_t size) {
    if (size > capacity) return no_room();
    memcpy(dst, text, size);
    return written(size);
}

#endif
