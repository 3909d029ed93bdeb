/* Part of 16 bytes, moved as one piece per set bit of the size. This stays in registers, where copying through a
 * buffer would stall the load behind the stores. */
#ifndef LANE_SIMD_PIECES_H
#define LANE_SIMD_PIECES_H

#include "simd/types.h"

#include <string.h>

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

INLINE u64 load_piece(const u8 *from, size_t size) {
    u64 piece = 0;
    memcpy(&piece, from, size);
    return piece;
}

INLINE u64x2 load_pieces(const u8 *from, size_t size) {
    u64 rest = 0;
    if (size & 1) rest = from[size & 14];
    if (size & 2) rest = rest << 16 | load_piece(from + (size & 12), 2);
    if (size & 4) rest = rest << 32 | load_piece(from + (size & 8), 4);
    return size & 8 ? (u64x2){load_piece(from, 8), rest} : (u64x2){rest, 0};
}

INLINE void store_pieces(u8 *to, u64x2 v, size_t size) {
    u64 rest = v[0];
    if (size & 8) {
        memcpy(to, &rest, 8);
        rest = v[1];
    }
    if (size & 4) {
        memcpy(to + (size & 8), &rest, 4);
        rest >>= 32;
    }
    if (size & 2) {
        memcpy(to + (size & 12), &rest, 2);
        rest >>= 16;
    }
    if (size & 1) to[size & 14] = (u8)rest;
}

#else

INLINE u64x2 load_pieces(const u8 *from, size_t size) {
    u64x2 v = {0};
    memcpy(&v, from, size);
    return v;
}

INLINE void store_pieces(u8 *to, u64x2 v, size_t size) { memcpy(to, &v, size); }

#endif

#endif
