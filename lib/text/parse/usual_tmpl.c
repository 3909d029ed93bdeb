/* Reads one number at a time: singly, or from a column that has no vector kernel or is too short to repay one. */
#include "text/parse/kernels.h"
#include "text/parse/usual.h"

#define DEFINE_SINGLE(T, ...)                                                                                          \
    lane_text FOR_THIS_ISA(lane_read_##T) SINGLE_PARAMETERS {                                                          \
        const size_t length = read_usual(dst, text, size, plain_##T.type, how->options.decimal_mark);                  \
        if (UNLIKELY(!length)) return lane_read_number(dst, text, size, how);                                          \
        return read_well(length);                                                                                      \
    }
FOR_EACH_TYPE(DEFINE_SINGLE)

/* Takes usual numbers that have the separator or a line end straight after them, and perhaps one space or LF. */
INLINE progress read_usual_fields(const column *c, number_type type, char *dst, size_t capacity, const char *text,
                                  size_t size) {
    const char separator = c->separator, mark = c->how.options.decimal_mark;
    size_t count = 0, at = 0;
    while (count < capacity && at < size) {
        u64 value;
        size_t end = at + read_usual(&value, text + at, size - at, type, mark);
        if (UNLIKELY(end == at)) break;
        if (LIKELY(end < size)) {
            if (UNLIKELY(text[end] != separator && !is_line_end(text[end]))) break;
            if (++end < size && (text[end] == '\n' || text[end] == ' ')) end++;
        }
        memcpy(dst + count++ * type.width, &value, type.width);
        at = end;
    }
    return (progress){count, at};
}

progress FOR_THIS_ISA(lane_read_fields)(column *c, char *dst, size_t capacity, const char *text, size_t size) {
    const number_type type = c->how.type;
#define READ_AS(width, is_float)                                                                                       \
    read_usual_fields(c, (number_type){type.most_positive, type.most_negative, width, is_float}, dst, capacity, text,  \
                      size)
    if (type.is_float) return type.width == 8 ? READ_AS(8, true) : READ_AS(4, true);
    switch (type.width) {
    case 1: return READ_AS(1, false);
    case 2: return READ_AS(2, false);
    case 4: return READ_AS(4, false);
    default: return READ_AS(8, false);
    }
}
