/* movement.h with NEON. */
#ifndef LANE_SIMD_MOVEMENT_NEON_H
#define LANE_SIMD_MOVEMENT_NEON_H

#include "simd/compress_tables.h"

INLINE u64 byte_mask_bits(u8v m) {
    u8v weighted = m & (u8v){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    return vaddvq_u16((u16v)vzip1q_u8(weighted, vextq_u8(weighted, weighted, 8)));
}

#define NATIVE_BITS
INLINE u64 mask_bits(mask m) {
    if (ELEM_BITS == 8) return byte_mask_bits((u8v)m);
    return UNSIGNED(vaddvq)((uvec)m & ((uvec){0} + 1) << COUNTING(uelem));
}

INLINE u64 nonzero_bits(u8v bytes) { return byte_mask_bits(vtstq_u8(bytes, bytes)); }

/* Two 64-bit lanes are not worth a shuffle. */
#if ELEM_BITS < 64
#define GROUP ((size_t)(ELEM_BITS == 32 ? 4 : 8))

#define NATIVE_LOAD_GROUP
INLINE vec load_group(const void *from) {
    return ELEM_BITS == 8 ? (vec)vcombine_u8(vld1_u8(from), vdup_n_u8(0)) : load(from);
}

INLINE void store_compressed(void *to, vec group, u64 bits) {
    if (ELEM_BITS == 8) {
        vst1_u8(to, vqtbl1_u8((u8v)group, vld1_u8((const u8 *)&lane_compress_singles[bits])));
    } else {
        u8v sources = (u8v)load(ELEM_BITS == 16 ? &lane_compress_pairs[bits] : &lane_compress_quads[bits]);
        store(to, (vec)vqtbl1q_u8((u8v)group, sources));
    }
}
#endif

#define NATIVE_SHUFFLES
INLINE vec spread_up(vec v, size_t half) { return (vec)vqtbl1q_u8((u8v)v, spread_sources(half)); }
INLINE vec splat_last(vec v) { return splat(v[LANES - 1]); }
INLINE vec shift_in(vec v, vec fill) { return (vec)vextq_u8((u8v)fill, (u8v)v, 16 - ELEM_BITS / 8); }

#endif
