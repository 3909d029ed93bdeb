/* sin, cos and tan of angles above 1, however large, for a libm that reduces them by too few bits of pi. */
#ifndef LANE_ARRAY_MATHS_HUGE_ANGLES_H
#define LANE_ARRAY_MATHS_HUGE_ANGLES_H

#include "simd/compiler.h"
#include "simd/scalars.h"

/* So many quarter turns, modulo 4, and high + low radians, at most pi / 4 either way. */
typedef struct {
    unsigned quarters;
    f64 high, low;
} reduced_angle;

HIDDEN reduced_angle lane_reduce_angle(f64 x);

HIDDEN f64 lane_huge_sin(f64 x);
HIDDEN f64 lane_huge_cos(f64 x);
HIDDEN f64 lane_huge_tan(f64 x);
HIDDEN f32 lane_huge_sinf(f32 x);
HIDDEN f32 lane_huge_cosf(f32 x);
HIDDEN f32 lane_huge_tanf(f32 x);

/* MinGW's libm is one such. */
#ifdef _WIN32
#define OF_HUGE_ANGLE(name) lane_huge_##name
#else
#define OF_HUGE_ANGLE(name) name
#endif

#endif
