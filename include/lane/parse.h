/* Reading numbers from text, whatever the locale and the rounding mode. Manual: docs/parsing.md.
 *
 * The text needs no terminator and no padding. Floats are correctly rounded, for any number of digits. */
#ifndef LANE_PARSE_H
#define LANE_PARSE_H

#include <lane/base.h>
#include <stdbool.h>

/* All zeros, or a null pointer, is the default. */
typedef struct lane_parse_options {
    char decimal_mark;      /* for floats; 0 means '.' */
    char group_separator;   /* may stand between groups of three digits, as in 1,234,567; 0 means none */
    bool hex;               /* for integers: base 16, with or without 0x */
    bool stop_out_of_range; /* a float that overflows or underflows stops a column, as an integer does */
} lane_parse_options;

/* Reads the longest number that the text starts with, and gives its length.
 *
 *   LANE_BAD_NUMBER   there is none: the length is 0, and *dst is untouched
 *   LANE_OVERFLOW     an integer does not fit, and *dst is untouched; or a float has become an infinity
 *   LANE_UNDERFLOW    a float that was not zero has become zero */
LANE_API lane_text lane_parse_i8(int8_t *dst, const char *text, size_t size);
LANE_API lane_text lane_parse_i16(int16_t *dst, const char *text, size_t size);
LANE_API lane_text lane_parse_i32(int32_t *dst, const char *text, size_t size);
LANE_API lane_text lane_parse_i64(int64_t *dst, const char *text, size_t size);
LANE_API lane_text lane_parse_u8(uint8_t *dst, const char *text, size_t size);
LANE_API lane_text lane_parse_u16(uint16_t *dst, const char *text, size_t size);
LANE_API lane_text lane_parse_u32(uint32_t *dst, const char *text, size_t size);
LANE_API lane_text lane_parse_u64(uint64_t *dst, const char *text, size_t size);
LANE_API lane_text lane_parse_f32(float *dst, const char *text, size_t size);
LANE_API lane_text lane_parse_f64(double *dst, const char *text, size_t size);

/* Reads a whole input: numbers with the separator or a line end between them, and perhaps blanks and blank lines.
 * It writes `count` values and no more. These statuses stop it, with `size` at the start of the field that was next:
 *
 *   LANE_NO_ROOM      dst is full; call again from there
 *   LANE_EMPTY_FIELD, LANE_BAD_NUMBER, and LANE_OVERFLOW for an integer
 *
 * A float that overflows or underflows is stored, and gives its status if nothing stops the call. */
LANE_API lane_batch lane_parse_many_i8(int8_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_many_i16(int16_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_many_i32(int32_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_many_i64(int64_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_many_u8(uint8_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_many_u16(uint16_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_many_u32(uint32_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_many_u64(uint64_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_many_f32(float *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_many_f64(double *dst, size_t capacity, const char *text, size_t size, char separator);

/* The same for a piece of an input. It leaves whatever follows the last separator or line end: put that in front of
 * the next piece, and give what is left at the end to lane_parse_many. */
LANE_API lane_batch lane_parse_chunk_i8(int8_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_chunk_i16(int16_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_chunk_i32(int32_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_chunk_i64(int64_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_chunk_u8(uint8_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_chunk_u16(uint16_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_chunk_u32(uint32_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_chunk_u64(uint64_t *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_chunk_f32(float *dst, size_t capacity, const char *text, size_t size, char separator);
LANE_API lane_batch lane_parse_chunk_f64(double *dst, size_t capacity, const char *text, size_t size, char separator);

/* The three above, with options. */
LANE_API lane_text lane_parse_with_i8(int8_t *dst, const char *text, size_t size, const lane_parse_options *options);
LANE_API lane_text lane_parse_with_i16(int16_t *dst, const char *text, size_t size, const lane_parse_options *options);
LANE_API lane_text lane_parse_with_i32(int32_t *dst, const char *text, size_t size, const lane_parse_options *options);
LANE_API lane_text lane_parse_with_i64(int64_t *dst, const char *text, size_t size, const lane_parse_options *options);
LANE_API lane_text lane_parse_with_u8(uint8_t *dst, const char *text, size_t size, const lane_parse_options *options);
LANE_API lane_text lane_parse_with_u16(uint16_t *dst, const char *text, size_t size, const lane_parse_options *options);
LANE_API lane_text lane_parse_with_u32(uint32_t *dst, const char *text, size_t size, const lane_parse_options *options);
LANE_API lane_text lane_parse_with_u64(uint64_t *dst, const char *text, size_t size, const lane_parse_options *options);
LANE_API lane_text lane_parse_with_f32(float *dst, const char *text, size_t size, const lane_parse_options *options);
LANE_API lane_text lane_parse_with_f64(double *dst, const char *text, size_t size, const lane_parse_options *options);

LANE_API lane_batch lane_parse_many_with_i8(int8_t *dst, size_t capacity, const char *text, size_t size, char separator,
                                            const lane_parse_options *options);
LANE_API lane_batch lane_parse_many_with_i16(int16_t *dst, size_t capacity, const char *text, size_t size,
                                             char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_many_with_i32(int32_t *dst, size_t capacity, const char *text, size_t size,
                                             char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_many_with_i64(int64_t *dst, size_t capacity, const char *text, size_t size,
                                             char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_many_with_u8(uint8_t *dst, size_t capacity, const char *text, size_t size,
                                            char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_many_with_u16(uint16_t *dst, size_t capacity, const char *text, size_t size,
                                             char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_many_with_u32(uint32_t *dst, size_t capacity, const char *text, size_t size,
                                             char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_many_with_u64(uint64_t *dst, size_t capacity, const char *text, size_t size,
                                             char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_many_with_f32(float *dst, size_t capacity, const char *text, size_t size, char separator,
                                             const lane_parse_options *options);
LANE_API lane_batch lane_parse_many_with_f64(double *dst, size_t capacity, const char *text, size_t size,
                                             char separator, const lane_parse_options *options);

LANE_API lane_batch lane_parse_chunk_with_i8(int8_t *dst, size_t capacity, const char *text, size_t size,
                                             char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_chunk_with_i16(int16_t *dst, size_t capacity, const char *text, size_t size,
                                              char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_chunk_with_i32(int32_t *dst, size_t capacity, const char *text, size_t size,
                                              char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_chunk_with_i64(int64_t *dst, size_t capacity, const char *text, size_t size,
                                              char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_chunk_with_u8(uint8_t *dst, size_t capacity, const char *text, size_t size,
                                             char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_chunk_with_u16(uint16_t *dst, size_t capacity, const char *text, size_t size,
                                              char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_chunk_with_u32(uint32_t *dst, size_t capacity, const char *text, size_t size,
                                              char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_chunk_with_u64(uint64_t *dst, size_t capacity, const char *text, size_t size,
                                              char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_chunk_with_f32(float *dst, size_t capacity, const char *text, size_t size,
                                              char separator, const lane_parse_options *options);
LANE_API lane_batch lane_parse_chunk_with_f64(double *dst, size_t capacity, const char *text, size_t size,
                                              char separator, const lane_parse_options *options);

/* A call costs more than one digit does, so the wider integers try for that first. As with the C library's macros,
 * each argument is evaluated once, and the name in parentheses or without a call is the function itself. */
LANE_INLINE_API lane_text lane_parse_inline_i32(int32_t *dst, const char *text, size_t size);
LANE_INLINE_API lane_text lane_parse_inline_i64(int64_t *dst, const char *text, size_t size);
LANE_INLINE_API lane_text lane_parse_inline_u32(uint32_t *dst, const char *text, size_t size);
LANE_INLINE_API lane_text lane_parse_inline_u64(uint64_t *dst, const char *text, size_t size);
#define LANE_TRY_LONE_DIGIT_(name, type)                                                                               \
    inline lane_text lane_parse_inline_##name(type *dst, const char *text, size_t size) {                              \
        const lane_text one = {1, LANE_OK};                                                                            \
        if ((size > 1 && text[1] >= '0' && text[1] <= '9') || size == 0 || text[0] < '0' || text[0] > '9')             \
            return lane_parse_##name(dst, text, size);                                                                 \
        *dst = text[0] & 15;                                                                                           \
        return one;                                                                                                    \
    }
LANE_TRY_LONE_DIGIT_(i32, int32_t)
LANE_TRY_LONE_DIGIT_(i64, int64_t)
LANE_TRY_LONE_DIGIT_(u32, uint32_t)
LANE_TRY_LONE_DIGIT_(u64, uint64_t)
#undef LANE_TRY_LONE_DIGIT_
#define lane_parse_i32(...) lane_parse_inline_i32(__VA_ARGS__)
#define lane_parse_i64(...) lane_parse_inline_i64(__VA_ARGS__)
#define lane_parse_u32(...) lane_parse_inline_u32(__VA_ARGS__)
#define lane_parse_u64(...) lane_parse_inline_u64(__VA_ARGS__)

#endif
