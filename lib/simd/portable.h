/* The vocabulary of simd.h in plain C: the whole of the portable target, and whatever another target leaves out. */
#ifndef LANE_SIMD_PORTABLE_H
#define LANE_SIMD_PORTABLE_H

#include "simd/ends.h"
#include "simd/pieces.h"
#include "simd/types.h"
#include "simd/u128.h"

#include <string.h>

/* This type makes no promise of alignment or of what else the memory is read as. */
typedef vec loose_vec __attribute__((aligned(1), may_alias));

INLINE vec load(const void *from) { return *(const loose_vec *)from; }
INLINE void store(void *to, vec v) { *(loose_vec *)to = v; }

INLINE vec splat(elem value) {
    uelem bits;
    memcpy(&bits, &value, sizeof bits);
    return (vec)((uvec){0} + bits);
}

#ifndef NATIVE_PARTIAL_BYTES
INLINE u8v load_bytes(const void *from, size_t size) { return (u8v)load_pieces(from, size); }
INLINE void store_bytes(void *to, u8v v, size_t size) { store_pieces(to, (u64x2)v, size); }
#endif

#ifndef NATIVE_LOAD_FIRST
INLINE vec load_first(const void *from, size_t count, vec rest) {
    return choose(first_lanes(count), (vec)load_bytes(from, count * sizeof(elem)), rest);
}
#endif

INLINE vec load_padded(const void *from, size_t count) {
    elem first;
    memcpy(&first, from, sizeof first);
    return load_first(from, count, splat(first));
}

#ifndef NATIVE_ENDS
INLINE u8v load_ends_of(const void *from, size_t count, size_t width) {
    return (u8v)load_short_ends(from, count * width, width);
}
INLINE void store_ends(void *to, u8v v, size_t count, size_t width) {
    store_short_ends(to, (u64x2)v, count * width, width);
}
#endif

INLINE vec load_ends(const void *from, size_t count) { return (vec)load_ends_of(from, count, sizeof(elem)); }

INLINE vec in_register(vec v) {
#if LANE_BUILDS_X86
    __asm__("" : "+v"(v));
#elif defined __aarch64__
    __asm__("" : "+w"(v));
#endif
    return v;
}

#ifndef CAN_STREAM
#define CAN_STREAM 0
INLINE void store_streaming(void *to, vec v) { store(to, v); }
INLINE void streaming_fence(void) {}
#endif

/* Whether the compiler knows v's bits to be all zeros or all ones, which leaves a choice one logical operation. */
INLINE bool is_all_alike(vec v) { return __builtin_constant_p(((u64v)v)[0]) && ((u64v)v)[0] + 1 <= 1; }

#ifndef NATIVE_MASKS
INLINE mask equal(vec a, vec b) { return (mask)(a == b); }
INLINE mask less(vec a, vec b) { return (mask)(a < b); }
INLINE mask unsigned_at_least(uvec a, uvec b) { return (mask)(a >= b); }
INLINE vec choose(mask m, vec if_set, vec if_clear) {
#ifdef HAS_BLEND
    if (!is_all_alike(if_set) && !is_all_alike(if_clear)) return blend(m, if_set, if_clear);
#endif
    return (vec)((m & (svec)if_set) | (~m & (svec)if_clear));
}

INLINE mask first_lanes(size_t count) {
    static const i64 ones_then_zeros[8] __attribute__((aligned(64))) = {-1, -1, -1, -1};
    return (mask)load((const u8 *)(ones_then_zeros + 4) - count * sizeof(elem));
}
#endif

#ifndef NATIVE_ANY
INLINE bool any(mask m) { return (((u64v)m)[0] | ((u64v)m)[1]) != 0; }
#endif

#ifndef NATIVE_MULTIPLY
INLINE vec multiply(vec a, vec b) { return a * b; }
#endif

#if ELEM_FLOAT
INLINE vec magnitude(vec v) { return (vec)((uvec)v & ~TOP_BIT); }
#elif !ELEM_SIGNED
INLINE vec magnitude(vec v) { return v; }
#elif !defined NATIVE_MAGNITUDE
INLINE vec magnitude(vec v) { return (vec)negate_if_negative((uvec)v, v); }
#endif

#ifndef NATIVE_NEGATE_IF_NEGATIVE
INLINE uvec negate_if_negative(uvec v, svec sign) {
    uvec negative = (uvec)(sign < 0);
    return (v ^ negative) - negative;
}
#endif

#ifndef NATIVE_UNSIGNED_MIN
INLINE uvec unsigned_min(uvec a, uvec b) { return b ^ ((a ^ b) & (uvec)(a < b)); }
#endif

/* high_half is that of a * b + addend, and double_width_quotient is high * 2^ELEM_BITS / divisor, for a larger divisor.
 */
#if ELEM_BITS == 64
INLINE uelem high_half(uelem a, uelem b, uelem addend) { return multiply_add_wide(a, b, addend).high; }
INLINE uelem double_width_quotient(uelem high, uelem divisor) { return divide_wide(high, divisor); }
#else
#if ELEM_BITS == 32
typedef u64 double_width;
#else
typedef u32 double_width;
#endif
INLINE uelem high_half(uelem a, uelem b, uelem addend) { return (uelem)(((double_width)a * b + addend) >> ELEM_BITS); }
INLINE uelem double_width_quotient(uelem high, uelem divisor) {
    return (uelem)(((double_width)high << ELEM_BITS) / divisor);
}
#endif

#ifndef NATIVE_MULTIPLY_HIGH
INLINE u64v upper_words(u64v v) { return v >> 32; }

INLINE uvec multiply_add_high(uvec v, uelem factor, uelem addend) {
    for (size_t lane = 0; lane < LANES; lane++) v[lane] = high_half(v[lane], factor, addend);
    return v;
}

INLINE uvec multiply_high(multiplicand v, uelem factor) { return multiply_add_high(v.lanes, factor, 0); }
INLINE uvec multiply_next_high(multiplicand v, uelem factor) { return multiply_add_high(v.lanes, factor, factor); }
#endif

#ifndef NATIVE_CHOOSE_BY_SIGN
INLINE svec choose_by_sign(svec sign, svec if_negative, svec otherwise) {
    return otherwise + ((if_negative - otherwise) & (sign < 0));
}
#endif

#ifndef NATIVE_SHIFT_RIGHT_SIGNED
INLINE svec shift_right_signed(svec v, unsigned count) {
    if (ELEM_BITS == 16 || ELEM_BITS == 32) return v >> count;
    return (svec)(shift_right((uvec)v ^ TOP_BIT, count) - (uelem)(TOP_BIT >> count));
}
#endif

#ifndef TERNARY_LOGIC
/* A function of two bits, in at most two instructions. */
INLINE uvec binary_logic(uvec b, uvec c, unsigned table) {
    uvec flip = (uvec){0} - (uelem)(table & 1);
    switch ((table & 1 ? ~table : table) & 0xE) {
    case 0x2: return flip ^ (~b & c);
    case 0x4: return flip ^ (b & ~c);
    case 0x6: return flip ^ b ^ c;
    case 0x8: return flip ^ (b & c);
    case 0xA: return flip ^ c;
    case 0xC: return flip ^ b;
    case 0xE: return flip ^ (b | c);
    default: return flip;
    }
}

INLINE uvec logic_by_halves(uvec a, uvec b, uvec c, unsigned table) {
    return binary_logic(b, c, table) ^ (a & binary_logic(b, c, table ^ table >> 4));
}
#define TERNARY_LOGIC logic_by_halves
#endif

#ifndef NATIVE_SHIFT_RIGHT
INLINE uvec shift_right(uvec v, unsigned count) {
    if (ELEM_BITS == 8) return (uvec)((u16v)v >> count) & (uelem)(ALL_BITS >> count);
    return v >> count;
}
#endif

#ifndef NATIVE_QUOTIENT
INLINE vec quotient(vec x, vec y) { return x / y; }
#endif

#ifndef NATIVE_FLOAT_TRAPS
INLINE u64 hold_float_traps(void) { return 0; }
INLINE void release_float_traps(u64 held) { (void)held; }
#endif

#ifndef NATIVE_POPCOUNT
INLINE uvec popcount(uvec v) {
    v -= v >> 1 & (uelem)(ALL_BITS / 3);
    v = (v & (uelem)(ALL_BITS / 5)) + (v >> 2 & (uelem)(ALL_BITS / 5));
    v = (v + (v >> 4)) & (uelem)(ALL_BITS / 17);
    UNROLLED for (int shift = 8; shift < ELEM_BITS; shift *= 2) v += v >> shift;
    return v & 0x7F;
}
#endif

#ifndef NATIVE_LEADING_ZEROS
INLINE uvec leading_zeros(uvec v) {
    UNROLLED for (int shift = 1; shift < ELEM_BITS; shift *= 2) v |= v >> shift;
    return popcount(~v);
}
#endif

#ifndef NATIVE_TRAILING_ZEROS
/* The 1 is hidden, or gcc makes -1 with an instruction that waits for whatever was in its register. */
INLINE uvec trailing_zeros(uvec v) { return popcount(~v & (v - (uvec)in_register((vec)((uvec){0} + 1)))); }
#endif

#ifndef NATIVE_MOVE_TO_TOP
INLINE vec move_to_top(vec v, size_t count) {
    vec zeros_then_v[2] = {{0}, v};
    return load((const elem *)zeros_then_v + count);
}
#endif

#ifndef NATIVE_SUM_ACROSS
INLINE elem sum_by_halves(vec v) {
    UNROLLED for (size_t half = LANES / 2; half > 0; half /= 2) {
        UNROLLED for (size_t lane = 0; lane < half; lane++) v[lane] += v[lane + half];
    }
    return v[0];
}

INLINE u64 sum_tally_lanes(tallyvec v) {
    u64 sum = 0;
    UNROLLED for (size_t lane = 0; lane < sizeof v / sizeof v[0]; lane++) sum += v[lane];
    return sum;
}
#endif

#ifndef NATIVE_TALLY
/* Two elements side by side are added as one number. What that overcounts is known from the sum of the upper ones. */
INLINE tally tally_add(tally sum, uvec v) {
    if (ELEM_BITS == 8) v = (uvec)(((u16v)v & 0xFF) + ((u16v)v >> 8));
    sum.all += (tallyvec)v;
    if (ELEM_BITS < 64) sum.high += (tallyvec)v >> TALLY_BITS / 2;
    return sum;
}

INLINE u64 tally_total(tally sum) { return sum_tally_lanes(sum.all - (sum.high << TALLY_BITS / 2) + sum.high); }
#endif

#endif
