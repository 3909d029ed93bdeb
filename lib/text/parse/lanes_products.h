/* The products of lanes.h, for targets that multiply only the low 32 bits of each lane. */
#ifndef LANE_TEXT_PARSE_LANES_PRODUCTS_H
#define LANE_TEXT_PARSE_LANES_PRODUCTS_H

INLINE vec multiply_small(vec a, u32 b) { return multiply_halves(a, splat(b)); }

INLINE vec rough_high_product(vec a, vec b) {
    const vec a_high = a >> 32, b_high = b >> 32;
    return multiply_halves(a_high, b_high) + (multiply_halves(a_high, b) >> 32) + (multiply_halves(a, b_high) >> 32);
}

#endif
