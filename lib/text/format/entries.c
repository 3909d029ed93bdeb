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

/* The kernels for shortest texts take any decimal mark in bulk. */
INLINE bool is_plain_float(const lane_format_options *options) {
    return options->notation == LANE_SHORTEST && !options->group_separator && !options->uppercase;
}

/* A bulk call. */
typedef struct {
    lane_text (*one)(char *dst, size_t capacity, const void *value, const lane_format_options *options);
    block_kernel *block; /* null if the options rule it out */
    size_t longest;
    block_style style;
    const lane_format_options *options;
} column;

/* Near the end of dst, a block is made on the stack and kept if it fits. */
OUT_OF_LINE lane_text format_block_with_care(char *dst, size_t capacity, const char *x, size_t count, const column *c) {
    char spare[BLOCK_VALUES * (LANE_FORMAT_MAX_F64 + 1) + BLOCK_SLACK];
    return hand_over(dst, capacity, spare, (size_t)(c->block(spare, x, count, c->style) - spare));
}

static lane_batch format_column(char *dst, size_t capacity, const char *x, size_t n, const column *c) {
    size_t done = 0, size = 0;
    if (n > 0 && capacity == 0) return (lane_batch){0, 0, LANE_NO_ROOM};
    while (c->block && n - done >= BLOCK_STEP) {
        const size_t count = n - done < BLOCK_VALUES ? (n - done) / BLOCK_STEP * BLOCK_STEP : BLOCK_VALUES;
        const char *values = x + done * c->style.width;
        if (LIKELY(capacity - size >= count * (c->longest + 1) + BLOCK_SLACK)) {
            size = (size_t)(c->block(dst + size, values, count, c->style) - dst);
        } else {
            const lane_text block = format_block_with_care(dst + size, capacity - size, values, count, c);
            if (block.status != LANE_OK) break;
            size += block.size;
        }
        done += count;
    }
    for (; done < n; done++) {
        const lane_text one = c->one(dst + size, capacity - size, x + done * c->style.width, c->options);
        if (one.status != LANE_OK || one.size == capacity - size) return (lane_batch){done, size, LANE_NO_ROOM};
        size += one.size;
        dst[size++] = c->style.separator;
    }
    return (lane_batch){n, size, LANE_OK};
}

#define CHOSEN_(suffix, isa, stem) chosen == isa ? stem##_##suffix:
#define DEFINE_CHOICE(T)                                                                                               \
    INLINE block_kernel *block_kernel_##T(void) {                                                                      \
        int chosen = atomic_load_explicit(&lane_chosen_isa, memory_order_relaxed);                                     \
        if (UNLIKELY(chosen == LANE_ISA_COUNT)) chosen = lane_isa_in_use();                                            \
        return FOR_EACH_VECTOR_ISA(CHOSEN_, lane_format_block_##T) lane_format_block_##T##_portable;                   \
    }
DEFINE_CHOICE(u64)
DEFINE_CHOICE(f32)
DEFINE_CHOICE(f64)

static const lane_format_options defaults;

/* `kind` is integer or float, and `kernel` the type that the block kernel is named for. */
#define DEFINE_MANY(T, longest, kind, kernel, is_signed)                                                               \
    static lane_text one_##T(char *dst, size_t capacity, const void *from, const lane_format_options *options) {       \
        T value;                                                                                                       \
        memcpy(&value, from, sizeof value);                                                                            \
        return with_##T(dst, capacity, value, options);                                                                \
    }                                                                                                                  \
    lane_text lane_format_with_##T(char *dst, size_t capacity, T value, const lane_format_options *options) {          \
        if (UNLIKELY(options && !suits_##kind##s(options))) return (lane_text){0, LANE_BAD_ARGUMENT};                  \
        return with_##T(dst, capacity, value, options);                                                                \
    }                                                                                                                  \
    lane_batch lane_format_many_##T(char *dst, size_t capacity, const T *x, size_t n, char separator) {                \
        const column c = {one_##T, block_kernel_##kernel(), longest, {sizeof(T), is_signed, separator, '.'}, NULL};    \
        return format_column(dst, capacity, (const char *)x, n, &c);                                                   \
    }                                                                                                                  \
    lane_batch lane_format_many_with_##T(char *dst, size_t capacity, const T *x, size_t n, char separator,             \
                                         const lane_format_options *options) {                                         \
        if (!options) options = &defaults;                                                                             \
        if (!suits_##kind##s(options) || kind##_marks_include(options, separator))                                     \
            return (lane_batch){0, 0, LANE_BAD_ARGUMENT};                                                              \
        const column c = {one_##T,                                                                                     \
                          is_plain_##kind(options) ? block_kernel_##kernel() : NULL,                                   \
                          longest,                                                                                     \
                          {sizeof(T), is_signed, separator, decimal_mark(options)},                                    \
                          options};                                                                                    \
        return format_column(dst, capacity, (const char *)x, n, &c);                                                   \
    }

/* Such a column could not be read back. */
INLINE bool integer_marks_include(const lane_format_options *options, char separator) {
    return separator && separator == options->group_separator;
}
INLINE bool float_marks_include(const lane_format_options *options, char separator) {
    return integer_marks_include(options, separator) || (separator && separator == options->decimal_mark);
}

#define DEFINE_INTEGER(T, longest, from)                                                                               \
    INLINE lane_text with_##T(char *dst, size_t capacity, T value, const lane_format_options *options) {               \
        if (!options || is_plain_integer(options)) return lane_format_##T(dst, capacity, value);                       \
        return lane_styled_integer(dst, capacity, from(value), options);                                               \
    }                                                                                                                  \
    DEFINE_MANY(T, longest, integer, u64, from(-1).sign)
FOR_EACH_INTEGER(DEFINE_INTEGER)

#define DEFINE_FLOAT(T, longest)                                                                                       \
    INLINE lane_text with_##T(char *dst, size_t capacity, T value, const lane_format_options *options) {               \
        if (!options || (is_plain_float(options) && decimal_mark(options) == '.'))                                     \
            return lane_format_##T(dst, capacity, value);                                                              \
        return lane_styled_float(dst, capacity, bits_of_##T(value), 8 * sizeof(T), options);                           \
    }                                                                                                                  \
    DEFINE_MANY(T, longest, float, T, false)
FOR_EACH_FLOAT(DEFINE_FLOAT)
