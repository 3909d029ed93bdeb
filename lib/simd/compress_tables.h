/* For each mask, the shuffle that packs the chosen items at the front and leaves the places after them as they are.
 * An item takes one, two or four of the shuffle's one-byte sources. */
#ifndef LANE_SIMD_COMPRESS_TABLES_H
#define LANE_SIMD_COMPRESS_TABLES_H

#include "simd/scalars.h"

#pragma GCC visibility push(hidden)
extern const u64 lane_compress_singles[256];
extern const unsigned __int128 lane_compress_pairs[256];
extern const unsigned __int128 lane_compress_quads[16];
#pragma GCC visibility pop

#endif
