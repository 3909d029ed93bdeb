/* The vocabulary that kernels are written in, beside C's operators, which work on vectors lane by lane.
 *
 * portable.h defines all of it in plain C. A target's header defines what it does better, and says so with a
 * NATIVE_ macro. */
#ifndef LANE_SIMD_SIMD_H
#define LANE_SIMD_SIMD_H

#include "simd/types.h"

/* Memory, at any alignment. The partial forms take less than a vector and touch nothing past it. */
INLINE vec load(const void *from);
INLINE void store(void *to, vec v);
INLINE vec splat(elem value);
INLINE u8v load_bytes(const void *from, size_t size); /* the rest are zero */
INLINE void store_bytes(void *to, u8v v, size_t size);
INLINE vec load_first(const void *from, size_t count, vec rest);
INLINE vec load_padded(const void *from, size_t count); /* the rest repeat the first */
INLINE vec in_register(vec v);                          /* v, hidden from the optimiser */

/* For `count` elements, from one to less than a vector, whose lanes do not matter. Every lane gets one of them, so the
 * spare lanes cause no fault or floating-point exception that the data would not. Which lane gets which depends on the
 * count alone, and store_ends undoes it, even after the lanes have changed width. */
INLINE vec load_ends(const void *from, size_t count);
INLINE u8v load_ends_of(const void *from, size_t count, size_t width);
INLINE void store_ends(void *to, u8v v, size_t count, size_t width);

/* Stores that go round the cache, where CAN_STREAM is 1. They need an aligned address, and a fence after the last. */
INLINE void store_streaming(void *to, vec v);
INLINE void streaming_fence(void);

/* Masks. */
INLINE mask equal(vec a, vec b);
INLINE mask less(vec a, vec b);
INLINE mask unsigned_at_least(uvec a, uvec b);
INLINE mask first_lanes(size_t count); /* 0 to LANES */
INLINE bool any(mask m);
INLINE vec choose(mask m, vec if_set, vec if_clear);
INLINE svec choose_by_sign(svec sign, svec if_negative, svec otherwise);

/* Arithmetic. */
INLINE vec multiply(vec a, vec b);                 /* a * b, which compilers do poorly on bytes */
INLINE vec magnitude(vec v);                       /* the signed minimum stays, and is right as a uvec */
INLINE uvec negate_if_negative(uvec v, svec sign); /* unspecified where sign is 0 and v is not */
INLINE uvec unsigned_min(uvec a, uvec b);

INLINE uvec shift_right(uvec v, unsigned count); /* count < ELEM_BITS */
INLINE svec shift_right_signed(svec v, unsigned count);

/* The top half of the double-width product: of v, or of v + 1, which may saturate. */
INLINE uvec multiply_high(multiplicand v, uelem factor);
INLINE uvec multiply_next_high(multiplicand v, uelem factor);
INLINE u64v upper_words(u64v v); /* in the low words; the high words are unspecified */
/* multiply_high_signed exists where HAS_MULTIPLY_HIGH_SIGNED is defined. */

/* x / y in any rounding mode, where C defines it. A target may divide in floating point, so call it between
 * hold_float_traps and release_float_traps. */
INLINE vec quotient(vec x, vec y);
INLINE u64 hold_float_traps(void);
INLINE void release_float_traps(u64 held);

/* TERNARY_LOGIC(a, b, c, table) is a macro, since its table must be a constant expression. */

/* Bit counts. Zero has ELEM_BITS leading and trailing zeros. */
INLINE uvec popcount(uvec v);
INLINE uvec leading_zeros(uvec v);
INLINE uvec trailing_zeros(uvec v);

/* Across lanes. */
INLINE vec move_to_top(vec v, size_t count); /* the first `count` lanes become the last; the rest are zero */
INLINE elem sum_by_halves(vec v);            /* adds the top half to the bottom half until one lane is left */
/* move_to_bottom(v, count), the other way, exists where HAS_MOVE_TO_BOTTOM is defined. */
/* slide(low, high, count), the lanes of the two from `count` on, exists where HAS_SLIDE is defined. */

/* A tally holds the sum of up to TALLY_CAPACITY elements, modulo 2^64. */
#define TALLY_CAPACITY (ELEM_BITS <= 16 ? (size_t)1 << 16 : SIZE_MAX)
INLINE tally tally_add(tally sum, uvec v);
INLINE u64 tally_total(tally sum);

#include ISA_HEADER

#ifdef LANE_SIMD_PORTABLE_H
#define IS_PORTABLE 1
#else
#define IS_PORTABLE 0
#endif

#include "simd/portable.h" /* NOLINT(readability-duplicate-include): ISA_HEADER may be this one */

#endif
