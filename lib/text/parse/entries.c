/* The public parsing functions. */
#include "text/parse/kernels.h"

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

/* A peer that is inlined reads these in the time that it takes to reach a kernel. parse.h has tried the wider
 * integers already. */
INLINE bool read_lone_digit(void *dst, const char *text, size_t size, number_type type) {
    if (!type.is_float && type.width >= 4) return false;
    if (size > 1 && kind_of(text[1]) & (type.is_float ? KIND_DIGIT | KIND_POINT_OR_E : KIND_DIGIT)) return false;
    if (!is_digit(text[0])) return false;
    const u64 digit = (u64)(text[0] - '0');
    store_number(dst, type.is_float ? small_float(digit, type.width) : digit, type.width);
    return true;
}

static lane_text parse_with(lane_text(*read) SINGLE_PARAMETERS, void *dst, const char *text, size_t size,
                            const lane_parse_options *options, const syntax *plain) {
    syntax how = *plain;
    if (!apply_options(&how, options)) return (lane_text){0, LANE_BAD_ARGUMENT};
    if (size && how.options.hex) return lane_read_hex(dst, text, size, plain);
    return (!size || how.options.group_separator ? lane_read_number : read)(dst, text, size, &how);
}

#define DEFINE_COLUMN(name, T, given)                                                                                  \
    lane_batch lane_parse_##name##_##T(T *dst, size_t capacity, const char *text, size_t size, char separator) {       \
        return lane_read_column(&(column){plain_##T, separator, LANE_OK, true}, dst, capacity, text, size, given);     \
    }                                                                                                                  \
    lane_batch lane_parse_##name##_with_##T(T *dst, size_t capacity, const char *text, size_t size, char separator,    \
                                            const lane_parse_options *options) {                                       \
        column c = {plain_##T, separator, LANE_OK, true};                                                              \
        return apply_options(&c.how, options) ? lane_read_column(&c, dst, capacity, text, size, given)                 \
                                              : (lane_batch){0, 0, LANE_BAD_ARGUMENT};                                 \
    }

#define DEFINE_TYPE(T, ...)                                                                                            \
    static inline lane_text read_##T SINGLE_PARAMETERS;                                                                \
    DEFINE_ENTRY(lane_text, read_##T, SINGLE_PARAMETERS, (dst, text, size, how), lane_read_##T,                        \
                 (dst, text, size, how))                                                                               \
    lane_text(lane_parse_##T)(T * dst, const char *text, size_t size) {                                                \
        if (UNLIKELY(!size)) return lane_read_number(dst, text, size, &plain_##T);                                     \
        if (read_lone_digit(dst, text, size, plain_##T.type)) return read_well(1);                                     \
        return read_##T(dst, text, size, &plain_##T);                                                                  \
    }                                                                                                                  \
    lane_text lane_parse_with_##T(T *dst, const char *text, size_t size, const lane_parse_options *options) {          \
        return parse_with(read_##T, dst, text, size, options, &plain_##T);                                             \
    }                                                                                                                  \
    DEFINE_COLUMN(many, T, WHOLE_INPUT)                                                                                \
    DEFINE_COLUMN(chunk, T, CHUNK)

FOR_EACH_TYPE(DEFINE_TYPE)

/* The copies of the header's inline functions, for callers that are not optimised. */
/* NOLINTBEGIN(readability-redundant-declaration) */
extern inline lane_text lane_parse_inline_i32(i32 *dst, const char *text, size_t size);
extern inline lane_text lane_parse_inline_i64(i64 *dst, const char *text, size_t size);
extern inline lane_text lane_parse_inline_u32(u32 *dst, const char *text, size_t size);
extern inline lane_text lane_parse_inline_u64(u64 *dst, const char *text, size_t size);
/* NOLINTEND(readability-redundant-declaration) */
