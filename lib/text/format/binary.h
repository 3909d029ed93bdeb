/* A float taken apart, and the logarithms that lead from its exponent to a power of ten. */
#ifndef LANE_TEXT_FORMAT_BINARY_H
#define LANE_TEXT_FORMAT_BINARY_H

#include "text/format/common.h"

/* log10(2) * 2^20 and log2(10) * 2^19. Products with them round down correctly for any exponent of a double. */
enum { LOG10_OF_2 = 315653, LOG2_OF_10 = 1741647 };

INLINE int floor_log10_of_power_of_2(int exponent) { return exponent * LOG10_OF_2 >> 20; }
INLINE int floor_log2_of_power_of_10(int exponent) { return exponent * LOG2_OF_10 >> 19; }

/* A finite value is significand * 2^exponent. */
typedef struct {
    u64 significand;
    int exponent;
    bool is_negative;
    bool is_lopsided; /* the next float down is half as far as the next one up */
    bool is_infinite, is_nan;
} binary;

INLINE binary take_apart(u64 bits, int type_bits) {
    const int stored_bits = type_bits == 32 ? 23 : 52, top_field = type_bits == 32 ? 0xff : 0x7ff;
    const int field = (int)(bits >> stored_bits) & top_field;
    const u64 stored = bits & (((u64)1 << stored_bits) - 1);
    return (binary){.significand = stored | (u64)(field != 0) << stored_bits,
                    .exponent = field + (field == 0) - top_field / 2 - stored_bits,
                    .is_negative = bits >> (type_bits - 1),
                    .is_lopsided = stored == 0 && field > 1,
                    .is_infinite = field == top_field && stored == 0,
                    .is_nan = field == top_field && stored != 0};
}

INLINE u64 bits_of_f32(f32 value) {
    u32 bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

INLINE u64 bits_of_f64(f64 value) {
    u64 bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* JavaScript writes an exponent only outside these. */
enum { LEAST_PLAIN_EXPONENT = -6, GREATEST_PLAIN_EXPONENT = 20 };

/* digits * 10^exponent */
typedef struct {
    u64 digits;
    int exponent;
} scaled_integer;

/* Of the shortest decimals that read back as this value, which is not zero, the nearest. Its digits may end in zeros.
 */
HIDDEN scaled_integer lane_shortest_decimal(u64 significand, int exponent, bool is_lopsided);

#endif
