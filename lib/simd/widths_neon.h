/* widths.h on NEON. */
#ifndef LANE_SIMD_WIDTHS_NEON_H
#define LANE_SIMD_WIDTHS_NEON_H

#include "simd/simd.h"

#define DOUBLED(x, bits)                                                                                               \
    (ELEM_SIGNED ? (u8v)vmovl_s##bits(vget_low_s##bits((i##bits##v)(x)))                                               \
                 : (u8v)vmovl_u##bits(vget_low_u##bits((u##bits##v)(x))))

INLINE u8v widen(vec x, size_t width) {
    u8v v = (u8v)x;
    if (sizeof(elem) < 2 && width >= 2) v = DOUBLED(v, 8);
    if (sizeof(elem) < 4 && width >= 4) v = DOUBLED(v, 16);
    if (sizeof(elem) < 8 && width >= 8) v = DOUBLED(v, 32);
    return v;
}

INLINE f64v widen_floats(f32v v) { return vcvt_f64_f32(vget_low_f32(v)); }

INLINE u8v pack_halves(u8v a, u8v b, size_t width) {
    if (width == 2) return vuzp1q_u8(a, b);
    return width == 4 ? (u8v)vuzp1q_u16((u16v)a, (u16v)b) : (u8v)vuzp1q_u32((u32v)a, (u32v)b);
}

INLINE f32v pack_floats(f64v a, f64v b) { return vcvt_high_f32_f64(vcvt_f32_f64(a), b); }

#endif
