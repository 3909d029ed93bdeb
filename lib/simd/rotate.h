/* rotate_lanes(v, counts) turns each lane left by its count, modulo the width, where HAS_ROTATE_LANES is defined. */
#ifndef LANE_SIMD_ROTATE_H
#define LANE_SIMD_ROTATE_H

#include "simd/simd.h"

#if VECTOR_BYTES == 64
#define HAS_ROTATE_LANES
INLINE vec rotate_lanes(vec v, vec counts) {
#if ELEM_BITS >= 32
    return (vec)EPI(rolv)((raw)v, (raw)counts);
#elif ELEM_BITS == 16
    return (vec)_mm512_shldv_epi16((raw)v, (raw)v, (raw)counts);
#else
    /* A byte beside a copy of itself needs only a shift. */
    const u32v even_twice = (u32v)_mm512_set4_epi32(0x0E0E0C0C, 0x0A0A0808, 0x06060404, 0x02020000);
    u16v even = (u16v)_mm512_shuffle_epi8((raw)v, (raw)even_twice) << ((u16v)counts & 7);
    u16v odd = (u16v)_mm512_shuffle_epi8((raw)v, (raw)(even_twice + 0x01010101)) << ((u16v)counts >> 8 & 7);
    return choose(0xAAAAAAAAAAAAAAAA, (vec)odd, (vec)(even >> 8));
#endif
}
#endif

#endif
