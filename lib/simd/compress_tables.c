#include "simd/compress_tables.h"

/* Starting from the shuffle that moves nothing, each chosen item adds to its place the distance that it comes from.
 * `ones` has a 1 in each of an item's bytes. */
#define PLACE(mask, item) __builtin_popcount((mask) & ((1 << item) - 1))
#define MOVE(item, mask, size, ones, half)                                                                             \
    ((u64)((mask) >> item & (size * PLACE(mask, item) / 8 == half)) * (item - PLACE(mask, item)) * size * ones         \
     << 8 * size * PLACE(mask, item) % 64)
#define MOVES_1_TO_3(...) (MOVE(1, __VA_ARGS__) + MOVE(2, __VA_ARGS__) + MOVE(3, __VA_ARGS__))
#define MOVES_1_TO_7(...)                                                                                              \
    (MOVES_1_TO_3(__VA_ARGS__) + MOVE(4, __VA_ARGS__) + MOVE(5, __VA_ARGS__) + MOVE(6, __VA_ARGS__) +                  \
     MOVE(7, __VA_ARGS__))

#define FIRST_HALF(MOVES, ...) (0x0706050403020100 + MOVES(__VA_ARGS__, 0))
#define BOTH_HALVES(MOVES, ...)                                                                                        \
    {                                                                                                                  \
        { FIRST_HALF(MOVES, __VA_ARGS__), 0x0F0E0D0C0B0A0908 + MOVES(__VA_ARGS__, 1) }                                 \
    }
#define SINGLES(mask) FIRST_HALF(MOVES_1_TO_7, mask, 1, 0x01)
#define PAIRS(mask) BOTH_HALVES(MOVES_1_TO_7, mask, 2, 0x0101)
#define QUADS(mask) BOTH_HALVES(MOVES_1_TO_3, mask, 4, 0x01010101)

#define ROWS_4(ROW, n) ROW(n), ROW(n + 1), ROW(n + 2), ROW(n + 3)
#define ROWS_16(ROW, n) ROWS_4(ROW, n), ROWS_4(ROW, n + 4), ROWS_4(ROW, n + 8), ROWS_4(ROW, n + 12)
#define ROWS_64(ROW, n) ROWS_16(ROW, n), ROWS_16(ROW, n + 16), ROWS_16(ROW, n + 32), ROWS_16(ROW, n + 48)
#define ROWS_256(ROW) ROWS_64(ROW, 0), ROWS_64(ROW, 64), ROWS_64(ROW, 128), ROWS_64(ROW, 192)

const u64 lane_compress_singles[256] = {ROWS_256(SINGLES)};
const long_shuffle lane_compress_pairs[256] = {ROWS_256(PAIRS)};
const long_shuffle lane_compress_quads[16] = {ROWS_16(QUADS, 0)};
