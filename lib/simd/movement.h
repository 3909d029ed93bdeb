/* The part of the vocabulary that moves items between lanes, for scan and select. As in simd.h, a target's header
 * defines what it does better, and movement_portable.h the rest. */
#ifndef LANE_SIMD_MOVEMENT_H
#define LANE_SIMD_MOVEMENT_H

#include "simd/numeric.h"

/* Tests as bits, lane 0 lowest. */
INLINE u64 mask_bits(mask m);
INLINE u64 nonzero_bits(u8v bytes);
INLINE mask unequal(vec a, vec b);

/* A group is the GROUP lanes that one shuffle can pack; 1 if the target has no such shuffle. store_compressed writes a
 * whole group, the lanes whose bit is set first. The group's last place holds its last lane whatever the bits. */
INLINE vec load_group(const void *from);
INLINE void store_compressed(void *to, vec group, u64 bits);

/* Packs less than a group, and returns how many. It reads only the chosen items, and writes no more than those. */
INLINE size_t compress_exactly(void *to, const void *from, u64 bits);

/* Writes first + i for each set bit i of eight, and returns their number. Up to eight u64s are written. */
INLINE size_t store_positions(void *to, u64 first, u8 bits);

/* In each run of 2 * half lanes, the upper half gets the last lane of the lower half, and the lower half zero. `half`
 * is a constant power of two. */
INLINE vec spread_up(vec v, size_t half);
INLINE vec add_to_upper(vec v, vec addends, size_t half); /* the lower halves keep their bits */
INLINE vec splat_last(vec v);
INLINE vec shift_in(vec v, vec fill); /* every lane moves up one; `fill` holds one value in all its lanes */

INLINE size_t count_bits(u64 bits) { return (size_t)__builtin_popcountll(bits); }
INLINE u64 low_bits(size_t count) { return count < 64 ? ((u64)1 << count) - 1 : ~(u64)0; }

/* Hides that this is v. Clang would turn "v + a in some lanes, else v" into adding -0 in the others, which changes bits
 * when rounding down or flushing to zero. */
INLINE vec disguised(vec v) {
#ifdef __clang__
    v = in_register(v);
#endif
    return v;
}

/* 0, 1, 2 ... in lanes of any width. */
#define COUNTING_8(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7
#define COUNTING_32(n) COUNTING_8(n), COUNTING_8(n + 8), COUNTING_8(n + 16), COUNTING_8(n + 24)
#define COUNTING(type)                                                                                                 \
    (((const union {                                                                                                   \
         type lanes[64];                                                                                               \
         VECTOR_OF(type) first;                                                                                        \
     }){{COUNTING_32(0), COUNTING_32(32)}})                                                                            \
         .first)

/* For the targets that shuffle bytes: the sources that spread_up needs, with the top bit set for zero. */
INLINE u8v spread_sources(size_t half) {
    const u8v byte = COUNTING(u8);
    const u8 half_size = (u8)(half * sizeof(elem)), item_size = sizeof(elem);
    u8v last_below = (byte & (u8)-half_size) - item_size;
    return (last_below + (byte & (u8)(item_size - 1))) | (u8v)((byte & half_size) == 0);
}

#if VECTOR_BYTES == 64
#include "simd/movement_avx512.h"
#elif VECTOR_BYTES == 32
#include "simd/movement_avx2.h"
#elif defined LANE_SIMD_NEON_H
#include "simd/movement_neon.h"
#endif

#include "simd/movement_portable.h"

#endif
