#include "oracle.h"

#include <string.h>

/* Null options go to the functions that take none. */
#define WRAP(T, NAME)                                                                                                  \
    static lane_text one_##T(char *dst, size_t capacity, u64 bits, const lane_format_options *options) {               \
        T value;                                                                                                       \
        memcpy(&value, &bits, sizeof value);                                                                           \
        return options ? lane_format_with_##T(dst, capacity, value, options) : lane_format_##T(dst, capacity, value);  \
    }                                                                                                                  \
    static lane_batch many_##T(char *dst, size_t capacity, const void *x, size_t n, char separator,                    \
                               const lane_format_options *options) {                                                   \
        return options ? lane_format_many_with_##T(dst, capacity, x, n, separator, options)                            \
                       : lane_format_many_##T(dst, capacity, x, n, separator);                                         \
    }
#define ROW(T, NAME) [NAME] = {#T, sizeof(T), LANE_FORMAT_MAX_##NAME, one_##T, many_##T},

#define EACH_TYPE(X)                                                                                                   \
    X(i8, I8) X(i16, I16) X(i32, I32) X(i64, I64) X(u8, U8) X(u16, U16) X(u32, U32) X(u64, U64) X(f32, F32) X(f64, F64)

EACH_TYPE(WRAP)

const number_type types[TYPE_COUNT] = {EACH_TYPE(ROW)};
