/* For each mask, the shuffle that packs the chosen items at the front and leaves the places after them as they are.
 * An item takes one, two or four of the shuffle's one-byte sources. */
#ifndef LANE_SIMD_COMPRESS_TABLES_H
#define LANE_SIMD_COMPRESS_TABLES_H

#include "simd/compiler.h"
#include "simd/scalars.h"

typedef struct {
    _Alignas(16) u64 halves[2];
} long_shuffle;

extern HIDDEN const u64 lane_compress_singles[256];
extern HIDDEN const long_shuffle lane_compress_pairs[256], lane_compress_quads[16];

#endif
