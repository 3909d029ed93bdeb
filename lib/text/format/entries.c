/* The public functions that take options or many values. */
#include "text/format/binary.h"
#include "text/format/kernels.h"
#include "text/format/options.h"
#include "text/format/types.h"

/* A mark that is a digit or a sign would change the number. */
INLINE bool is_fit_mark(char mark) { return (u8)(mark - '0') > 9 && mark != '-'; }

INLINE bool suits_integers(const lane_format_options *options) {
    return options->min_digits >= 0 &&
           (!options->group_separator || (!options->hex && is_fit_mark(options->group_separator)));
}

INLINE bool suits_floats(const lane_format_options *options) {
    if ((unsigned)options->notation > LANE_GENERAL || options->precision < LANE_ROUND_TRIP) return false;
    if (!options->group_separator && !options->decimal_mark) return true;
    return is_fit_mark(options->group_separator) && is_fit_mark(options->decimal_mark) &&
           options->group_separator != decimal_mark(options);
}

INLINE bool is_plain_integer(const lane_format_options *options) {
    return !options->hex && !options->group_separator && options->min_digits <= 1;
}

/* The default text, but for its decimal mark. */
INLINE bool is_plain_float(const lane_format_options *options) {
    return options->notation == LANE_SHORTEST && !options->group_separator && !options->uppercase;
}

/* A bulk call that the block kernels can serve. */
typedef struct {
    block_kernel *block;
    size_t longest;
    block_style style;
} column;

/* Near the end of dst, a block is made on the stack and kept if it fits. */
OUT_OF_LINE lane_text format_block_with_care(char *dst, size_t capacity, const char *x, size_t count, const column *c) {
    char spare[BLOCK_VALUES * (LANE_FORMAT_MAX_F64 + 1) + BLOCK_SLACK];
    return hand_over(dst, capacity, spare, (size_t)(c->block(spare, x, count, c->style) - spare));
}

/* Of `count` values, about as many as `room` holds if each takes `each` bytes, and at least a step. */
INLINE size_t likely_to_fit(size_t count, size_t room, size_t each) {
    if (count * each <= room) return count;
    return room < BLOCK_STEP * each ? BLOCK_STEP : room / each / BLOCK_STEP * BLOCK_STEP;
}

/* Leaves the last few values, and those of a block that does not fit. */
static lane_batch format_blocks(char *dst, size_t capacity, const char *x, size_t n, const column *c) {
    size_t done = 0, size = 0;
    while (n - done >= BLOCK_STEP) {
        size_t count = n - done < BLOCK_VALUES ? (n - done) / BLOCK_STEP * BLOCK_STEP : BLOCK_VALUES;
        const char *values = x + done * c->style.width;
        if (LIKELY(capacity - size >= count * (c->longest + 1) + BLOCK_SLACK)) {
            size = (size_t)(c->block(dst + size, values, count, c->style) - dst);
        } else {
            /* A block that does not fit is work lost, which a small buffer would lose at every call. */
            const size_t each = done ? (size + done - 1) / done : c->longest + 1;
            if (done && capacity - size < BLOCK_STEP / 2 * each) break;
            count = likely_to_fit(count, capacity - size, each);
            const lane_text block = format_block_with_care(dst + size, capacity - size, values, count, c);
            if (block.status != LANE_OK) break;
            size += block.size;
        }
        done += count;
    }
    return (lane_batch){done, size, LANE_OK};
}

#define DEFINE_CHOICE(T)                                                                                               \
    INLINE block_kernel *block_kernel_##T(void) {                                                                      \
        const lane_isa chosen = chosen_isa();                                                                          \
        return (void)chosen, KERNEL_FOR(chosen, lane_format_block_##T);                                                \
    }
DEFINE_CHOICE(u64)
DEFINE_CHOICE(f32)
DEFINE_CHOICE(f64)

/* `kind` is integer or float, and `kernel` the type that the block kernel is named for. */
#define DEFINE_MANY(T, longest, kind, kernel, is_signed)                                                               \
    INLINE lane_text one_##T(char *dst, size_t capacity, const char *from, block_style style,                          \
                             const lane_format_options *unused) {                                                      \
        (void)unused;                                                                                                  \
        T value;                                                                                                       \
        memcpy(&value, from, sizeof value);                                                                            \
        const lane_text text = lane_format_##T(dst, capacity, value);                                                  \
        change_point(dst, text.size, style.point);                                                                     \
        return text;                                                                                                   \
    }                                                                                                                  \
    lane_batch lane_format_many_##T(char *dst, size_t capacity, const T *x, size_t n, char separator) {                \
        return lane_format_many_with_##T(dst, capacity, x, n, separator, NULL);                                        \
    }                                                                                                                  \
    lane_batch lane_format_many_with_##T(char *dst, size_t capacity, const T *x, size_t n, char separator,             \
                                         const lane_format_options *options) {                                         \
        if (options && (!suits_##kind##s(options) || kind##_marks_include(options, separator)))                        \
            return (lane_batch){0, 0, LANE_BAD_ARGUMENT};                                                              \
        if (n > 0 && capacity == 0) return (lane_batch){0, 0, LANE_NO_ROOM};                                           \
        const block_style style = {sizeof(T), is_signed, separator, kind##_point(options)};                            \
        if (options && !is_plain_##kind(options)) return lane_styled_##kind##s(dst, capacity, x, n, style, options);   \
        lane_batch done = {0, 0, LANE_OK};                                                                             \
        if (n >= BLOCK_STEP)                                                                                           \
            done =                                                                                                     \
                format_blocks(dst, capacity, (const char *)x, n, &(column){block_kernel_##kernel(), longest, style});  \
        return format_each(one_##T, done, dst, capacity, (const char *)x, n, style, NULL);                             \
    }

INLINE char integer_point(const lane_format_options *options) { return (void)options, '.'; }
INLINE char float_point(const lane_format_options *options) { return options ? decimal_mark(options) : '.'; }

/* Such a column could not be read back. */
INLINE bool integer_marks_include(const lane_format_options *options, char separator) {
    return separator && separator == options->group_separator;
}
INLINE bool float_marks_include(const lane_format_options *options, char separator) {
    return integer_marks_include(options, separator) || (separator && separator == options->decimal_mark);
}

#define DEFINE_INTEGER(T, longest, from)                                                                               \
    lane_text lane_format_with_##T(char *dst, size_t capacity, T value, const lane_format_options *options) {          \
        if (UNLIKELY(options && !suits_integers(options))) return (lane_text){0, LANE_BAD_ARGUMENT};                   \
        if (!options || is_plain_integer(options)) return (lane_format_##T)(dst, capacity, value);                     \
        return lane_styled_integer(dst, capacity, from(value), options);                                               \
    }                                                                                                                  \
    DEFINE_MANY(T, longest, integer, u64, from(-1).sign)
FOR_EACH_INTEGER(DEFINE_INTEGER)

#define DEFINE_FLOAT(T, longest)                                                                                       \
    DEFINE_MANY(T, longest, float, T, false)                                                                           \
    lane_text lane_format_with_##T(char *dst, size_t capacity, T value, const lane_format_options *options) {          \
        if (!options) return (lane_format_##T)(dst, capacity, value);                                                  \
        if (UNLIKELY(!suits_floats(options))) return (lane_text){0, LANE_BAD_ARGUMENT};                                \
        if (!is_plain_float(options))                                                                                  \
            return lane_styled_float(dst, capacity, bits_of_##T(value), 8 * sizeof(T), options);                       \
        const lane_text text = lane_format_##T(dst, capacity, value);                                                  \
        change_point(dst, text.size, decimal_mark(options));                                                           \
        return text;                                                                                                   \
    }
FOR_EACH_FLOAT(DEFINE_FLOAT)

/* The copies of the header's inline functions, for callers that are not optimised. */
/* NOLINTBEGIN(readability-redundant-declaration) */
extern inline lane_text lane_format_inline_i32(char *dst, size_t capacity, i32 value);
extern inline lane_text lane_format_inline_i64(char *dst, size_t capacity, i64 value);
extern inline lane_text lane_format_inline_u32(char *dst, size_t capacity, u32 value);
extern inline lane_text lane_format_inline_u64(char *dst, size_t capacity, u64 value);
extern inline lane_text lane_format_inline_f32(char *dst, size_t capacity, f32 value);
extern inline lane_text lane_format_inline_f64(char *dst, size_t capacity, f64 value);
/* NOLINTEND(readability-redundant-declaration) */
