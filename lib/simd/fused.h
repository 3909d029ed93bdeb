/* a * b + c with one rounding, in any rounding mode, for processors that may lack the instruction. */
#ifndef LANE_SIMD_FUSED_H
#define LANE_SIMD_FUSED_H

#include "simd/compiler.h"
#include "simd/scalars.h"

HIDDEN f32 lane_fused_f32(f32 a, f32 b, f32 c);
HIDDEN f64 lane_fused_f64(f64 a, f64 b, f64 c);

/* MinGW's fma and fmaf round more than once. */
#ifdef _WIN32
#define FUSED_F32 lane_fused_f32
#define FUSED_F64 lane_fused_f64
#else
#define FUSED_F32 __builtin_fmaf
#define FUSED_F64 __builtin_fma
#endif

#endif
