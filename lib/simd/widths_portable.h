/* widths.h in plain C. */
#ifndef LANE_SIMD_WIDTHS_PORTABLE_H
#define LANE_SIMD_WIDTHS_PORTABLE_H

#include "simd/simd.h"

/* Compilers convert well only between neighbouring widths. */
#define DOUBLED(x, from, to)                                                                                           \
    ((union {                                                                                                          \
         to __attribute__((vector_size(32))) whole;                                                                    \
         u8v halves[2];                                                                                                \
     }){__builtin_convertvector((from##v)(x), to __attribute__((vector_size(32))))}                                    \
         .halves[0])
#define HALVED(a, b, from, to)                                                                                         \
    __builtin_convertvector((union {                                                                                   \
                                u8v halves[2];                                                                         \
                                from __attribute__((vector_size(32))) whole;                                           \
                            }){{(u8v)(a), (u8v)(b)}}                                                                   \
                                .whole,                                                                                \
                            to##v)

INLINE u8v widen(vec v, size_t width) {
    u8v lanes = (u8v)v;
    if (sizeof(elem) < 2 && width >= 2) lanes = ELEM_SIGNED ? DOUBLED(lanes, i8, i16) : DOUBLED(lanes, u8, u16);
    if (sizeof(elem) < 4 && width >= 4) lanes = ELEM_SIGNED ? DOUBLED(lanes, i16, i32) : DOUBLED(lanes, u16, u32);
    if (sizeof(elem) < 8 && width >= 8) lanes = ELEM_SIGNED ? DOUBLED(lanes, i32, i64) : DOUBLED(lanes, u32, u64);
    return lanes;
}

INLINE f64v widen_floats(f32v v) { return (f64v){v[0], v[1]}; }

INLINE u8v pack_halves(u8v a, u8v b, size_t width) {
    if (width == 2) return HALVED(a, b, u16, u8);
    return width == 4 ? (u8v)HALVED(a, b, u32, u16) : (u8v)HALVED(a, b, u64, u32);
}

INLINE f32v pack_floats(f64v a, f64v b) { return HALVED(a, b, f64, f32); }

#endif
