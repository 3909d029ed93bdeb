/* Fewer than 16 bytes, moved as a first and a last piece that may overlap. */
#ifndef LANE_SIMD_ENDS_H
#define LANE_SIMD_ENDS_H

#include "simd/types.h"

typedef u32 u32x4 __attribute__((vector_size(16)));
typedef u16 u16x8 __attribute__((vector_size(16)));
typedef u8 u8x16 __attribute__((vector_size(16)));

typedef u64 loose_u64 __attribute__((aligned(1), may_alias));
typedef u32 loose_u32 __attribute__((aligned(1), may_alias));
typedef u16 loose_u16 __attribute__((aligned(1), may_alias));

/* `size` is a multiple of `width`, a constant that rules out the smaller pieces. */
INLINE u64x2 load_short_ends(const u8 *from, size_t size, size_t width) {
    const u8 *end = from + size;
    if (width == 8 || size >= 8) return (u64x2){*(const loose_u64 *)from, *(const loose_u64 *)(end - 8)};
    if (width == 4 || size >= 4) {
        u64x2 pair = (u64x2)(u32x4){*(const loose_u32 *)from, *(const loose_u32 *)(end - 4)};
        return (u64x2){pair[0], pair[0]};
    }
    if (width == 2 || size >= 2) {
        u32x4 pair = (u32x4)(u16x8){*(const loose_u16 *)from, *(const loose_u16 *)(end - 2)};
        return (u64x2)((u32x4){0} + pair[0]);
    }
    return (u64x2)((u8x16){0} + *from);
}

INLINE void store_short_ends(u8 *to, u64x2 v, size_t size, size_t width) {
    u8 *end = to + size;
    if (width == 8 || size >= 8) {
        *(loose_u64 *)to = v[0];
        *(loose_u64 *)(end - 8) = v[1];
    } else if (width == 4 || size >= 4) {
        *(loose_u32 *)to = ((u32x4)v)[0];
        *(loose_u32 *)(end - 4) = ((u32x4)v)[1];
    } else if (width == 2 || size >= 2) {
        *(loose_u16 *)to = ((u16x8)v)[0];
        *(loose_u16 *)(end - 2) = ((u16x8)v)[1];
    } else {
        *to = ((u8x16)v)[0];
    }
}

#endif
