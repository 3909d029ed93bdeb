/* What is to be read: a type, and how its numbers are written. */
#ifndef LANE_TEXT_PARSE_SYNTAX_H
#define LANE_TEXT_PARSE_SYNTAX_H

#include "simd/scalars.h"

#include <lane/parse.h>
#include <string.h>

/* As simd/types.h has them, for the files that are not kernels. */
#define INLINE static inline __attribute__((always_inline, unused))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define HIDDEN __attribute__((visibility("hidden")))

typedef struct {
    u64 most_positive, most_negative; /* an integer's magnitudes */
    u8 width;                         /* in bytes */
    bool is_float;
} number_type;

typedef struct {
    number_type type;
    lane_parse_options options; /* a float's decimal mark is filled in, and an integer's is 0 */
} syntax;

typedef struct {
    int fraction_bits, bias, sign_bit;
} float_format;

INLINE float_format float_format_of(size_t width) {
    return width == sizeof(f64) ? (float_format){52, 1023, 63} : (float_format){23, 127, 31};
}

INLINE u64 infinity_of(float_format format) { return (u64)(2 * format.bias + 1) << format.fraction_bits; }

/* These two do not branch, since signs come at random. */
INLINE u64 with_sign(u64 magnitude, bool negative) { return (magnitude ^ -(u64)negative) + negative; }

INLINE bool fits(u64 magnitude, bool negative, number_type type) {
    return magnitude <= type.most_positive + negative * (type.most_negative - type.most_positive);
}

/* A number of any type travels as the low bits of a u64. */
INLINE void store_number(void *dst, u64 bits, size_t width) {
    switch (width) {
    case 1: memcpy(dst, &(u8){(u8)bits}, 1); break;
    case 2: memcpy(dst, &(u16){(u16)bits}, 2); break;
    case 4: memcpy(dst, &(u32){(u32)bits}, 4); break;
    default: memcpy(dst, &bits, 8);
    }
}

INLINE void copy_number(void *dst, const void *from, size_t width) {
    switch (width) {
    case 1: memcpy(dst, from, 1); break;
    case 2: memcpy(dst, from, 2); break;
    case 4: memcpy(dst, from, 4); break;
    default: memcpy(dst, from, 8);
    }
}

INLINE bool is_digit(char c) { return (u8)(c - '0') < 10; }
INLINE bool is_sign(char c) { return ((c - '+') & ~2) == 0; } /* they are 2 apart */
INLINE char lower_case(char letter) { return (char)(letter | 0x20); }

/* Whether the character has a meaning in numbers of some type. */
INLINE bool is_taken(char c) { return is_digit(c) || (u8)(lower_case(c) - 'a') < 26 || c == '+' || c == '-'; }

/* Reads any number, as lane_parse_with does. The options are valid. */
HIDDEN lane_text lane_read_number(void *dst, const char *text, size_t size, const syntax *how);

#endif
