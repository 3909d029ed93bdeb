/* The public parsing functions. */
#include "text/parse/column.h"
#include "text/parse/usual.h"

static bool can_punctuate(char c) { return !is_taken(c) && (u8)c >= ' ' && (u8)c <= '~'; }

/* Returns whether they make sense. */
static bool apply_options(syntax *how, const lane_parse_options *given) {
    if (!given) return true;
    lane_parse_options *options = &how->options;
    const char usual_mark = options->decimal_mark;
    *options = *given;
    if (!usual_mark || !given->decimal_mark) options->decimal_mark = usual_mark;

    const char mark = options->decimal_mark, group = options->group_separator;
    if (options->hex) return !how->type.is_float && !group;
    return (!mark || (can_punctuate(mark) && mark != ' ')) && (!group || (can_punctuate(group) && group != mark));
}

INLINE lane_text parse(void *dst, const char *text, size_t size, const syntax *plain) {
    const size_t length = read_usual(dst, text, size, plain->type, plain->options.decimal_mark);
    return LIKELY(length) ? (lane_text){length, LANE_OK} : lane_read_number(dst, text, size, plain);
}

INLINE lane_text parse_with(void *dst, const char *text, size_t size, const lane_parse_options *options,
                            const syntax *plain) {
    syntax how = *plain;
    if (!apply_options(&how, options)) return (lane_text){0, LANE_BAD_ARGUMENT};
    const bool can_be_usual = !how.options.hex && !how.options.group_separator;
    const size_t length = can_be_usual ? read_usual(dst, text, size, plain->type, how.options.decimal_mark) : 0;
    return length ? (lane_text){length, LANE_OK} : lane_read_number(dst, text, size, &how);
}

#define DEFINE_COLUMN(name, T, given)                                                                                  \
    lane_batch lane_parse_##name##_##T(T *dst, size_t capacity, const char *text, size_t size, char separator) {       \
        return lane_read_column(&(column){plain_##T, separator, LANE_OK}, dst, capacity, text, size, given);           \
    }                                                                                                                  \
    lane_batch lane_parse_##name##_with_##T(T *dst, size_t capacity, const char *text, size_t size, char separator,    \
                                            const lane_parse_options *options) {                                       \
        column c = {plain_##T, separator, LANE_OK};                                                                    \
        return apply_options(&c.how, options) ? lane_read_column(&c, dst, capacity, text, size, given)                 \
                                              : (lane_batch){0, 0, LANE_BAD_ARGUMENT};                                 \
    }

#define DEFINE_TYPE(T, most_positive, most_negative, is_float)                                                         \
    static const syntax plain_##T = {{most_positive, most_negative, sizeof(T), is_float},                              \
                                     {.decimal_mark = is_float ? '.' : 0}};                                            \
    lane_text lane_parse_##T(T *dst, const char *text, size_t size) { return parse(dst, text, size, &plain_##T); }     \
    lane_text lane_parse_with_##T(T *dst, const char *text, size_t size, const lane_parse_options *options) {          \
        return parse_with(dst, text, size, options, &plain_##T);                                                       \
    }                                                                                                                  \
    DEFINE_COLUMN(many, T, WHOLE_INPUT)                                                                                \
    DEFINE_COLUMN(chunk, T, CHUNK)

DEFINE_TYPE(i8, INT8_MAX, -(u64)INT8_MIN, false)
DEFINE_TYPE(i16, INT16_MAX, -(u64)INT16_MIN, false)
DEFINE_TYPE(i32, INT32_MAX, -(u64)INT32_MIN, false)
DEFINE_TYPE(i64, INT64_MAX, -(u64)INT64_MIN, false)
DEFINE_TYPE(u8, UINT8_MAX, 0, false)
DEFINE_TYPE(u16, UINT16_MAX, 0, false)
DEFINE_TYPE(u32, UINT32_MAX, 0, false)
DEFINE_TYPE(u64, UINT64_MAX, 0, false)
DEFINE_TYPE(f32, 0, 0, true)
DEFINE_TYPE(f64, 0, 0, true)
