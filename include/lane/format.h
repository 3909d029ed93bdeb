/* Numbers as text. Manual: docs/formatting.md.
 *
 * No locale, no allocation and no terminator. Any of the `capacity` bytes at dst may be overwritten, and no others. */
#ifndef LANE_FORMAT_H
#define LANE_FORMAT_H

#include <lane/base.h>
#include <stdbool.h>

/* The longest text of each type, without options. In bulk, add one for the separator. */
enum {
    LANE_FORMAT_MAX_I8 = 4,
    LANE_FORMAT_MAX_I16 = 6,
    LANE_FORMAT_MAX_I32 = 11,
    LANE_FORMAT_MAX_I64 = 20,
    LANE_FORMAT_MAX_U8 = 3,
    LANE_FORMAT_MAX_U16 = 5,
    LANE_FORMAT_MAX_U32 = 10,
    LANE_FORMAT_MAX_U64 = 20,
    LANE_FORMAT_MAX_F32 = 22,
    LANE_FORMAT_MAX_F64 = 25
};

typedef enum lane_notation {
    LANE_SHORTEST,   /* the fewest digits that read back exactly, laid out as in JavaScript; takes no precision */
    LANE_FIXED,      /* printf's %f */
    LANE_SCIENTIFIC, /* %e */
    LANE_GENERAL     /* %g */
} lane_notation;

/* As a precision: the fewest digits that read back exactly. */
enum { LANE_ROUND_TRIP = -1 };

/* All zeros, or a null pointer, is the default. Integers ignore the fields for floats, and floats those for integers.
 */
typedef struct lane_format_options {
    lane_notation notation; /* floats */
    int precision;          /* floats: as in printf, or LANE_ROUND_TRIP */
    int min_digits;         /* integers: pad with zeros, after any sign */
    bool hex;               /* integers: base 16, with no prefix */
    bool uppercase;         /* hex digits, the exponent's E, INF and NAN */
    char group_separator;   /* goes between thousands, as in 1,234,567; 0 means none */
    char decimal_mark;      /* floats: 0 means '.' */
} lane_format_options;

/* Gives the size written, or size 0 and LANE_NO_ROOM. */
LANE_API lane_text lane_format_i8(char *dst, size_t capacity, int8_t value);
LANE_API lane_text lane_format_i16(char *dst, size_t capacity, int16_t value);
LANE_API lane_text lane_format_i32(char *dst, size_t capacity, int32_t value);
LANE_API lane_text lane_format_i64(char *dst, size_t capacity, int64_t value);
LANE_API lane_text lane_format_u8(char *dst, size_t capacity, uint8_t value);
LANE_API lane_text lane_format_u16(char *dst, size_t capacity, uint16_t value);
LANE_API lane_text lane_format_u32(char *dst, size_t capacity, uint32_t value);
LANE_API lane_text lane_format_u64(char *dst, size_t capacity, uint64_t value);
LANE_API lane_text lane_format_f32(char *dst, size_t capacity, float value);
LANE_API lane_text lane_format_f64(char *dst, size_t capacity, double value);

/* Likewise, or LANE_BAD_ARGUMENT for options that make no sense. */
LANE_API lane_text lane_format_with_i8(char *dst, size_t capacity, int8_t value, const lane_format_options *options);
LANE_API lane_text lane_format_with_i16(char *dst, size_t capacity, int16_t value, const lane_format_options *options);
LANE_API lane_text lane_format_with_i32(char *dst, size_t capacity, int32_t value, const lane_format_options *options);
LANE_API lane_text lane_format_with_i64(char *dst, size_t capacity, int64_t value, const lane_format_options *options);
LANE_API lane_text lane_format_with_u8(char *dst, size_t capacity, uint8_t value, const lane_format_options *options);
LANE_API lane_text lane_format_with_u16(char *dst, size_t capacity, uint16_t value, const lane_format_options *options);
LANE_API lane_text lane_format_with_u32(char *dst, size_t capacity, uint32_t value, const lane_format_options *options);
LANE_API lane_text lane_format_with_u64(char *dst, size_t capacity, uint64_t value, const lane_format_options *options);
LANE_API lane_text lane_format_with_f32(char *dst, size_t capacity, float value, const lane_format_options *options);
LANE_API lane_text lane_format_with_f64(char *dst, size_t capacity, double value, const lane_format_options *options);

/* Writes each value and then the separator. If one does not fit, gives LANE_NO_ROOM with the count and size of those
 * before it, so that the caller can go on from there. dst and x must not overlap. */
LANE_API lane_batch lane_format_many_i8(char *dst, size_t capacity, const int8_t *x, size_t n, char separator);
LANE_API lane_batch lane_format_many_i16(char *dst, size_t capacity, const int16_t *x, size_t n, char separator);
LANE_API lane_batch lane_format_many_i32(char *dst, size_t capacity, const int32_t *x, size_t n, char separator);
LANE_API lane_batch lane_format_many_i64(char *dst, size_t capacity, const int64_t *x, size_t n, char separator);
LANE_API lane_batch lane_format_many_u8(char *dst, size_t capacity, const uint8_t *x, size_t n, char separator);
LANE_API lane_batch lane_format_many_u16(char *dst, size_t capacity, const uint16_t *x, size_t n, char separator);
LANE_API lane_batch lane_format_many_u32(char *dst, size_t capacity, const uint32_t *x, size_t n, char separator);
LANE_API lane_batch lane_format_many_u64(char *dst, size_t capacity, const uint64_t *x, size_t n, char separator);
LANE_API lane_batch lane_format_many_f32(char *dst, size_t capacity, const float *x, size_t n, char separator);
LANE_API lane_batch lane_format_many_f64(char *dst, size_t capacity, const double *x, size_t n, char separator);

LANE_API lane_batch lane_format_many_with_i8(char *dst, size_t capacity, const int8_t *x, size_t n, char separator,
                                             const lane_format_options *options);
LANE_API lane_batch lane_format_many_with_i16(char *dst, size_t capacity, const int16_t *x, size_t n, char separator,
                                              const lane_format_options *options);
LANE_API lane_batch lane_format_many_with_i32(char *dst, size_t capacity, const int32_t *x, size_t n, char separator,
                                              const lane_format_options *options);
LANE_API lane_batch lane_format_many_with_i64(char *dst, size_t capacity, const int64_t *x, size_t n, char separator,
                                              const lane_format_options *options);
LANE_API lane_batch lane_format_many_with_u8(char *dst, size_t capacity, const uint8_t *x, size_t n, char separator,
                                             const lane_format_options *options);
LANE_API lane_batch lane_format_many_with_u16(char *dst, size_t capacity, const uint16_t *x, size_t n, char separator,
                                              const lane_format_options *options);
LANE_API lane_batch lane_format_many_with_u32(char *dst, size_t capacity, const uint32_t *x, size_t n, char separator,
                                              const lane_format_options *options);
LANE_API lane_batch lane_format_many_with_u64(char *dst, size_t capacity, const uint64_t *x, size_t n, char separator,
                                              const lane_format_options *options);
LANE_API lane_batch lane_format_many_with_f32(char *dst, size_t capacity, const float *x, size_t n, char separator,
                                              const lane_format_options *options);
LANE_API lane_batch lane_format_many_with_f64(char *dst, size_t capacity, const double *x, size_t n, char separator,
                                              const lane_format_options *options);

/* A call costs more than one digit does, so the wider types try for that first. As with the C library's macros,
 * each argument is evaluated once, and the name in parentheses or without a call is the function itself. */
LANE_INLINE_API lane_text lane_format_inline_i32(char *dst, size_t capacity, int32_t value);
LANE_INLINE_API lane_text lane_format_inline_i64(char *dst, size_t capacity, int64_t value);
LANE_INLINE_API lane_text lane_format_inline_u32(char *dst, size_t capacity, uint32_t value);
LANE_INLINE_API lane_text lane_format_inline_u64(char *dst, size_t capacity, uint64_t value);
LANE_INLINE_API lane_text lane_format_inline_f32(char *dst, size_t capacity, float value);
LANE_INLINE_API lane_text lane_format_inline_f64(char *dst, size_t capacity, double value);
#define LANE_TRY_ONE_DIGIT_(name, type)                                                                                \
    inline lane_text lane_format_inline_##name(char *dst, size_t capacity, type value) {                               \
        const lane_text one = {1, LANE_OK};                                                                            \
        if (LANE_CAST_(uint64_t, value) <= 9 && capacity != 0) return *dst = "0123456789"[value], one;                 \
        return lane_format_##name(dst, capacity, value);                                                               \
    }
LANE_TRY_ONE_DIGIT_(i32, int32_t)
LANE_TRY_ONE_DIGIT_(i64, int64_t)
LANE_TRY_ONE_DIGIT_(u32, uint32_t)
LANE_TRY_ONE_DIGIT_(u64, uint64_t)
#undef LANE_TRY_ONE_DIGIT_
/* Of the floats only zero is tried: telling the other digits would slow every value. */
#define LANE_TRY_ZERO_(name, type, bits_type)                                                                          \
    inline lane_text lane_format_inline_##name(char *dst, size_t capacity, type value) {                               \
        const lane_text one = {1, LANE_OK};                                                                            \
        bits_type bits;                                                                                                \
        __builtin_memcpy(&bits, &value, sizeof bits);                                                                  \
        if (__builtin_expect(bits == 0, 0) && capacity != 0) return *dst = '0', one;                                   \
        return lane_format_##name(dst, capacity, value);                                                               \
    }
LANE_TRY_ZERO_(f32, float, uint32_t)
LANE_TRY_ZERO_(f64, double, uint64_t)
#undef LANE_TRY_ZERO_
#define lane_format_i32(...) lane_format_inline_i32(__VA_ARGS__)
#define lane_format_i64(...) lane_format_inline_i64(__VA_ARGS__)
#define lane_format_u32(...) lane_format_inline_u32(__VA_ARGS__)
#define lane_format_u64(...) lane_format_inline_u64(__VA_ARGS__)
#define lane_format_f32(...) lane_format_inline_f32(__VA_ARGS__)
#define lane_format_f64(...) lane_format_inline_f64(__VA_ARGS__)

#endif
