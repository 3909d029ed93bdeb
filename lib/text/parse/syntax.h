/* What is to be read: a type, and how its numbers are written. */
#ifndef LANE_TEXT_PARSE_SYNTAX_H
#define LANE_TEXT_PARSE_SYNTAX_H

#include "simd/compiler.h"
#include "simd/scalars.h"

#include <lane/parse.h>
#include <string.h>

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

/* A number of any type travels as the low bits of a u64. */
INLINE void store_number(void *dst, u64 bits, size_t width) {
    switch (width) {
    case 1: memcpy(dst, &(u8){(u8)bits}, 1); break;
    case 2: memcpy(dst, &(u16){(u16)bits}, 2); break;
    case 4: memcpy(dst, &(u32){(u32)bits}, 4); break;
    default: memcpy(dst, &bits, 8);
    }
}

/* For an integer below 2^24, which no rounding mode can change. */
INLINE u64 small_float(u64 value, size_t width) {
    const union {
        f64 value;
        u64 bits;
    } as_double = {(f64)(i32)value};
    const union {
        f32 value;
        u32 bits;
    } as_float = {(f32)(i32)value};
    return width == sizeof(f64) ? as_double.bits : as_float.bits;
}

INLINE void copy_number(void *dst, const void *from, size_t width) {
    switch (width) {
    case 1: memcpy(dst, from, 1); break;
    case 2: memcpy(dst, from, 2); break;
    case 4: memcpy(dst, from, 4); break;
    default: memcpy(dst, from, 8);
    }
}

/* One look-up takes the place of several branches, any of which could be taken at random. A minus is negative. */
enum { KIND_DIGIT = 1, KIND_SIGN = 2, KIND_POINT_OR_E = 4 };
extern HIDDEN const i8 lane_character_kinds[256];
INLINE i64 kind_of(char c) { return lane_character_kinds[(u8)c]; }

INLINE bool is_digit(char c) { return (u8)(c - '0') < 10; }
INLINE bool is_sign(char c) { return ((c - '+') & ~2) == 0; } /* they are 2 apart */
INLINE char lower_case(char letter) { return (char)(letter | 0x20); }

/* Negates the magnitude if `first` is a minus, without a branch. */
INLINE u64 with_sign(u64 magnitude, char first) {
    const u64 ones = (u64)(kind_of(first) >> 63);
    return (magnitude ^ ones) - ones;
}

INLINE bool fits(u64 magnitude, char first, number_type type) {
    return magnitude <= type.most_positive + ((u64)(kind_of(first) >> 63) & (type.most_negative - type.most_positive));
}

INLINE u64 sign_bit_for(char first, float_format format) { return (u64)kind_of(first) >> 63 << format.sign_bit; }

/* Whether the character has a meaning in numbers of some type. */
INLINE bool is_taken(char c) { return is_digit(c) || (u8)(lower_case(c) - 'a') < 26 || c == '+' || c == '-'; }

#define NO_NUMBER ((lane_text){0, LANE_BAD_NUMBER})

/* Reads any number, as lane_parse_with does. The options are valid. */
HIDDEN lane_text lane_read_number(void *dst, const char *text, size_t size, const syntax *how);

/* Its hex half, for a text that is not empty. */
HIDDEN lane_text lane_read_hex(void *dst, const char *text, size_t size, const syntax *how);

#endif
