/* The ten element types under the names that end liblane's functions, so that one token serves as both. */
#ifndef LANE_SIMD_SCALARS_H
#define LANE_SIMD_SCALARS_H

#include <stdint.h>

typedef int8_t i8;
typedef int16_t i16;
typedef int32_t i32;
typedef int64_t i64;
typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef float f32;
typedef double f64;

/* Kept as their bits, and only converted. */
typedef uint16_t f16;
typedef uint16_t bf16;

#endif
