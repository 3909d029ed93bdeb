/* Numbers of 128 bits, which compilers for 32-bit processors lack. */
#ifndef LANE_SIMD_U128_H
#define LANE_SIMD_U128_H

#include "simd/compiler.h"
#include "simd/scalars.h"

typedef struct {
    u64 high, low;
} u128;

#ifdef __SIZEOF_INT128__

INLINE u128 multiply_add_wide(u64 a, u64 b, u64 addend) {
    const unsigned __int128 result = (unsigned __int128)a * b + addend;
    return (u128){(u64)(result >> 64), (u64)result};
}

/* high * 2^64 / divisor, for high < divisor. */
INLINE u64 divide_wide(u64 high, u64 divisor) { return (u64)(((unsigned __int128)high << 64) / divisor); }

#else

/* No partial sum overflows. */
INLINE u128 multiply_add_wide(u64 a, u64 b, u64 addend) {
    const u64 a_low = (u32)a, a_high = a >> 32, b_low = (u32)b, b_high = b >> 32;
    const u64 bottom = a_low * b_low + (u32)addend, inner = a_high * b_low + (bottom >> 32);
    const u64 outer = a_low * b_high + (addend >> 32) + (u32)inner;
    return (u128){a_high * b_high + (inner >> 32) + (outer >> 32), outer << 32 | (u32)bottom};
}

/* Long division by digits of 32 bits. With the divisor's top bit set, a guess from its upper digit is at most 2 high.
 */
INLINE u64 divide_wide(u64 high, u64 divisor) {
    const int spare = __builtin_clzll(divisor);
    u64 rest = high << spare, quotient = 0;
    divisor <<= spare;
    for (int place = 0; place < 2; place++) {
        u64 digit = rest / (divisor >> 32), over = rest % (divisor >> 32);
        for (; over >> 32 == 0 && (digit >> 32 || digit * (u32)divisor > over << 32); digit--) over += divisor >> 32;
        rest = (rest << 32) - digit * divisor;
        quotient = quotient << 32 | digit;
    }
    return quotient;
}

#endif

INLINE u128 multiply_wide(u64 a, u64 b) { return multiply_add_wide(a, b, 0); }

INLINE u128 add_wide(u128 a, u128 b) { return (u128){a.high + b.high + (a.low + b.low < a.low), a.low + b.low}; }

/* The result is odd if any bit fell off, so that it rounds as the whole number would. */
INLINE u128 shift_right_to_odd(u128 v, unsigned count) {
    for (; count >= 64 && v.high | v.low >> 1; count -= 64) v = (u128){0, v.high | (v.low != 0)};
    if (count == 0 || count >= 64) return v;
    return (u128){v.high >> count, v.high << (64 - count) | v.low >> count | (v.low << (64 - count) != 0)};
}

#endif
