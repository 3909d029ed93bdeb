/* What the conversions are written in. A `vec` has a 64-bit lane for each of LANES numbers, and a lane holds a
 * quantity or a word: eight bytes of text, the first of them lowest. Without vectors there is one lane, a plain u64.
 *
 * simd/simd.h gives the vector targets splat, equal, less, choose, any, first_lanes and leading_zeros. */
#ifndef LANE_TEXT_PARSE_LANES_H
#define LANE_TEXT_PARSE_LANES_H

#include "text/parse/syntax.h"
#include "text/powers.h"

#define EACH_BYTE(byte) (0x0101010101010101u * (u8)(byte))

#define JOINED(a, b) JOINED_(a, b)
#define JOINED_(a, b) a##b
#define VECTOR_KERNEL_portable 0
#define VECTOR_KERNEL_ISA_NAME 0 /* not a kernel at all */
#define VECTOR_KERNEL_avx2 1
#define VECTOR_KERNEL_avx512 1
#define VECTOR_KERNEL_neon 1

#define HAS_VECTORS JOINED(VECTOR_KERNEL_, ISA_NAME)

#if !HAS_VECTORS
#include "text/parse/lanes_scalar.h"
#elif LANE_BUILDS_X86
#include "text/parse/lanes_x86.h"
#else
#include "text/parse/lanes_neon.h"
#endif

/* NOLINTBEGIN(readability-redundant-declaration): every target gives these */

INLINE mask signed_less(vec a, vec b);
INLINE mask has_any(vec v, u64 bits);
INLINE vec minus_or_zero(vec a, vec b); /* both below 2^16 */
INLINE vec shift_up(vec v, vec count);  /* these two give 0 for a count above 63 */
INLINE vec shift_down(vec v, vec count);
INLINE vec multiply_small(vec a, u32 b);     /* a is below 2^32 */
INLINE vec rough_high_product(vec a, vec b); /* the top half of the 128 bits, or up to 2 less */

INLINE vec bytes_equal(vec text, char c); /* 0xFF in those that are, and 0 in the rest */
INLINE vec sum_of_bytes(vec v);           /* if it is below 256 */
INLINE vec eight_digits(vec digits);      /* the number that bytes from 0 to 9 spell */

/* Each lane gets the two 64-bit numbers at its address. */
INLINE void load_pairs(vec *first, vec *second, const char *const from[LANES]);
INLINE vec as_word(vec loaded);
INLINE vec load_lengths(const u16 *edges); /* from pairs of a start and an end */

/* NOLINTEND(readability-redundant-declaration) */

/* Text becomes digits by an exclusive or with this. */
#define ZEROS EACH_BYTE('0')

/* Sets the top bit of the first byte that is above 9, and of none before it. The other bits mean nothing. */
INLINE vec flag_non_digits(vec digits) { return (digits + EACH_BYTE(0x80 - 10)) | digits; }
#define FLAGS EACH_BYTE(0x80)

/* The first 64 bits of 10^exponent. */
INLINE vec powers_of_ten(vec exponents) {
    i64 each[LANES];
    memcpy(each, &exponents, sizeof each);
    if (LANES > 2) __asm__("" : "+m"(each)); /* loads cost less than extracting the lanes */
    const char *rows[LANES];
    for (size_t i = 0; i < LANES; i++) rows[i] = (const char *)&lane_powers_of_ten[each[i] - LEAST_POWER];
    vec high, low;
    load_pairs(&high, &low, rows);
    return high;
}

#ifndef NATIVE_FRACTIONAL_POWERS
/* The same for 10^-places, where places is less than `limit`, a multiple of 8. */
INLINE vec fractional_powers(vec places, int limit) {
    (void)limit;
    return powers_of_ten(-places);
}
#endif

#endif
