/* The public parsing functions. */
#include "text/parse/column.h"
#include "text/parse/number.h"

INLINE syntax plain_syntax(number_type type) { return (syntax){type, {.decimal_mark = type.is_float ? '.' : 0}}; }

static bool can_punctuate(char c) { return !is_taken(c) && (u8)c >= ' '; }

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

INLINE lane_text parse_with(void *dst, const char *text, size_t size, const lane_parse_options *options, syntax how) {
    return apply_options(&how, options) ? lane_read_number(dst, text, size, &how) : (lane_text){0, LANE_BAD_ARGUMENT};
}

#define SIGNED(T, most)                                                                                                \
    (number_type) { most, (u64)most + 1, sizeof(T), false }
#define UNSIGNED(T, most)                                                                                              \
    (number_type) { most, 0, sizeof(T), false }
#define FLOAT(T)                                                                                                       \
    (number_type) { 0, 0, sizeof(T), true }

#define DEFINE_COLUMN(name, T, type, given)                                                                            \
    lane_batch lane_parse_##name##_##T(T *dst, size_t capacity, const char *text, size_t size, char separator) {       \
        return lane_read_column(&(column){plain_syntax(type), separator, LANE_OK}, dst, capacity, text, size, given);  \
    }                                                                                                                  \
    lane_batch lane_parse_##name##_with_##T(T *dst, size_t capacity, const char *text, size_t size, char separator,    \
                                            const lane_parse_options *options) {                                       \
        column c = {plain_syntax(type), separator, LANE_OK};                                                           \
        return apply_options(&c.how, options) ? lane_read_column(&c, dst, capacity, text, size, given)                 \
                                              : (lane_batch){0, 0, LANE_BAD_ARGUMENT};                                 \
    }

#define DEFINE_TYPE(T, read, type)                                                                                     \
    lane_text lane_parse_##T(T *dst, const char *text, size_t size) {                                                  \
        return read(dst, text, size, plain_syntax(type));                                                              \
    }                                                                                                                  \
    lane_text lane_parse_with_##T(T *dst, const char *text, size_t size, const lane_parse_options *options) {          \
        return parse_with(dst, text, size, options, plain_syntax(type));                                               \
    }                                                                                                                  \
    DEFINE_COLUMN(many, T, type, WHOLE_INPUT)                                                                          \
    DEFINE_COLUMN(chunk, T, type, CHUNK)

DEFINE_TYPE(i8, read_integer, (SIGNED(i8, INT8_MAX)))
DEFINE_TYPE(i16, read_integer, (SIGNED(i16, INT16_MAX)))
DEFINE_TYPE(i32, read_integer, (SIGNED(i32, INT32_MAX)))
DEFINE_TYPE(i64, read_integer, (SIGNED(i64, INT64_MAX)))
DEFINE_TYPE(u8, read_integer, (UNSIGNED(u8, UINT8_MAX)))
DEFINE_TYPE(u16, read_integer, (UNSIGNED(u16, UINT16_MAX)))
DEFINE_TYPE(u32, read_integer, (UNSIGNED(u32, UINT32_MAX)))
DEFINE_TYPE(u64, read_integer, (UNSIGNED(u64, UINT64_MAX)))
DEFINE_TYPE(f32, read_float, (FLOAT(f32)))
DEFINE_TYPE(f64, read_float, (FLOAT(f64)))
