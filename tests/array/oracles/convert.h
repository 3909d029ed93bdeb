/* Conversions. */
#ifndef TESTS_ARRAY_ORACLES_CONVERT_H
#define TESTS_ARRAY_ORACLES_CONVERT_H

#include "element.h"

/* gcc's conversion of an unsigned zero may be -0 when rounding down. */
ORACLE f32 to_f32(elem x) { return ELEM_FLOAT || ELEM_SIGNED ? (f32)x : fabsf((f32)x); }
ORACLE f64 to_f64(elem x) { return ELEM_FLOAT || ELEM_SIGNED ? (f64)x : fabs((f64)x); }

#if ELEM_FLOAT
ORACLE bool is_below(elem x, i64 least) { return MATH(trunc)(x) < (elem)least; }
ORACLE bool is_above(elem x, u64 most) { return x >= 2 * (elem)((most >> 1) + 1); }
ORACLE bool is_nan(elem x) { return isnan(x); }
#else
ORACLE bool is_below(elem x, i64 least) { return is_negative(x) && (i64)x < least; }
ORACLE bool is_above(elem x, u64 most) { return !is_negative(x) && (u64)x > most; }
ORACLE bool is_nan(elem x) { return (void)x, false; }
#endif

#define DEFINE_CONVERSIONS(T, least, most)                                                                             \
    ORACLE T saturated_##T(elem x) {                                                                                   \
        return is_nan(x) ? 0 : is_below(x, least) ? least : is_above(x, most) ? most : (T)x;                           \
    }                                                                                                                  \
    ORACLE T to_##T(elem x) { return ELEM_FLOAT ? saturated_##T(x) : (T)x; }                                           \
    ORACLE T checked_##T(lane_status *status, elem x) {                                                                \
        if (is_nan(x) || is_below(x, least) || is_above(x, most)) *status = LANE_OVERFLOW;                             \
        return saturated_##T(x);                                                                                       \
    }
DEFINE_CONVERSIONS(i8, INT8_MIN, INT8_MAX)
DEFINE_CONVERSIONS(i16, INT16_MIN, INT16_MAX)
DEFINE_CONVERSIONS(i32, INT32_MIN, INT32_MAX)
DEFINE_CONVERSIONS(i64, INT64_MIN, INT64_MAX)
DEFINE_CONVERSIONS(u8, 0, UINT8_MAX)
DEFINE_CONVERSIONS(u16, 0, UINT16_MAX)
DEFINE_CONVERSIONS(u32, 0, UINT32_MAX)
DEFINE_CONVERSIONS(u64, 0, UINT64_MAX)

#ifdef ELEM_IS_f32
ORACLE u32 bits_of(f32 x) {
    u32 bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

ORACLE u16 to_half(f32 x) {
    u16 sign_bit = signbit(x) ? 0x8000 : 0;
    if (isnan(x)) return sign_bit | 0x7E00 | (bits_of(x) >> 13 & 0x3FF);
    if (fabsf(x) >= 65520) return sign_bit | 0x7C00;
    int exponent = fabsf(x) < 0x1p-14f ? -14 : ilogbf(x);
    return sign_bit | (((exponent + 14) << 10) + (int)roundevenf(scalbnf(fabsf(x), 10 - exponent)));
}

ORACLE u16 to_bfloat(f32 x) {
    u32 kept = bits_of(x) >> 16, dropped = bits_of(x) & 0xFFFF;
    return isnan(x) ? kept | 0x40 : kept + (dropped + kept % 2 > 0x8000);
}
#endif

/* The 16-bit floats' rows are compiled with those of their storage. */
#ifdef ELEM_IS_u16
#define ELEM_IS_f16 ,
#define ELEM_IS_bf16 ,

ORACLE f32 from_half(u16 x) {
    int exponent = x >> 10 & 31, mantissa = x & 0x3FF;
    f32 size = exponent ? scalbnf((f32)(1024 + mantissa), exponent - 25) : scalbnf((f32)mantissa, -24);
    if (exponent == 31) size = mantissa ? NAN : INFINITY;
    return x >> 15 ? -size : size;
}

ORACLE f32 from_bfloat(u16 x) {
    f32 value;
    memcpy(&value, &(u32){(u32)x << 16}, sizeof value);
    return value;
}
#endif

#endif
