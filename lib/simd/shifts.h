/* Shifts and rotations with a count for each lane, where a target does them better than C's operators:
 *
 *     HAS_SHIFT_LANES     shift_lanes_left and _right, which give 0 for a count from the width up
 *     HAS_ROTATE_LANES    rotate_lanes_left and _right, by the count modulo the width */
#ifndef LANE_SIMD_SHIFTS_H
#define LANE_SIMD_SHIFTS_H

#include "simd/simd.h"

#ifdef LANE_SIMD_X86_H

#if ELEM_BITS >= (VECTOR_BYTES == 64 ? 16 : 32)
#define HAS_SHIFT_LANES
INLINE vec shift_lanes_left(vec v, vec counts) { return (vec)EPI(sllv)((raw)v, (raw)counts); }
INLINE vec shift_lanes_right(vec v, vec counts) { return (vec)EPI(srlv)((raw)v, (raw)counts); }

#elif VECTOR_BYTES == 64 || ELEM_BITS == 16
/* The even and the odd lanes take turns in lanes of twice the width. */
#define HAS_SHIFT_LANES
#if ELEM_BITS == 8
typedef u16v pairs;
#define OF_PAIRS(name, v, counts) (pairs) _mm512_##name##_epi16((raw)(v), (raw)(counts))
INLINE vec interleave(pairs even, pairs odd) { return choose(0xAAAAAAAAAAAAAAAA, (vec)odd, (vec)even); }
#else
typedef u32v pairs;
#define OF_PAIRS(name, v, counts) (pairs) _mm256_##name##_epi32((raw)(v), (raw)(counts))
INLINE vec interleave(pairs even, pairs odd) { return (vec)_mm256_blend_epi16((raw)even, (raw)odd, 0xAA); }
#endif

INLINE vec shift_lanes_left(vec v, vec counts) {
    return interleave(OF_PAIRS(sllv, v, (pairs)counts & ALL_BITS),
                      OF_PAIRS(sllv, (pairs)v & ~((pairs){0} + ALL_BITS), (pairs)counts >> ELEM_BITS));
}

INLINE vec shift_lanes_right(vec v, vec counts) {
    return interleave(OF_PAIRS(srlv, (pairs)v & ALL_BITS, (pairs)counts & ALL_BITS),
                      OF_PAIRS(srlv, v, (pairs)counts >> ELEM_BITS));
}
#endif

#if VECTOR_BYTES == 64 && ELEM_BITS >= 32
#define HAS_ROTATE_LANES
INLINE vec rotate_lanes_left(vec v, vec counts) { return (vec)EPI(rolv)((raw)v, (raw)counts); }
INLINE vec rotate_lanes_right(vec v, vec counts) { return (vec)EPI(rorv)((raw)v, (raw)counts); }

#elif VECTOR_BYTES == 64 && ELEM_BITS == 16
#define HAS_ROTATE_LANES
INLINE vec rotate_lanes_left(vec v, vec counts) { return (vec)_mm512_shldv_epi16((raw)v, (raw)v, (raw)counts); }
INLINE vec rotate_lanes_right(vec v, vec counts) { return (vec)_mm512_shrdv_epi16((raw)v, (raw)v, (raw)counts); }

#elif ELEM_BITS >= 32
#define HAS_ROTATE_LANES
INLINE vec rotate_lanes_left(vec v, vec counts) {
    counts &= ELEM_BITS - 1;
    return shift_lanes_left(v, counts) | shift_lanes_right(v, ELEM_BITS - counts);
}

INLINE vec rotate_lanes_right(vec v, vec counts) {
    counts &= ELEM_BITS - 1;
    return shift_lanes_right(v, counts) | shift_lanes_left(v, ELEM_BITS - counts);
}

#elif defined HAS_SHIFT_LANES
/* A lane beside a copy of itself needs only a shift. */
#define HAS_ROTATE_LANES
INLINE pairs doubled(vec v, bool odd) {
    const u8v places = (u8v)places_in_16_bytes();
    return (pairs)MM(shuffle_epi8)((raw)v, (raw)(odd ? places | (u8)sizeof(elem) : places & (u8) ~sizeof(elem)));
}

INLINE vec rotate_lanes_left(vec v, vec counts) {
    return interleave(doubled(v, false) << ((pairs)counts & (ELEM_BITS - 1)) >> ELEM_BITS,
                      doubled(v, true) << ((pairs)counts >> ELEM_BITS & (ELEM_BITS - 1)));
}

INLINE vec rotate_lanes_right(vec v, vec counts) {
    return interleave(doubled(v, false) >> ((pairs)counts & (ELEM_BITS - 1)),
                      doubled(v, true) >> ((pairs)counts >> ELEM_BITS & (ELEM_BITS - 1)) << ELEM_BITS);
}
#endif

#endif

#endif
